package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.bind.Write;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans an INSERT. */
final class InsertPlanner extends WritePlanner {
    private final List<Relation.Column> columns = new ArrayList<>();
    private final List<Slot> checks = new ArrayList<>();
    private @Nullable Slot rowMark;

    InsertPlanner(Planning planning, Node node, @Nullable Stage later) {
        super(planning, node, later);
    }

    @Override
    Written prepare() {
        Node query = write.query();
        if (query == null ? write.relation().confidential() == null : !needsEnclave(query)) {
            return withoutNewValues();
        }
        if (query == null
                && write.rows().get(0).stream().anyMatch(value -> value.anyInBlock(planning.routines::returnsSet))) {
            throw new Unsupported("a set-returning function in VALUES");
        }
        write.inserted().forEach(target -> columns.add(target.column()));
        Set<String> listed = columns.stream().map(Relation.Column::name).collect(Collectors.toSet());
        List<Catalog.Key> keys = write.relation().keys().stream()
                .filter(key -> !key.isSimple() || key.columns().stream().noneMatch(name -> staysNull(name, listed)))
                .toList();
        Set<String> members = NewRow.members(keys, write.checks());
        addOmittedColumns(listed, members);
        if (!node.has(Form.NAMES)) {
            planning.relyOnShape(write.table());
        }
        List<List<Cell>> given = query != null
                ? List.of(selectedCells(query, keys, members))
                : write.rows().stream().map(row -> cells(row, keys, members)).toList();
        Map<Write.Assignment, Cell> updates = conflictUpdates();

        List<List<Cell>> rows = reader.readsRows() || isInsideWith()
                ? given.stream()
                        .map(row -> row.stream().map(this::readEarly).toList())
                        .toList()
                : given;
        if (reader.readsRows() || isInsideWith()) {
            reader.countRows();
            read(SqlText.of("SELECT").add(reader.selectList()));
        }
        Stage writer = writer();
        checks.forEach(writer::add);
        Stream<String> names = Stream.concat(
                columns.stream().map(Relation.Column::name), keys.stream().map(Catalog.Key::tagColumn));
        writer.sql.replace(write.table(), writer.sql.write(write.table()).add(Splicer.columnList(names)));
        writer.sql.drop(node.find(Form.NAMES));
        writer.sql.replace(
                node.get(node.has(Form.QUERY) ? Form.QUERY : Form.DEFAULT),
                query == null ? values(rows, writer) : selection(rows.get(0), writer));
        writeConflictUpdates(updates, writer);
        return new Written(writer, () -> writer.sql.write(node));
    }

    /** Otherwise the query is PostgreSQL's alone, and the new rows' confidential columns all stay NULL. */
    private boolean needsEnclave(Node query) {
        Set<String> listed =
                write.inserted().stream().map(target -> target.column().name()).collect(Collectors.toSet());
        return isInsideWith()
                || planning.placement.holds(query)
                || !write.checks().isEmpty()
                || write.relation().keys().stream().anyMatch(key -> !key.isSimple())
                || write.relation().columns().stream()
                        .anyMatch(column -> column.secret() != null && !staysNull(column.name(), listed));
    }

    private Written withoutNewValues() {
        if (isInsideWith()) {
            throw new Unsupported("INSERT ... VALUES into a plain table, inside WITH beside a confidential write,");
        }
        writeConflictUpdates(conflictUpdates(), reader);
        return new Written(reader, () -> reader.sql.write(node));
    }

    private boolean staysNull(String name, Set<String> listed) {
        Catalog.Column secret = write.column(name).secret();
        return secret != null && secret.defaultSql() == null && !listed.contains(name);
    }

    /** The first confidential column is always written, to hold the guard. */
    private void addOmittedColumns(Set<String> listed, Set<String> members) {
        for (Relation.Column column : write.relation().columns()) {
            boolean holdsGuard = column.secret() != null && columns.stream().allMatch(c -> c.secret() == null);
            boolean defaulted = column.secret() != null && !staysNull(column.name(), listed);
            if (!listed.contains(column.name()) && (holdsGuard || defaulted || members.contains(column.name()))) {
                columns.add(column);
            }
        }
    }

    private List<Cell> cells(List<Node> values, List<Catalog.Key> keys, Set<String> members) {
        NewRow row = new NewRow(planning, write, source, members);
        List<Cell> cells = new ArrayList<>();
        for (Relation.Column column : columns) {
            cells.add(row.set(column, cells.size() < values.size() ? values.get(cells.size()) : null));
        }
        keys.forEach(key -> cells.add(row.tag(key)));
        write.checks().forEach(check -> checks.add(row.check(check)));
        return cells;
    }

    /** The cells of each row that a query gives. */
    private List<Cell> selectedCells(Node query, List<Catalog.Key> keys, Set<String> members) {
        if (planning.root.any(part -> (part.is(Form.ORDER_BY) || (part.isCall("string_agg") && part.has(Form.DISTINCT)))
                && planning.placement.needsEnclave(part))) {
            throw new Unsupported("INSERT ... SELECT with a confidential order, which the new rows would show,");
        } else if (planning.bindings.columns(query).size() != write.inserted().size()) {
            throw new Unsupported("an INSERT of an unknown number of columns");
        }
        // What reads no rows is left to the INSERT itself, so it can have any type, and can take from a sequence.
        Map<Integer, Node> deferred = new HashMap<>();
        List<Node> outputs = planning.bindings.bareOutputs(query);
        for (int i = 0; i < outputs.size(); i++) {
            Node value = outputs.get(i);
            if (columns.get(i).secret() == null
                    && !members.contains(columns.get(i).name())
                    && !value.any(this::dependsOnRows)) {
                deferred.put(i, value);
                planning.routines.runsOnce(value);
            }
        }
        Nesting nesting = Nesting.ofQuery(source, source.compiler, UnaryOperator.identity(), query);
        Block block = Block.nested(planning, nesting, query);
        Map<Expr, Expr.Column> targets = new LinkedHashMap<>();
        NewRow row = new NewRow(planning, write, source, members);
        List<Cell> cells = new ArrayList<>();
        for (Relation.Column column : columns) {
            int index = cells.size();
            if (index >= write.inserted().size() || deferred.containsKey(index)) {
                refuseDefaultForEachRow(column, index >= write.inserted().size());
                cells.add(row.set(column, deferred.get(index)));
                continue;
            } else if (column.secret() == null) {
                planning.bindings.columns(query).get(index).definitions().forEach(this::requirePlain);
            }
            Term value = Nesting.through(
                    block.term(index), expr -> targets.computeIfAbsent(expr, key -> reader.reserve(expr.type())));
            cells.add(row.set(column, value, WritePlanner::plainSlot));
        }
        keys.forEach(key -> cells.add(row.tag(key)));
        write.checks().forEach(check -> checks.add(row.check(check)));
        // Its array gives the INSERT a row for each of the query's, even if no other column does.
        rowMark = plainSlot(reader.reserve(Type.BOOLEAN));
        block.close();
        nesting.close(List.copyOf(targets.keySet()));
        reader.tail.add(new Operator.Join(
                List.of(nesting.call(List.of(), Type.OPAQUE)),
                targets.values().stream().map(Expr.Column::index).toList(),
                false));
        return cells;
    }

    private boolean dependsOnRows(Node part) {
        return planning.bindings.attribute(part) != null
                || part.is(Form.SUBQUERY)
                || part.has(Form.OVER)
                || planning.routines.isAggregate(part)
                || planning.routines.returnsSet(part);
    }

    /** PostgreSQL would compute such a default once for all the rows, and it may be volatile. */
    private static void refuseDefaultForEachRow(Relation.Column column, boolean defaulted) {
        Catalog.Column secret = column.secret();
        String sql = secret == null ? column.defaultSql() : secret.defaultSql();
        if (defaulted
                && sql != null
                && Parser.parseExpression(sql)
                        .any(part -> part.is(Form.CALL) && !Functions.isKnown(part) && !part.isCall("now"))) {
            throw new Unsupported(
                    "INSERT ... SELECT that leaves \"" + column.name() + "\" to a DEFAULT with a function");
        }
    }

    private SqlText selection(List<Cell> row, Stage writer) {
        NewValues values = new NewValues(writer);
        values.column(Objects.requireNonNull(rowMark));
        List<SqlText> cells =
                row.stream().map(cell -> cell.sql(writer, values::column)).toList();
        return SqlText.of("SELECT")
                .add(SqlText.join(",", cells))
                .add(values.from())
                .add("WHERE " + writer.sql.guards(node) + "true");
    }

    private SqlText values(List<List<Cell>> rows, Stage writer) {
        int guarded = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).secret() != null)
                .findFirst()
                .orElseThrow();
        List<SqlText> written = new ArrayList<>();
        for (List<Cell> row : rows) {
            List<SqlText> cells = new ArrayList<>();
            row.forEach(cell -> cells.add(cell.sql(writer, writer::value)));
            if (written.isEmpty()) {
                cells.set(
                        guarded,
                        SqlText.of("CASE WHEN " + writer.sql.guards(node) + "true THEN CAST(")
                                .add(cells.get(guarded))
                                .add("AS pg_catalog.int8) END"));
            }
            written.add(SqlText.join(",", cells).parenthesised());
        }
        return SqlText.of("VALUES").add(SqlText.join(",", written));
    }

    /**
     * In ON CONFLICT DO UPDATE the enclave does not see the existing row. So a key or a CHECK must take all its columns
     * from the proposed row, whose tag and test then serve.
     */
    private Map<Write.Assignment, Cell> conflictUpdates() {
        Set<String> proposed = new HashSet<>();
        Map<Write.Assignment, Cell> cells = new HashMap<>();
        for (Write.Assignment assignment : write.assignments()) {
            Relation.Column column = assignment.target().column();
            Node value = assignment.value();
            if (value != null
                    && value.bare().is(Form.COLUMN)
                    && value.bare().name().equals(Name.of("excluded", column.name()))) {
                proposed.add(column.name());
            } else if (column.secret() != null) {
                if (value == null
                        || !Placement.isConstant(value)
                        || write.rows().size() != 1) {
                    throw Bindings.refusalFor("this value in ON CONFLICT DO UPDATE", column.secret());
                }
                cells.put(assignment, new NewRow(planning, write, source, Set.of()).set(column, value));
            }
        }
        Set<String> assigned = write.assignedColumns();
        Set<String> equal = node.items(Form.ON_CONFLICT).stream()
                .filter(part -> part.is(Form.CONFLICT_TARGET))
                .flatMap(target -> target.children().stream())
                .filter(element -> element.is(Form.COLUMN)
                        && !assigned.contains(element.name().last()))
                .map(element -> element.name().last())
                .collect(Collectors.toSet());
        for (String member : NewRow.members(write.assignedKeys(), write.assignedChecks())) {
            if (!proposed.contains(member) && !equal.contains(member)) {
                throw new Unsupported(
                        "ON CONFLICT DO UPDATE of a key or CHECK without taking \"" + member + "\" from EXCLUDED");
            }
        }
        return cells;
    }

    private void writeConflictUpdates(Map<Write.Assignment, Cell> cells, Stage writer) {
        if (write.assignments().isEmpty()) {
            return;
        }
        List<SqlText> items = assignments(writer, assignment -> {
            Node value = Objects.requireNonNull(assignment.value());
            boolean proposed = assignment.target().column().secret() != null && !cells.containsKey(assignment);
            return proposed
                    ? writer.sql.fids(value.bare())
                    : cells.getOrDefault(assignment, Cell.of(value)).sql(writer, writer::value);
        });
        for (Catalog.Key key : write.assignedKeys()) {
            items.add(assignment(key.tagColumn(), SqlText.of(Sql.quoteIdentifier("excluded", key.tagColumn()))));
        }
        writer.sql.replace(
                node.get(Form.ON_CONFLICT).get(Form.SET), SqlText.of("SET").add(SqlText.join(",", items)));
    }
}
