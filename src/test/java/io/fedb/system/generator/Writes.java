package io.fedb.system.generator;

import io.fedb.system.generator.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Generates writes. None copies a confidential value into a plain column, which FEDB must refuse. */
final class Writes {
    private static final List<String> VIOLATIONS = List.of("23502", "23505", "23514");

    private final Draft draft;
    private final Dice dice;
    private final Expressions expressions;
    private Table table;
    private From target;

    Writes(Draft draft) {
        this.draft = draft;
        this.dice = draft.dice;
        this.expressions = draft.expressions;
        draft.errors.addAll(VIOLATIONS);
    }

    /** One row of the initial data. */
    String row(Table into, int id) {
        table = into;
        return "INSERT INTO " + into.name() + " VALUES (" + id + ", " + each(into.afterId(), this::stored) + ")";
    }

    String any() {
        table = dice.pick(draft.episode.tables);
        target = From.of(table, draft);
        draft.written = table.name();
        if (dice.chance(5)) {
            return copyIn();
        } else if (draft.episode.hasMerge && dice.chance(12)) {
            return merge();
        } else if (dice.chance(8)) {
            List<Expr> outputs = returned();
            String name = draft.newName("w");
            String head = "WITH %s AS (%s RETURNING %s) ".formatted(name, write(), Query.labelled(outputs));
            return draft.queries
                    .after(head, new Query(name, outputs), () -> draft.queries.any(null, List.of()))
                    .sql();
        }
        String sql = draft.nests(8)
                ? draft.queries.with(() -> new Query(write(), List.of())).sql()
                : write();
        return sql
                + dice.maybe(40, () -> " RETURNING " + (dice.chance(20) ? alias() + ".*" : Query.labelled(returned())));
    }

    private String write() {
        int choice = dice.between(1, 100);
        if (choice <= 40) {
            List<Column> columns = dice.some(7, table.afterId());
            return "INSERT INTO %s AS %s (id, %s) %s%s"
                    .formatted(
                            table.name(),
                            alias(),
                            Table.names(columns),
                            choice <= 22 ? values(columns) : selection(columns),
                            dice.maybe(50, this::onConflict));
        }
        return choice <= 80 ? update() : delete();
    }

    private String values(List<Column> columns) {
        Scope scope = Scope.nested(List.of(), List.of());
        Function<Column, String> value =
                column -> dice.chance(80) ? stored(column) : assigned(column, scope, List.of());
        return "VALUES "
                + String.join(", ", dice.several(1, 3, () -> "(" + newId() + ", " + each(columns, value) + ")"));
    }

    /** Conflicts are met in the order of the rows, so that is stated. */
    private String selection(List<Column> columns) {
        From first = From.of(dice.pick(draft.episode.tables), draft);
        boolean joined = dice.chance(25);
        From from = joined ? first.innerJoin(dice.pick(draft.episode.tables), draft) : first;
        Scope scope = Scope.nested(from.columns(), List.of());
        String id = from.identity().get(0).sql()
                + (joined ? " * 100 + " + from.identity().get(1).sql() : dice.pick(" + 100| + 100| + 10"));
        return "SELECT %s, %s FROM %s WHERE %s ORDER BY 1"
                .formatted(
                        id,
                        each(columns, column -> assigned(column, scope, from.columns())),
                        from.sql(),
                        expressions.condition(scope, 1));
    }

    private String onConflict() {
        String key =
                "(" + (table.keys().isEmpty() || dice.chance(35) ? "id" : Table.names(dice.pick(table.keys()))) + ")";
        if (dice.chance(40)) {
            return " ON CONFLICT " + dice.maybe(50, () -> key + " ") + "DO NOTHING";
        }
        draft.errors.add("21000");
        List<Expr> both = Scope.concat(target.columns(), table.columnsAs("excluded"));
        Scope scope = Scope.nested(both, List.of());
        Function<Column, String> assignment = column ->
                column.name() + " = " + (dice.chance(55) ? "excluded." + column.name() : assigned(column, scope, both));
        return " ON CONFLICT " + key + " DO UPDATE SET " + each(dice.some(3, table.afterId()), assignment)
                + expressions.where(25, scope);
    }

    /** New values read the other table only if at most one of its rows matches. */
    private String update() {
        if (dice.chance(70)) {
            Scope scope = Scope.nested(target.columns(), List.of());
            return "UPDATE " + target.sql() + set(scope) + oneOrMany(scope);
        }
        From other = From.of(dice.pick(draft.episode.tables), draft);
        Scope both = Scope.nested(Scope.concat(target.columns(), other.columns()), List.of());
        boolean single = dice.chance(60);
        String link = single ? byId(other) : expressions.link(target.columns(), other.columns(), "=");
        return "UPDATE " + target.sql() + set(single ? both : Scope.nested(target.columns(), List.of())) + " FROM "
                + other.sql() + " WHERE " + link + and(both);
    }

    private String delete() {
        if (dice.chance(70)) {
            return "DELETE FROM " + target.sql() + oneOrMany(Scope.nested(target.columns(), List.of()));
        }
        From other = From.any(draft, 2, List.of());
        return "DELETE FROM " + target.sql() + " USING " + other.sql() + " WHERE "
                + expressions.link(target.columns(), other.columns(), "=")
                + and(Scope.nested(Scope.concat(target.columns(), other.columns()), List.of()));
    }

    /** Each row of the target matches at most one of the source. */
    private String merge() {
        From source = From.of(dice.pick(draft.episode.tables), draft);
        Scope both = Scope.nested(Scope.concat(target.columns(), source.columns()), List.of());
        Scope unmatched = Scope.nested(source.columns(), List.of());
        List<Column> columns = dice.some(5, table.afterId());
        return "MERGE INTO " + target.sql() + " USING " + source.sql() + " ON " + byId(source) + and(both)
                + dice.maybe(
                        40,
                        () -> " WHEN MATCHED AND " + expressions.condition(both, 0)
                                + dice.pick(" THEN DELETE| THEN DO NOTHING"))
                + " WHEN MATCHED THEN UPDATE" + set(both)
                + dice.maybe(
                        60,
                        () -> " WHEN NOT MATCHED%s THEN INSERT (id, %s) VALUES (%s + 100, %s)"
                                .formatted(
                                        and(unmatched),
                                        Table.names(columns),
                                        source.identity().get(0).sql(),
                                        each(columns, column -> assigned(column, unmatched, source.columns()))));
    }

    private String copyIn() {
        boolean csv = dice.chance(50);
        List<Column> columns = dice.some(7, table.afterId());
        StringBuilder input = new StringBuilder();
        for (int id = 100, last = dice.between(100, 104); id <= last; id++) {
            input.append(id);
            for (Column column : columns) {
                String text = draft.valueFor(column).text();
                if (csv) {
                    input.append(text == null ? "," : ",\"" + text.replace("\"", "\"\"") + "\"");
                } else {
                    input.append(
                            text == null
                                    ? "\t\\N"
                                    : "\t" + text.replace("\\", "\\\\").replace("\t", "\\t"));
                }
            }
            input.append('\n');
        }
        draft.input = input.toString();
        return "COPY " + table.name() + " (id, " + Table.names(columns) + ") FROM STDIN" + (csv ? " (FORMAT csv)" : "");
    }

    private String set(Scope scope) {
        List<Column> columns = dice.some(3, table.afterId());
        if (table.keys().stream().flatMap(List::stream).anyMatch(columns::contains)) {
            // A row's new key may be the old key of one that is changed before or after it.
            draft.avoidableErrors.add("23505");
        }
        Function<Column, String> value =
                column -> dice.chance(35) ? stored(column) : assigned(column, scope, scope.own());
        return columns.size() > 1 && dice.chance(10)
                ? " SET (" + Table.names(columns) + ") = (" + each(columns, value) + ")"
                : " SET " + each(columns, column -> column.name() + " = " + value.apply(column));
    }

    private String stored(Column column) {
        return dice.chance(6) ? "DEFAULT" : draft.stored(draft.valueFor(column), column);
    }

    /** An expression that the column can hold. A plain column's reads only plain ones. */
    private String assigned(Column column, Scope scope, List<Expr> candidates) {
        List<Expr> plain = new ArrayList<>(candidates);
        plain.removeIf(candidate -> candidate.column().secret());
        String sql = expressions
                .of(column.kind(), column.secret() ? scope : Scope.of(plain), 2)
                .sql();
        return switch (column.type()) {
            case "smallint", "numeric(12,2)" -> "(" + sql + " % 10000)";
            case "real" -> "round(least(abs(" + sql + "), 1e30))";
            case "varchar(30)" -> "left(" + sql + ", 30)";
            default -> sql;
        };
    }

    private String oneOrMany(Scope scope) {
        return dice.chance(25) ? " WHERE " + alias() + ".id = " + anyId() + and(scope) : expressions.where(92, scope);
    }

    private String byId(From other) {
        return other.identity().get(0).sql() + " = "
                + dice.pick(Scope.ofKind(Kind.INT, target.columns())).sql();
    }

    private String and(Scope scope) {
        return dice.maybe(45, () -> " AND " + expressions.condition(scope, 1));
    }

    private List<Expr> returned() {
        return dice.several(1, 3, () -> expressions.any(Scope.nested(target.columns(), List.of()), 1));
    }

    private String newId() {
        return dice.chance(25) ? anyId() : draft.write(new Value(Kind.INT, "" + dice.between(100, 999)));
    }

    private String anyId() {
        return draft.write(new Value(Kind.INT, "" + dice.between(1, Episode.ROWS / 2)));
    }

    private String alias() {
        return target.sql().substring(table.name().length() + 1);
    }

    private static String each(List<Column> columns, Function<Column, String> text) {
        return columns.stream().map(text).collect(Collectors.joining(", "));
    }
}
