package io.fedb.sql.plan;

import static io.fedb.protocol.Type.BIGINT;
import static io.fedb.protocol.Type.BOOLEAN;
import static io.fedb.protocol.Type.BYTEA;
import static io.fedb.protocol.Type.CHAR;
import static io.fedb.protocol.Type.DATE;
import static io.fedb.protocol.Type.DOUBLE;
import static io.fedb.protocol.Type.INTEGER;
import static io.fedb.protocol.Type.INTERVAL;
import static io.fedb.protocol.Type.NUMERIC;
import static io.fedb.protocol.Type.REAL;
import static io.fedb.protocol.Type.SMALLINT;
import static io.fedb.protocol.Type.TEXT;
import static io.fedb.protocol.Type.TIME;
import static io.fedb.protocol.Type.TIMESTAMP;
import static io.fedb.protocol.Type.TIMESTAMPTZ;
import static io.fedb.sql.plan.Body.first;
import static io.fedb.sql.plan.Body.op;
import static io.fedb.sql.plan.Body.plus;
import static io.fedb.sql.plan.Body.since;
import static io.fedb.sql.plan.Body.swapped;
import static io.fedb.sql.plan.Body.then;
import static io.fedb.sql.plan.Body.twice;
import static io.fedb.sql.plan.Body.with;
import static io.fedb.sql.plan.Body.zoned;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The functions and operators with fixed argument types, and what the enclave computes for each. Where PostgreSQL
 * would prefer one overload to another that fits equally well, it is listed first.
 */
final class Signatures {
    private record Signature(List<Type> parameters, Body body) {}

    /** The type of a named time zone's rules. */
    private static final Type ZONE = BYTEA;

    private static final Map<String, List<Signature>> TABLE = new HashMap<>();

    static {
        strings();
        bytes();
        numbers();
        powers();
        bits();
        operators();
        fields();
        constructors();
    }

    private Signatures() {}

    static boolean has(String name) {
        return TABLE.containsKey(name);
    }

    /** Calls the overload that has the most arguments as they are. Gives null if none fits. */
    static @Nullable Expr call(String name, List<Term> arguments, Planning planning) {
        Signature best = null;
        int bestFit = -1;
        for (Signature signature : TABLE.getOrDefault(name, List.of())) {
            int fit = fit(signature.parameters(), arguments);
            if (fit > bestFit) {
                best = signature;
                bestFit = fit;
            }
        }
        if (best == null) {
            return null;
        }
        List<Type> types = best.parameters();
        List<Expr> cast = IntStream.range(0, types.size())
                .mapToObj(i -> arguments.get(i).as(types.get(i)))
                .toList();
        return best.body().of(cast, planning);
    }

    private static int fit(List<Type> parameters, List<Term> arguments) {
        if (parameters.size() != arguments.size()) {
            return -1;
        }
        int exact = 0;
        for (int i = 0; i < parameters.size(); i++) {
            Type given = arguments.get(i).type();
            if (given != null && !Casts.implicit(given, parameters.get(i))) {
                return -1;
            }
            exact += given == parameters.get(i) ? 1 : 0;
        }
        return exact;
    }

    private static void strings() {
        add("length char_length character_length", op(Op.LENGTH, INTEGER), TEXT);
        Body octets = op(Op.OCTET_LENGTH, INTEGER);
        Body toBits = with("8", INTEGER, op(Op.MULTIPLY, INTEGER));
        add("octet_length", octets, TEXT);
        add("octet_length", then(op(Op.WITH_PADDING, TEXT), octets), CHAR);
        add("length octet_length", op(Op.LENGTH, INTEGER), BYTEA);
        add("bit_length", then(octets, toBits), TEXT);
        add("bit_length", then(op(Op.LENGTH, INTEGER), toBits), BYTEA);
        Body pattern = (arguments, planning) -> {
            throw new Unsupported("the function substring with a pattern");
        };
        add("substring", pattern, TEXT, TEXT);
        add("substring", pattern, TEXT, TEXT, TEXT);
        add("substring substr", op(Op.SUBSTRING, TEXT), TEXT, INTEGER);
        add("substring substr", op(Op.SUBSTRING, TEXT), TEXT, INTEGER, INTEGER);
        add("left", op(Op.LEFT, TEXT), TEXT, INTEGER);
        add("right", op(Op.RIGHT, TEXT), TEXT, INTEGER);
        Body trimEnd = op(Op.TRIM_END, TEXT);
        Body trimBoth = (x, planning) -> new Expr.Call(Op.TRIM_START, TEXT, trimEnd.of(x, planning), twice(x.get(1)));
        addWithSpace("ltrim", op(Op.TRIM_START, TEXT), TEXT);
        addWithSpace("rtrim", trimEnd, TEXT);
        addWithSpace("btrim", trimBoth, TEXT);
        addWithSpace("lpad", op(Op.PAD_START, TEXT), TEXT, INTEGER);
        addWithSpace("rpad", op(Op.PAD_END, TEXT), TEXT, INTEGER);
        add("position strpos", op(Op.POSITION, INTEGER), TEXT, TEXT);
        add("starts_with", then(op(Op.POSITION, INTEGER), with("1", INTEGER, op(Op.EQUAL, BOOLEAN))), TEXT, TEXT);
        add("split_part", op(Op.SPLIT_PART, TEXT), TEXT, TEXT, INTEGER);
        add("replace", op(Op.REPLACE, TEXT), TEXT, TEXT, TEXT);
        Body overlay = op(Op.OVERLAY, TEXT);
        add("overlay", overlay, TEXT, TEXT, INTEGER, INTEGER);
        Body overlayAll =
                (x, planning) -> overlay.of(plus(x, new Expr.Call(Op.LENGTH, INTEGER, twice(x.get(1)))), planning);
        add("overlay", overlayAll, TEXT, TEXT, INTEGER);
        add("repeat", op(Op.REPEAT, TEXT), TEXT, INTEGER);
        add("reverse", op(Op.REVERSE, TEXT), TEXT);
        add("ascii", op(Op.CODE_POINT, INTEGER), TEXT);
        add("chr", op(Op.CHARACTER, TEXT), INTEGER);
        add("translate", op(Op.TRANSLATE, TEXT), TEXT, TEXT, TEXT);
    }

    private static void bytes() {
        add("md5", op(Op.MD5, TEXT), TEXT);
        add("md5", op(Op.MD5, TEXT), BYTEA);
        add("||", op(Op.CONCAT, BYTEA), BYTEA, BYTEA);
        add("sha256", op(Op.SHA256, BYTEA), BYTEA);
        add("encode", op(Op.ENCODE, TEXT), BYTEA, TEXT);
        add("decode", op(Op.DECODE, BYTEA), TEXT, TEXT);
    }

    private static void numbers() {
        for (Type type : List.of(DOUBLE, REAL, NUMERIC, BIGINT, INTEGER, SMALLINT)) {
            add("abs @", op(Op.ABS, type), type);
        }
        for (Type type : List.of(SMALLINT, INTEGER, BIGINT, NUMERIC)) {
            add("mod", op(Op.MODULO, type), type, type);
        }
        for (Type type : List.of(DOUBLE, NUMERIC)) {
            Body negate = op(Op.NEGATE, type);
            add("floor", op(Op.FLOOR, type), type);
            add("ceil ceiling", then(negate, then(op(Op.FLOOR, type), negate)), type);
            add("sign", op(Op.SIGN, type), type);
            add(type == DOUBLE ? "sqrt |/" : "sqrt", op(Op.SQRT, type), type);
        }
        add("div", Signatures::wholeQuotient, NUMERIC, NUMERIC);
        Map.of("round", Op.ROUND, "trunc", Op.TRUNC).forEach((name, op) -> {
            add(name, op(op, DOUBLE), DOUBLE);
            add(name, with("0", INTEGER, op(op, NUMERIC)), NUMERIC);
            add(name, op(op, NUMERIC), NUMERIC, INTEGER);
        });
    }

    /** Division rounds, so the remainder is taken off first. An infinite dividend has none. */
    private static Expr wholeQuotient(List<Expr> arguments, Planning planning) {
        Expr dividend = twice(arguments.get(0));
        Expr divisor = twice(arguments.get(1));
        Body isInfinite = then(op(Op.ABS, NUMERIC), with("Infinity", NUMERIC, op(Op.EQUAL, BOOLEAN)));
        Expr remainder = new Expr.Call(Op.MODULO, NUMERIC, dividend, divisor);
        Expr multiple = new Expr.Call(
                Op.CASE,
                NUMERIC,
                isInfinite.of(List.of(dividend), planning),
                dividend,
                new Expr.Call(Op.SUBTRACT, NUMERIC, dividend, remainder));
        return then(op(Op.DIVIDE, NUMERIC), with("0", INTEGER, op(Op.TRUNC, NUMERIC)))
                .of(List.of(multiple, divisor), planning);
    }

    private static void powers() {
        add("power pow ^", op(Op.POWER, DOUBLE), DOUBLE, DOUBLE);
        add("power pow ^", since(16, op(Op.POWER, NUMERIC)), NUMERIC, NUMERIC);
        for (Type type : List.of(DOUBLE, NUMERIC)) {
            add("exp", op(Op.EXP, type), type);
            add("ln", op(Op.LN, type), type);
        }
        add("log log10", op(Op.LOG, DOUBLE), DOUBLE);
        add("log log10", with("10", NUMERIC, swapped(op(Op.LOG, NUMERIC))), NUMERIC);
        add("log", op(Op.LOG, NUMERIC), NUMERIC, NUMERIC);
        add("cbrt ||/", op(Op.CBRT, DOUBLE), DOUBLE);
        for (Op op : EnumSet.range(Op.SIN, Op.ATANH)) {
            add(op.name().toLowerCase(Locale.ROOT), op(op, DOUBLE), DOUBLE);
        }
        add("atan2", op(Op.ATAN, DOUBLE), DOUBLE, DOUBLE);
        String radiansPerDegree = Double.toString(Math.PI / 180);
        add("degrees", with(radiansPerDegree, DOUBLE, op(Op.DIVIDE, DOUBLE)), DOUBLE);
        add("radians", with(radiansPerDegree, DOUBLE, op(Op.MULTIPLY, DOUBLE)), DOUBLE);
    }

    private static void bits() {
        for (Type type : List.of(SMALLINT, INTEGER, BIGINT)) {
            Map.of("&", Op.BIT_AND, "|", Op.BIT_OR, "#", Op.BIT_XOR)
                    .forEach((name, op) -> add(name, Body.widened(op(op, BIGINT), type), type, type));
            add("~", Body.widened(with("-1", BIGINT, op(Op.BIT_XOR, BIGINT)), type), type);
            add("<<", op(Op.SHIFT_LEFT, type), type, INTEGER);
            add(">>", op(Op.SHIFT_RIGHT, type), type, INTEGER);
        }
    }

    /** Those on dates, times and intervals. */
    private static void operators() {
        addShift(INTERVAL, INTERVAL, op -> op(op, INTERVAL));
        addShift(DATE, INTEGER, op -> op(op, DATE));
        addShift(DATE, INTERVAL, op -> first(op(Op.CAST, TIMESTAMP), op(op, TIMESTAMP)));
        addShift(TIME, INTERVAL, op -> op(op, TIME));
        addShift(TIMESTAMP, INTERVAL, op -> op(op, TIMESTAMP));
        addShift(TIMESTAMPTZ, INTERVAL, op -> zoned(op(op, TIMESTAMPTZ)));
        addCommuting("+", first(op(Op.CAST, TIMESTAMP), op(Op.ADD, TIMESTAMP)), DATE, TIME);
        add("-", op(Op.SUBTRACT, INTEGER), DATE, DATE);
        for (Type type : List.of(TIMESTAMPTZ, TIMESTAMP)) {
            add("-", since(17, op(Op.SUBTRACT, INTERVAL)), type, type);
        }
        add("-", op(Op.SUBTRACT, INTERVAL), TIME, TIME);
        addCommuting("*", op(Op.MULTIPLY, INTERVAL), INTERVAL, DOUBLE);
        add("/", op(Op.DIVIDE, INTERVAL), INTERVAL, DOUBLE);
    }

    private static void fields() {
        Body field = op(Op.FIELD, INTEGER);
        Body extract = first(field, op(Op.EXTRACT, NUMERIC));
        Body part = first(field, op(Op.EXTRACT, DOUBLE));
        add("extract", zoned(extract), TEXT, TIMESTAMPTZ);
        Stream.of(TIMESTAMP, DATE, TIME, INTERVAL).forEach(type -> add("extract", extract, TEXT, type));
        // A date goes to this first overload.
        Stream.of(TIMESTAMP, TIME, INTERVAL).forEach(type -> add("date_part", part, TEXT, type));
        add("date_part", zoned(part), TEXT, TIMESTAMPTZ);
        Body truncate = first(field, op(Op.DATE_TRUNC, TIMESTAMPTZ));
        add("date_trunc", zoned(truncate), TEXT, TIMESTAMPTZ);
        add("date_trunc", truncate, TEXT, TIMESTAMPTZ, ZONE);
        add("date_trunc", first(field, op(Op.DATE_TRUNC, TIMESTAMP)), TEXT, TIMESTAMP);
        add("date_trunc", first(field, op(Op.DATE_TRUNC, INTERVAL)), TEXT, INTERVAL);
        add("age", since(17, zoned(op(Op.AGE, INTERVAL))), TIMESTAMPTZ, TIMESTAMPTZ);
        add("age", since(17, op(Op.AGE, INTERVAL)), TIMESTAMP, TIMESTAMP);
        add("timezone", swapped(op(Op.CAST, TIMESTAMP)), ZONE, TIMESTAMPTZ);
        add("timezone", swapped(op(Op.CAST, TIMESTAMPTZ)), ZONE, TIMESTAMP);
        add("date", op(Op.CAST, DATE), DATE);
        add("date", op(Op.CAST, DATE), TIMESTAMP);
        add("date", then(zoned(op(Op.CAST, TIMESTAMP)), op(Op.CAST, DATE)), TIMESTAMPTZ);
    }

    private static void constructors() {
        add("make_date", op(Op.MAKE, DATE), INTEGER, INTEGER, INTEGER);
        add("make_time", op(Op.MAKE, TIME), INTEGER, INTEGER, DOUBLE);
        Type[] fields = {INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, DOUBLE};
        add("make_timestamp", op(Op.MAKE, TIMESTAMP), fields);
        add("make_timestamptz", then(op(Op.MAKE, TIMESTAMP), zoned(op(Op.CAST, TIMESTAMPTZ))), fields);
        add("to_timestamp", op(Op.MAKE, TIMESTAMPTZ), DOUBLE);
    }

    private static void add(String names, Body body, Type... parameters) {
        for (String name : names.split(" ", -1)) {
            TABLE.computeIfAbsent(name, key -> new ArrayList<>()).add(new Signature(List.of(parameters), body));
        }
    }

    /** Adds a function that takes one more text, which is a space if it is left out. */
    private static void addWithSpace(String name, Body body, Type... parameters) {
        add(name, with(" ", TEXT, body), parameters);
        add(name, body, plus(List.of(parameters), TEXT).toArray(Type[]::new));
    }

    private static void addCommuting(String operator, Body body, Type left, Type right) {
        add(operator, body, left, right);
        add(operator, swapped(body), right, left);
    }

    private static void addShift(Type shifted, Type by, Function<Op, Body> body) {
        addCommuting("+", body.apply(Op.ADD), shifted, by);
        add("-", body.apply(Op.SUBTRACT), shifted, by);
    }
}
