package io.fedb.sql.plan;

import io.fedb.protocol.plan.CopyScript;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Program;
import io.fedb.sql.Database;
import io.fedb.sql.Plan;
import io.fedb.sql.Statement;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Write;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans a COPY FROM as a request for each batch of rows, whose FIDs and tags the server writes into a COPY of its own. */
public final class LoadPlanner {
    private static final String REFERS_TO_ITSELF = """
            SELECT FROM pg_catalog.pg_constraint
            WHERE conrelid = $1::pg_catalog.text::pg_catalog.oid AND confrelid = conrelid""";

    /**
     * The plan for a batch, whose script has no steps.
     *
     * @param columns the plan's secret values that differ from row to row, and come as the batch's columns
     * @param refersToItself whether a row's foreign key may need a later row of the same COPY
     */
    public record Load(Plan plan, List<Integer> columns, CopyScript script, boolean refersToItself) {}

    private final Planning planning;
    private final Write write;
    private final Stage stage;
    private final Handover handover;
    private final List<Node> plainTests = new ArrayList<>();
    private final List<Node> secretTests = new ArrayList<>();

    private LoadPlanner(Planning planning) {
        this.planning = planning;
        this.write = planning.bindings.write(planning.root);
        this.stage = planning.first;
        this.handover = new Handover(
                planning,
                write,
                new Source(planning, stage, value -> SqlText.of("SELECT").add(value), false));
    }

    /**
     * Gives null if the enclave needs a value from PostgreSQL for each row, so that each must be an INSERT.
     *
     * @param insert of one row of parameters
     * @param condition that of the COPY's WHERE
     * @param binder binds a statement under the session's catalog
     */
    public static @Nullable Load plan(
            Statement insert,
            @Nullable String condition,
            boolean binary,
            Function<Node, Bindings> binder,
            Database database) {
        Node root = Parser.parse(insert);
        LoadPlanner planner = new LoadPlanner(new Planning(root, binder.apply(root), List.of(), database, true));
        try {
            if (condition != null) {
                planner.readCondition(condition, binder, database);
            }
            Load load = planner.write.relation().confidential() == null ? null : planner.plan(binary, database);
            if (load == null && condition != null) {
                throw new Unsupported("COPY with WHERE, where PostgreSQL must compute a value for each row,");
            }
            return load;
        } catch (Unsupported e) {
            throw planner.planning.bindings.refusal(e.construct(), root);
        }
    }

    private void readCondition(String condition, Function<Node, Bindings> binder, Database database) {
        Node query = Parser.parse(
                Statement.split("SELECT FROM " + write.table().name().sql() + " WHERE (" + condition + ")")
                        .get(0));
        if (query.any(part -> part.is(Form.SUBQUERY) || part.is(Form.PARAMETER))) {
            throw new Unsupported("a subquery or a parameter in COPY's WHERE");
        }
        Shadow.describe(new Shadow(binder.apply(query), List.of()).write(query), List.of(), database);
        for (Node test : Parser.parseExpression(condition).conjuncts()) {
            // A CHECK must not fail on a row that PostgreSQL then leaves out.
            boolean plain = write.checks().isEmpty()
                    && !test.columns().isEmpty()
                    && columns(test)
                            .allMatch(name -> write.columns().containsKey(name)
                                    && write.column(name).secret() == null);
            (plain ? plainTests : secretTests).add(test);
        }
        secretTests.forEach(planning.secrecy::conceal);
    }

    private @Nullable Load plan(boolean binary, Database database) {
        InsertedColumns inserted = new InsertedColumns(
                write, secretTests.stream().flatMap(LoadPlanner::columns).collect(Collectors.toSet()));
        Expr kept = secretTests.isEmpty() ? null : isKept(inserted);
        List<Cell> cells =
                inserted.cells(inserted.newRow(handover, kept), write.rows().get(0));
        if (stage.readsRows()) {
            return null;
        }
        List<String> names = inserted.names().toList();
        Map<String, Integer> fields = new LinkedHashMap<>();
        for (int i = 0; i < cells.size(); i++) {
            Cell cell = cells.get(i);
            if (i >= inserted.columns.size() || inserted.columns.get(i).secret() != null) {
                fields.put(names.get(i), cell.slot() == null ? CopyScript.NULL : stage.add(cell.slot()));
            } else if (i < write.inserted().size()) {
                planning.values.publish(Objects.requireNonNull(cell.plain()));
                fields.put(names.get(i), CopyScript.PUBLIC);
            }
        }
        inserted.checks().forEach(stage::add);
        int filter = kept == null ? CopyScript.NULL : stage.add(StageSql.nullUnless(kept));
        Batches batches = new Batches(planning.values);
        List<Program.Stage> stages = batches.stages(stage.program().slots());
        return new Load(
                planning.values.plan(List.of(), List.of(), stages, false, false, List.of(), List.of()),
                batches.columns(),
                new CopyScript(copy(fields.keySet(), binary), binary, List.copyOf(fields.values()), filter),
                !database.query(
                                REFERS_TO_ITSELF,
                                Integer.toUnsignedString(write.relation().oid()))
                        .isEmpty());
    }

    private Expr isKept(InsertedColumns inserted) {
        NewRow row = inserted.newRow(handover, null);
        List<Node> values = write.rows().get(0);
        for (int i = 0; i < inserted.columns.size(); i++) {
            row.set(inserted.columns.get(i), i < values.size() ? values.get(i) : null);
        }
        return Predicates.all(
                Op.AND,
                secretTests.stream().map(new Compiler(planning, row)::condition).toList());
    }

    private String copy(Set<String> columns, boolean binary) {
        return "COPY " + write.table().name().sql() + " " + Splicer.columnList(columns.stream()) + " FROM STDIN"
                + (binary ? " (FORMAT binary)" : "") + " WHERE " + stage.sql.guards(write.node())
                + plainTests.stream()
                        .map(test -> "(" + test.statement().text(test.start(), test.end()) + ") AND ")
                        .collect(Collectors.joining())
                + "true";
    }

    private static Stream<String> columns(Node test) {
        return test.columns().stream().map(Name::last);
    }
}
