package io.fedb.sql.plan;

import io.fedb.protocol.program.Expr;
import io.fedb.sql.Plan;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Write;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** What the plans for INSERT, UPDATE and DELETE share. A first stage reads whatever the new values depend on. */
abstract class WritePlanner {
    final Planning planning;
    final Write write;
    final Node node;
    final Stage reader;
    final Source source;

    WritePlanner(Planning planning) {
        this.planning = planning;
        this.node = planning.root;
        this.write = planning.bindings.write(node);
        this.reader = Stage.first(planning);
        this.source = new Source(planning, reader, value -> shadowQuery(value, !node.is(Form.INSERT)), true);
    }

    /** The stage that writes: the only one, unless something has to be read first. */
    final Stage writer() {
        if (!reader.readsRows()) {
            return reader;
        }
        if (node.items(Form.WITH).stream()
                .anyMatch(cte -> cte.children().stream().anyMatch(n -> n.form().isWrite()))) {
            throw new Unsupported("a write inside WITH, in a statement that must read before it writes,");
        }
        return reader.next();
    }

    /** Gives RETURNING a tail, has the function write the statement, and completes the plan. */
    final Plan finish(Stage writer, Supplier<SqlText> statement) {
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
        writer.run(statement.get());
        return planning.finish(writer.equals(reader) ? List.of(writer) : List.of(reader, writer), described);
    }

    /** The target table and the items of FROM or USING, as one FROM clause. */
    private SqlText fromClause(Splicer splicer) {
        SqlText sql = SqlText.of("FROM").add(splicer.write(write.table()));
        node.items(Form.FROM).forEach(item -> sql.add(",").add(splicer.write(item)));
        return sql;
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
        SqlText sql = planning.shadow.write(node.find(Form.WITH)).add("SELECT").add(value);
        return seesTables ? sql.add(fromClause(planning.shadow)) : sql;
    }
}
