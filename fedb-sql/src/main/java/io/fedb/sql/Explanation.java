package io.fedb.sql;

import static java.util.stream.Collectors.joining;

import io.fedb.protocol.plan.StepSql;
import io.fedb.protocol.program.Nested;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Program;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What EXPLAIN says of a plan: its steps, the SQL that PostgreSQL gets, and what that reveals. */
public final class Explanation {
    /**
     * The statement under an EXPLAIN.
     *
     * @param bare whether the EXPLAIN has no options
     */
    public record Subject(Statement statement, boolean bare) {}

    private final Catalog catalog;
    private final List<String> lines = new ArrayList<>();

    private Explanation(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Null if the statement is not an EXPLAIN of something. */
    public static @Nullable Subject subjectOf(Statement statement) {
        Cursor in = new Cursor(statement);
        if (!in.accept("explain")) {
            return null;
        }
        if (in.at("(") && !in.at("(", "select")) {
            in.skip();
        }
        Stream.of("analyze", "analyse", "verbose").forEach(in::accept);
        List<Statement> rest =
                Statement.split(statement.text(in.position(), statement.tokens().size()));
        return rest.size() == 1 ? new Subject(rest.get(0), in.position() == 1) : null;
    }

    public static List<String> of(Plan plan, Catalog catalog) {
        Explanation explanation = new Explanation(catalog);
        List<Program.Stage> stages = plan.program().stages();
        for (int i = 0; i < stages.size(); i++) {
            StepSql sql = StepSql.of(
                    plan.script().steps().get(i).sql(), (probe, count) -> "<probe of " + probe.column() + ">");
            explanation.step(i + 1, stages.get(i), sql.text());
        }
        List<Nested> nested = plan.program().nested();
        for (int i = 0; i < nested.size(); i++) {
            explanation.lines.add("Nested block " + i + ", " + rowsOf(nested.get(i)));
            explanation.tail(nested.get(i).tail());
        }
        return explanation.lines;
    }

    private void step(int number, Program.Stage stage, String sql) {
        lines.add("Step " + number);
        lines.add("  PostgreSQL gets: " + sql.strip());
        tail(stage.tail());
        Stream.concat(
                        stage.slots().stream().map(this::revealedBy),
                        stage.tail().stream().flatMap(Explanation::revealedBy))
                .distinct()
                .forEach(fact -> lines.add("  Reveals: " + fact));
    }

    private void tail(List<Operator> operators) {
        if (!operators.isEmpty()) {
            lines.add("  The enclave then does: "
                    + operators.stream().map(Explanation::name).collect(joining(", ")));
        }
    }

    private static String name(Operator operator) {
        return operator instanceof Operator.Sort sort && sort.keys().isEmpty()
                ? "shuffle"
                : operator.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    private static String rowsOf(Nested block) {
        if (!(block instanceof Nested.Subquery subquery)) {
            return "on rows that step 1 sends once";
        }
        return subquery.table() == Nested.NO_TABLE
                ? "on the array that each outer row brings"
                : "for each outer row, " + (subquery.keys().isEmpty() ? "through" : "by hash in")
                        + " the rows of block " + subquery.table();
    }

    private static Stream<String> revealedBy(Operator operator) {
        if (operator instanceof Operator.Limit limit) {
            return Stream.of(
                    limit.role() == Operator.Limit.Role.SHORTLIST
                            ? "which rows come first, and their order"
                            : "how many rows the limit needed");
        }
        return operator instanceof Operator.Recheck
                ? Stream.of("whether a kept row had changed, so that the statement starts again")
                : Stream.empty();
    }

    private String revealedBy(Slot slot) {
        if (slot instanceof Slot.OfTable nested) {
            return revealedBy(nested.slot());
        } else if (slot instanceof Slot.Put put) {
            return "which cells of " + column(put.partition()) + " are written, and the size class of all new values";
        } else if (slot instanceof Slot.Probe probe) {
            return "which cells of " + column(probe.partition())
                    + (probe.leading() ? " match and come first" : " match");
        } else if (slot instanceof Slot.Tag) {
            return "whether a key or parameter is NULL or a CHECK holds, and when the same key is used again";
        } else if (slot instanceof Slot.Check) {
            return "whether a CHECK holds";
        }
        return "which rows of an earlier step were kept";
    }

    private String column(int partition) {
        return catalog.tables().stream()
                .flatMap(table -> table.columns().stream()
                        .filter(column -> column.partition() == partition)
                        .map(column -> table.name() + "." + column.name()))
                .collect(joining());
    }
}
