package io.fedb.sql.plan;

import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.bind.Write;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that PostgreSQL is given for a new row: those listed, those that FEDB supplies, tags and companions. */
final class InsertedColumns {
    /** Those that are listed come first. */
    final List<Relation.Column> columns = new ArrayList<>();

    private final Write write;
    private final Set<String> listed;
    private final List<Catalog.Key> keys;
    private final Set<String> members;
    private final List<Slot> checks = new ArrayList<>();

    InsertedColumns(Write write) {
        this(write, Set.of());
    }

    /** The enclave also gets the values of the columns that are tested. */
    InsertedColumns(Write write, Set<String> tested) {
        this.write = write;
        write.inserted().forEach(target -> columns.add(target.column()));
        this.listed = columns.stream().map(Relation.Column::name).collect(Collectors.toSet());
        this.keys = write.relation().keys().stream()
                .filter(key -> !key.isSimple() || key.columns().stream().noneMatch(this::staysNull))
                .toList();
        this.members = NewRow.members(keys, write.checks());
        members.addAll(tested);
        for (Relation.Column column : write.relation().columns()) {
            // The first confidential column is always written, to hold the guard.
            boolean holdsGuard = column.secret() != null && columns.stream().allMatch(c -> c.secret() == null);
            boolean defaulted = column.secret() != null && !staysNull(column.name());
            if (!listed.contains(column.name()) && (holdsGuard || defaulted || members.contains(column.name()))) {
                columns.add(column);
            }
        }
    }

    /** Whether all confidential columns and tags stay NULL, with nothing to check. */
    boolean arePlain() {
        return keys.isEmpty()
                && write.checks().isEmpty()
                && columns.stream().allMatch(column -> column.secret() == null || staysNull(column.name()));
    }

    /** Whether PostgreSQL alone needs the column's value. */
    boolean isUnwatched(Relation.Column column) {
        return column.secret() == null && !members.contains(column.name());
    }

    /** Whether the enclave needs a DEFAULT that may differ from row to row. */
    boolean drawDefaults() {
        return columns.stream().skip(write.inserted().size()).anyMatch(InsertedColumns::hasChangingDefault);
    }

    static boolean hasChangingDefault(Relation.Column column) {
        Catalog.Column secret = column.secret();
        String sql = secret == null ? column.defaultSql() : secret.defaultSql();
        return sql != null
                && Parser.parseExpression(sql)
                        .any(part -> part.is(Form.CALL) && !Functions.isKnown(part) && !part.isCall("now"));
    }

    NewRow newRow(Handover handover, @Nullable Expr condition) {
        return new NewRow(write, handover, members, condition);
    }

    /** The cells of a row with these values in the listed columns. */
    List<Cell> cells(NewRow row, List<Node> values) {
        return cells(row, i -> row.set(columns.get(i), i < values.size() ? values.get(i) : null));
    }

    /** The same, given each column's cell by its index. */
    List<Cell> cells(NewRow row, IntFunction<Cell> given) {
        List<Cell> cells = new ArrayList<>();
        while (cells.size() < columns.size()) {
            cells.add(given.apply(cells.size()));
        }
        keys.forEach(key -> cells.add(row.tag(key)));
        optional().forEach(column -> cells.add(row.companion(column)));
        write.checks().forEach(check -> checks.add(row.check(check)));
        return cells;
    }

    /** Those of all the rows so far. */
    List<Slot> checks() {
        return checks;
    }

    /** The name for each cell. */
    Stream<String> names() {
        return Stream.of(
                        columns.stream().map(Relation.Column::name),
                        keys.stream().map(Catalog.Key::tagColumn),
                        optional().map(column -> Objects.requireNonNull(column.companion())))
                .flatMap(names -> names);
    }

    private Stream<Relation.Column> optional() {
        return columns.stream().filter(column -> column.companion() != null);
    }

    private boolean staysNull(String name) {
        Catalog.Column secret = write.column(name).secret();
        return secret != null && secret.defaultSql() == null && !listed.contains(name);
    }
}
