package io.fedb.sql.plan;

import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.Plan;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Output;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.bind.Write;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the plans for all writes share. One stage reads whatever the new values depend on, and a later one writes. */
abstract class WritePlanner {
    /**
     * The stage that does all of a statement's writes, if the first one reads their rows as tables.
     *
     * @param before the stages between the two
     */
    record Later(Stage writer, List<Stage> before) {}

    /** The stage that writes last, and what gives its SQL once it has any RETURNING. */
    record Written(Stage stage, Supplier<SqlText> sql) {}

    final Planning planning;
    final Write write;
    final Node node;
    final Stage reader;
    final Source source;
    final Handover handover;
    final @Nullable Later later;

    /** The stages that this write has SQL in, other than as a table. */
    private final Set<Stage> stages = new LinkedHashSet<>();

    WritePlanner(Planning planning, Node node, Stage reader, @Nullable Later later) {
        this.planning = planning;
        this.node = node;
        this.later = later;
        this.write = planning.bindings.write(node);
        this.reader = later == null ? reader : reader.nested(planning.placement);
        this.source =
                new Source(planning, this.reader, value -> shadowQuery(value, !node.is(Form.INSERT)), reader.isFirst());
        this.handover = new Handover(planning, write, source);
        stages.add(later == null ? reader : later.writer());
        qualifyTable();
        LockedRows locked = planning.locked;
        if (!reader.isFirst() && !node.is(Form.INSERT) && (locked == null || !locked.includeAllOf(write))) {
            planning.relyOnOneSnapshot(write.table());
        }
    }

    static WritePlanner of(Planning planning, Node node, Stage reader, @Nullable Later later) {
        return switch (node.form()) {
            case INSERT -> new InsertPlanner(planning, node, reader, later);
            case MERGE -> new MergePlanner(planning, node, reader, later);
            default -> new UpdatePlanner(planning, node, reader, later);
        };
    }

    abstract Written prepare();

    /** Gives the reading stage its query. */
    final void read(SqlText query) {
        handover.close();
        if (later == null) {
            reader.select(query);
        } else {
            reader.run(query);
        }
    }

    /** The stage that writes: the only one, unless something has been read first. */
    final Stage writer() {
        if (later != null) {
            return writer(later, planning.definitions.addTable(reader, reader.tail));
        } else if (!reader.readsRows()) {
            return reader;
        } else if (changesInWith() && reader.tail.stream().anyMatch(Operator.Recheck.class::isInstance)) {
            throw new Unsupported("a write inside WITH, in a locking statement that compares rows,");
        }
        return after(reader);
    }

    final Stage writer(Later all, int table) {
        return node.equals(planning.root)
                ? all.writer().readFrom(table)
                : all.writer().over(table);
    }

    /** Adds a stage. The earlier one has done the writes inside WITH. */
    final Stage after(Stage earlier) {
        Stage next = earlier.next();
        next.sql.drop(node.find(Form.WITH));
        stages.add(next);
        return next;
    }

    /** Has the columns of other tables that RETURNING shows read with the rows to write. */
    final void readReturned() {
        returned().forEach(output -> handover.readColumns(output.expression()));
    }

    /** Writes RETURNING, in SQL whose stars would also give the new values. */
    final SqlText returning(Stage writer) {
        if (!node.has(Form.RETURNING) || node.equals(planning.root)) {
            return writer.sql.write(node.find(Form.RETURNING));
        }
        List<SqlText> items = returned().stream()
                .map(output ->
                        writer.sql.fids(output.expression().bare()).add("AS " + Sql.quoteIdentifier(output.label())))
                .toList();
        return SqlText.of("RETURNING").add(SqlText.join(",", items));
    }

    /** Plans a write that is the whole statement, and describes its result. */
    final List<Plan.Output> compile() {
        Written written = prepare();
        Stage writer = written.stage();
        List<Plan.Output> described = new ArrayList<>();
        if (node.has(Form.RETURNING)) {
            if (!changesInWith() || writer.equals(stages.iterator().next())) {
                writer.sql.readTables();
            }
            Rows rows =
                    new Rows(planning, new Source(planning, writer, value -> shadowQuery(value, true), false), null);
            List<Node> values = returned().stream()
                    .map(output -> output.expression().bare())
                    .toList();
            List<Expr> columns = Rows.outputs(
                    planning, i -> rows.passOn(values.get(i), i), i -> rows.term(values.get(i)), described);
            writer.countRows();
            writer.project(columns);
            writer.sql.replace(node.get(Form.RETURNING), SqlText.of("RETURNING").add(writer.selectList()));
        }
        writer.run(written.sql().get());
        return described;
    }

    final List<Stage> stages() {
        return List.copyOf(stages);
    }

    /** The name by which a locking clause means the written table. */
    final String alias() {
        return Sql.quoteIdentifier(
                write.table().has(Form.ALIAS)
                        ? write.table().get(Form.ALIAS).word()
                        : write.relation().name());
    }

    final SqlText shadowQuery(SqlText value, boolean seesTables) {
        SqlText sql = planning.shadow
                .write(planning.root.find(Form.WITH))
                .add("SELECT")
                .add(value);
        if (seesTables) {
            sql.add("FROM").add(planning.shadow.write(write.table()));
            node.items(Form.FROM).forEach(item -> sql.add(",").add(planning.shadow.write(item)));
        }
        return sql;
    }

    /** The written table's name, wherever a WITH query could otherwise be meant. */
    final String storedName() {
        Relation relation = write.relation();
        return Sql.quoteIdentifier(
                relation.schema().startsWith("pg_temp_") ? "pg_temp" : relation.schema(), relation.name());
    }

    private List<Output> returned() {
        return node.has(Form.RETURNING) ? planning.bindings.outputs(node.get(Form.RETURNING)) : List.of();
    }

    private boolean changesInWith() {
        return node.items(Form.WITH).stream()
                .anyMatch(cte -> Bindings.body(cte).form().isWrite());
    }

    /** A WITH query cannot hide the table from a write, but it would from the SELECT that reads its rows. */
    private void qualifyTable() {
        Node table = write.table();
        if (!node.is(Form.INSERT)
                && planning.root.items(Form.WITH).stream()
                        .anyMatch(cte -> cte.word().equals(table.name().last()))) {
            SqlText qualified = SqlText.of((table.token().is("only") ? "ONLY " : "") + storedName() + " " + alias());
            reader.sql.replace(table, qualified);
            planning.shadow.replace(table, qualified);
        }
    }
}
