package io.fedb.sql.syntax;

import io.fedb.protocol.Type;
import io.fedb.sql.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A type as a statement writes it.
 *
 * @param name as PostgreSQL's catalog spells it, such as {@code int4} for {@code integer}
 * @param modifiers the integers in its parentheses; {@code char} alone has a 1
 * @param fields those of an interval, such as {@code day} or {@code hour to minute}; otherwise empty
 */
public record TypeName(Name name, List<Integer> modifiers, boolean array, String fields) {
    /** What PostgreSQL adds to a length or a precision to make {@code atttypmod}. */
    public static final int HEADER_BYTES = 4;

    public static final int MAX_FRACTION_DIGITS = 6;
    private static final int MAX_REAL_BITS = 24;
    private static final Set<String> INTERVAL_FIELDS = Keywords.words("year month day hour minute second");

    /** The type that a confidential column would have, or that of an array's elements; null if none can have it. */
    public @Nullable Type type() {
        return switch (name.builtin()) {
            case "bool" -> Type.BOOLEAN;
            case "int2" -> Type.SMALLINT;
            case "int4" -> Type.INTEGER;
            case "int8" -> Type.BIGINT;
            case "float4" -> Type.REAL;
            case "float8" -> Type.DOUBLE;
            case "numeric" -> Type.NUMERIC;
            case "bpchar" -> Type.CHAR;
            case "varchar" -> Type.VARCHAR;
            case "text" -> Type.TEXT;
            case "bytea" -> Type.BYTEA;
            case "uuid" -> Type.UUID;
            case "date" -> Type.DATE;
            case "time" -> Type.TIME;
            case "timestamp" -> Type.TIMESTAMP;
            case "timestamptz" -> Type.TIMESTAMPTZ;
            default -> null;
        };
    }

    public boolean isInterval() {
        return name.builtin().equals("interval");
    }

    /** Whether it is an interval that keeps every microsecond. */
    public boolean hasAllDigits() {
        return modifiers.isEmpty() || modifiers.get(0) >= MAX_FRACTION_DIGITS;
    }

    /** The modifier as in {@code atttypmod}, or -1. Only PostgreSQL checks that the numbers are in range. */
    public int typeModifier() {
        Type type = type();
        if (type == null || modifiers.isEmpty()) {
            return -1;
        }
        int first = modifiers.get(0);
        return switch (type) {
            case CHAR, VARCHAR -> first + HEADER_BYTES;
            case NUMERIC -> ((first << 16) | (modifiers.size() > 1 ? modifiers.get(1) & 0x7FF : 0)) + HEADER_BYTES;
            case TIME, TIMESTAMP, TIMESTAMPTZ -> Math.min(first, MAX_FRACTION_DIGITS);
            default -> -1;
        };
    }

    static TypeName read(Cursor in) {
        TypeName element = readScalar(in, List.of(1));
        boolean array = in.accept("array");
        while (in.accept("[")) {
            array = true;
            in.accept(Kind.NUMBER);
            in.expect("]");
        }
        return new TypeName(element.name, element.modifiers, array, element.fields);
    }

    /** Reads a type without array bounds. In a typed literal, {@code char} alone has no length. */
    static TypeName readScalar(Cursor in, List<Integer> defaultLength) {
        if (in.accept("double", "precision")) {
            return builtin("float8", List.of());
        }
        if (in.at("national", "character") || in.at("national", "char")) {
            in.next();
        }
        boolean keyword = in.peek().kind() == Kind.WORD && !in.peek(1).is(".");
        Name name = in.functionName();
        String word = keyword ? name.last() : "";
        boolean varying = in.accept("varying");
        if (word.equals("interval")) {
            return new TypeName(name, readModifiers(in), false, "").withFields(in);
        }
        List<Integer> modifiers = readModifiers(in);
        return switch (word) {
            case "boolean" -> builtin("bool", modifiers);
            case "smallint" -> builtin("int2", modifiers);
            case "int", "integer" -> builtin("int4", modifiers);
            case "bigint" -> builtin("int8", modifiers);
            case "real" -> builtin("float4", modifiers);
            case "float" ->
                builtin(!modifiers.isEmpty() && modifiers.get(0) <= MAX_REAL_BITS ? "float4" : "float8", List.of());
            case "dec", "decimal" -> builtin("numeric", modifiers);
            case "bit" -> builtin(varying ? "varbit" : "bit", modifiers);
            case "char", "character", "nchar" ->
                varying
                        ? builtin("varchar", modifiers)
                        : builtin("bpchar", modifiers.isEmpty() ? defaultLength : modifiers);
            case "time", "timestamp" -> {
                in.accept("without", "time", "zone");
                yield builtin(in.accept("with", "time", "zone") ? word + "tz" : word, modifiers);
            }
            default -> new TypeName(name, modifiers, false, "");
        };
    }

    /** Reads any fields and precision of an interval. In a typed literal they come after the string. */
    TypeName withFields(Cursor in) {
        if (!in.atAny(INTERVAL_FIELDS)) {
            return this;
        }
        String written = in.next().value();
        if (in.accept("to")) {
            if (!in.atAny(INTERVAL_FIELDS)) {
                throw in.syntaxError();
            }
            written += " to " + in.next().value();
        }
        return new TypeName(name, readModifiers(in), array, written);
    }

    private static List<Integer> readModifiers(Cursor in) {
        List<Integer> modifiers = new ArrayList<>();
        if (in.accept("(")) {
            do {
                int sign = in.accept("-") ? -1 : 1;
                Token token = in.peek();
                if (!token.isLiteral() && !token.isIdentifier()) {
                    throw in.syntaxError();
                }
                modifiers.add(in.next().value().matches("[0-9]{1,9}") ? sign * Integer.parseInt(token.value()) : 0);
            } while (in.accept(","));
            in.expect(")");
        }
        return modifiers;
    }

    private static TypeName builtin(String name, List<Integer> modifiers) {
        return new TypeName(Name.of("pg_catalog", name), modifiers, false, "");
    }
}
