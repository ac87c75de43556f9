package io.fedb.system.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** One statement while it is generated. */
final class Draft {
    private static final Pattern PLACEHOLDER = Pattern.compile("\0(\\d+)\0");

    final Episode episode;
    final Dice dice;
    final Expressions expressions = new Expressions(this);
    final Queries queries = new Queries(this);

    /** The WITH queries in scope. */
    final List<Query> named = new ArrayList<>();

    final Set<String> errors = new TreeSet<>();
    final Set<String> avoidableErrors = new TreeSet<>();
    final Set<String> setKeys = new TreeSet<>();
    String input;
    String written;
    int sortedColumns;
    boolean literalsOnly;

    private final Dice values;
    private final int parameterPercent;
    private final List<Value> parameters = new ArrayList<>();
    private int blocksLeft;
    private int names;

    Draft(Episode episode, Dice dice, Dice values) {
        this.episode = episode;
        this.dice = dice;
        this.values = values;
        parameterPercent = dice.pick(List.of(0, 50, 100));
        blocksLeft = dice.pick(List.of(0, 1, 1, 2, 2, 3, 4));
    }

    static String list(List<Expr> expressions) {
        return String.join(", ", expressions.stream().map(Expr::sql).toList());
    }

    String newName(String prefix) {
        return prefix + ++names;
    }

    /** Whether to nest one more block, of the few that a statement may have. */
    boolean nests(int percent) {
        boolean nests = blocksLeft > 0 && dice.chance(percent);
        blocksLeft -= nests ? 1 : 0;
        return nests;
    }

    Value value(Kind kind) {
        return values.chance(3) ? new Value(kind, null) : Value.random(kind, values, episode.extremes);
    }

    /** A value to compare with the column, which may be its marker. */
    Value valueNear(Table.Column column) {
        return column.marker() != null && values.chance(15)
                ? new Value(column.kind(), column.marker())
                : value(column.kind());
    }

    /** A value that the column's type can hold. */
    Value valueFor(Table.Column column) {
        if (values.chance(10)) {
            return new Value(column.kind(), null);
        }
        boolean narrow = !column.type().equals(column.kind().types.get(0)) && column.kind() != Kind.TEXT;
        return narrow ? Value.random(column.kind(), values, false) : valueNear(column);
    }

    Value oneOf(Kind kind, String texts) {
        return new Value(kind, values.pick(texts));
    }

    /** As a literal or a parameter. */
    String write(Value value) {
        if (!dice.chance(parameterPercent) || literalsOnly || value.text() == null) {
            return value.literal();
        }
        parameters.add(value);
        String placeholder = "\0" + (parameters.size() - 1) + "\0";
        return value.kind() == Kind.CHAR ? Kind.CHAR.cast(placeholder) : placeholder;
    }

    /** The same for a value to store, which an OPTIONAL column may get in public. A marker has a flag that forbids it. */
    String stored(Value value, Table.Column column) {
        if (!column.optional() || dice.chance(30)) {
            return write(value);
        }
        boolean shown = (column.marker() == null || !column.marker().equals(value.text())) && values.chance(80);
        return shown && values.chance(40)
                ? "fedb.public(" + write(value) + ")"
                : "fedb.public(" + write(value) + ", " + write(new Value(Kind.BOOL, "" + shown)) + ")";
    }

    /** For text that is repeated and must be recognised, as a group key is. */
    <T> T withLiterals(Supplier<T> part) {
        boolean before = literalsOnly;
        literalsOnly = true;
        T result = part.get();
        literalsOnly = before;
        return result;
    }

    Generated finish(String text) {
        List<Object> bound = new ArrayList<>();
        String sql = PLACEHOLDER.matcher(text).replaceAll(match -> {
            bound.add(parameters.get(Integer.parseInt(match.group(1))).parameter());
            return "?";
        });
        return new Generated(sql, bound, input, sortedColumns, written, errors, avoidableErrors, setKeys);
    }
}
