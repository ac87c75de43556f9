package io.fedb.sql.plan;

import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.Plan;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Write;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the plans for INSERT, UPDATE and DELETE share. A first stage reads whatever the new values depend on. */
abstract class WritePlanner {
    final Planning planning;
    final Write write;
    final Node node;
    final Stage reader;
    final Source source;

    /** For a write inside WITH, the stage that does all the writes. Its own rows are then read as a table. */
    private final @Nullable Stage later;

    /** The stage that writes, and what gives its SQL. */
    record Written(Stage stage, Supplier<SqlText> sql) {}

    WritePlanner(Planning planning, Node node, @Nullable Stage later) {
        this.planning = planning;
        this.node = node;
        this.later = later;
        this.write = planning.bindings.write(node);
        this.reader = later == null ? planning.first : planning.first.nested(planning.placement);
        this.source = new Source(planning, reader, value -> shadowQuery(value, !node.is(Form.INSERT)), true);
    }

    static WritePlanner of(Planning planning, Node node, @Nullable Stage later) {
        return node.is(Form.INSERT)
                ? new InsertPlanner(planning, node, later)
                : new UpdatePlanner(planning, node, later);
    }

    abstract Written prepare();

    /** Whether all that the write reads must come from the first stage's snapshot, which other writes share. */
    final boolean isInsideWith() {
        return later != null;
    }

    /** Gives the first stage its query. */
    final void read(SqlText query) {
        if (later == null) {
            reader.select(query);
        } else {
            reader.run(query);
        }
    }

    /** The stage that writes: the only one, unless something has been read first. */
    final Stage writer() {
        if (later != null) {
            return later.over(planning.definitions.addTable(reader, reader.tail));
        }
        if (!reader.readsRows()) {
            return reader;
        }
        if (node.items(Form.WITH).stream()
                .anyMatch(cte -> cte.children().stream().anyMatch(n -> n.form().isWrite()))) {
            throw new Unsupported("a write inside WITH, in a statement that must read before it writes,");
        }
        return reader.next();
    }

    /** Plans a write that is the whole statement. */
    final Plan plan() {
        Written written = prepare();
        Stage writer = written.stage();
        List<Plan.Output> described = new ArrayList<>();
        Node returning = node.find(Form.RETURNING);
        if (returning != null) {
            Rows rows =
                    new Rows(planning, new Source(planning, writer, value -> shadowQuery(value, true), false), null);
            List<Node> values = planning.bindings.outputs(returning).stream()
                    .map(output -> output.expression().bare())
                    .toList();
            List<Expr> columns = Rows.outputs(
                    planning, i -> rows.passOn(values.get(i), i), i -> rows.term(values.get(i)), described);
            writer.countRows();
            writer.project(columns);
            writer.sql.replace(returning, SqlText.of("RETURNING").add(writer.selectList()));
        }
        writer.run(written.sql().get());
        return planning.finish(writer.equals(reader) ? List.of(writer) : List.of(reader, writer), described);
    }

    /** The target table and the items of FROM or USING, as one FROM clause. */
    private SqlText fromClause(Splicer splicer) {
        SqlText sql = SqlText.of("FROM").add(splicer.write(write.table()));
        node.items(Form.FROM).forEach(item -> sql.add(",").add(splicer.write(item)));
        return sql;
    }

    /** The rows of a later stage's arrays, as a FROM item. */
    static final class NewValues {
        private static final String ALIAS = "\"fedb.new\"";

        private final Stage writer;
        private final List<SqlText> arrays = new ArrayList<>();

        NewValues(Stage writer) {
            this.writer = writer;
        }

        SqlText column(Slot slot) {
            arrays.add(SqlText.of("pg_catalog.unnest").add(writer.array(slot).parenthesised()));
            return SqlText.of(ALIAS + ".\"fedb." + (arrays.size() - 1) + '"');
        }

        SqlText from() {
            return SqlText.of("FROM ROWS FROM")
                    .add(SqlText.join(",", arrays).parenthesised())
                    .add(ALIAS
                            + Splicer.columnList(
                                    IntStream.range(0, arrays.size()).mapToObj(i -> "fedb." + i)));
        }
    }

    /** A plain value that comes from other rows is read with the rows to write, and so in their snapshot. */
    final Cell readEarly(Cell cell) {
        Node value = cell.plain();
        boolean elsewhere = value != null && value.any(part -> part.is(Form.SUBQUERY) || isForeign(part));
        if (value == null || !elsewhere) {
            return cell;
        }
        requirePlain(value);
        return Cell.of(plainSlot(source.compiler.term(value).expr()));
    }

    final boolean isForeign(Node part) {
        Attribute column =
                part.is(Form.SUBQUERY) || part.is(Form.PARENTHESES) ? null : planning.bindings.attribute(part);
        return column != null && !write.table().equals(column.table());
    }

    /** Refuses a value for a plain column that is secret, or that the enclave has worked out from confidential values. */
    final void requirePlain(Node value) {
        boolean held = node.any(this::isHeld);
        Set<Attribute> seen = new HashSet<>();
        List<Node> parts = new ArrayList<>(List.of(value));
        for (int i = 0; i < parts.size(); i++) {
            Node part = parts.get(i);
            for (Attribute column : planning.bindings.reads(part, skipped -> false)) {
                if (seen.add(column)) {
                    parts.addAll(column.definitions());
                }
            }
            boolean summarises =
                    held && part.anyInBlock(inner -> inner.has(Form.OVER) || planning.routines.isAggregate(inner));
            if (summarises
                    || planning.secrecy.touches(part)
                    || part.any(inner ->
                            planning.secrecy.isSecret(inner) || (inner.is(Form.SUBQUERY) && isHeld(inner.child(0))))) {
                throw planning.bindings.refusal("copying a value into a plain column", part);
            }
        }
    }

    /** Gives back to PostgreSQL a plain value that the first stage has read. */
    static Slot plainSlot(Expr value) {
        if (value instanceof Expr.Column column) {
            return new Slot.Plain(column.index(), column.type().oid());
        }
        throw new Unsupported("computing a plain column's new value from a query that the enclave finishes");
    }

    private boolean isHeld(Node part) {
        return part.is(Form.TABLE)
                ? planning.placement.holdsItem(part)
                : part.is(Form.QUERY) && planning.placement.holds(part);
    }

    static SqlText assignment(String column, SqlText value) {
        return SqlText.of(Sql.quoteIdentifier(column) + " =").add(value);
    }

    /** Writes SET, given the cell for each assignment that has a value of its own. */
    final List<SqlText> assignments(Stage stage, Function<Write.Assignment, SqlText> values) {
        List<SqlText> items = new ArrayList<>();
        Set<Node> copied = new HashSet<>();
        for (Write.Assignment assignment : write.assignments()) {
            if (assignment.value() != null) {
                items.add(stage.sql.write(assignment.target().name()).add("=").add(values.apply(assignment)));
            } else if (copied.add(assignment.clause())) {
                items.add(stage.sql.plainValue(assignment.clause()));
            }
        }
        return items;
    }

    private SqlText shadowQuery(SqlText value, boolean seesTables) {
        SqlText sql = planning.shadow
                .write(planning.root.find(Form.WITH))
                .add("SELECT")
                .add(value);
        return seesTables ? sql.add(fromClause(planning.shadow)) : sql;
    }
}
