package io.fedb.cli;

import io.fedb.sql.bind.Relations;
import io.fedb.sql.ddl.Conversion;
import io.fedb.sql.ddl.Conversion.Step;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes one table through the steps of its {@link Conversion}. All that it must remember is in the database. */
final class Converter {
    private static final int MOST_PAGES = 512;
    private static final int MOST_RESTARTS = 3;
    /** A statement wrote too much, or needed too much memory. */
    private static final Set<String> TOO_MUCH = Set.of("54000", "53200");

    private static final String ALL_CONFIDENTIAL = """
            SELECT pg_catalog.bool_and(typnamespace = 'fedb'::pg_catalog.regnamespace)
            FROM pg_catalog.pg_attribute JOIN pg_catalog.pg_type t ON t.oid = atttypid
            WHERE attname = ANY (?::pg_catalog.name[]) AND attrelid = pg_catalog.to_regclass(?)""";

    private record Progress(Step due, long rows, double share, String columns, boolean ours, String pending) {}

    private final Conversion conversion;
    private final PatientSession session;
    private final PrintWriter out;
    private int pages = MOST_PAGES;

    Converter(Conversion conversion, PatientSession session, PrintWriter out) {
        this.conversion = conversion;
        this.session = session;
        this.out = out;
    }

    void rehearse() throws SQLException, InterruptedException {
        Progress progress = ownProgress();
        if (progress != null) {
            out.printf("The conversion of %s would resume after %,d rows.%n", conversion.sql(), progress.rows());
            return;
        }
        start(true);
        if (session.row(ALL_CONFIDENTIAL, Relations.array(conversion.columns()), conversion.sql())
                .equals(List.of("t"))) {
            out.println("These columns of " + conversion.sql() + " are confidential already.");
            return;
        }
        String size = session.row("""
                SELECT pg_catalog.pg_size_pretty(pg_catalog.sum(pg_catalog.pg_total_relation_size(relid)))
                FROM pg_catalog.to_regclass(?) root,
                    LATERAL (SELECT relid FROM pg_catalog.pg_partition_tree(root) UNION SELECT root) tree""", conversion.sql()).get(0);
        out.println("Nothing is in the way of converting " + conversion.sql() + ", which has " + size + " to copy.");
    }

    void convert() throws SQLException, InterruptedException {
        for (int restarts = 0; ; restarts++) {
            Progress progress = ownProgress();
            if (progress == null) {
                start(false);
            } else {
                out.printf("Resuming the conversion of %s after %,d rows.%n", conversion.sql(), progress.rows());
            }
            try {
                takeSteps();
                break;
            } catch (SQLException e) {
                if (!Conversion.OUTDATED.equals(e.getSQLState()) || restarts == MOST_RESTARTS) {
                    throw new SQLException(
                            e.getMessage() + "\nNo data is lost. Run the same command to resume, or add --abandon.",
                            e.getSQLState(),
                            e);
                }
                out.println("Starting again: " + reason(e));
                take(Step.ABANDON);
            }
        }
        // This makes nothing if all is done, and so tells a finished conversion from one that another run gave up.
        take(Step.START);
        if (ownProgress() != null) {
            take(Step.ABANDON);
            throw new Failure(Exit.FAILED, "the conversion of " + conversion.sql() + " was abandoned meanwhile");
        }
        out.println("Confidential in " + conversion.sql() + ": " + String.join(", ", conversion.columns()));
    }

    void abandon() throws SQLException, InterruptedException {
        Progress progress = progress();
        if (progress == null) {
            out.println("No conversion of " + conversion.sql() + " is under way.");
            return;
        }
        take(Step.ABANDON);
        out.println(
                progress.due() == Step.FINISH
                        ? conversion.sql() + " was converted already. Left for you to run:\n" + progress.pending()
                        : "Abandoned the conversion of " + conversion.sql() + ". The table is as it was.");
    }

    private void start(boolean rehearsal) throws SQLException, InterruptedException {
        try {
            session.transact(conversion.statement(Step.START, pages), false, rehearsal);
        } catch (SQLException e) {
            if ("0A000".equals(e.getSQLState())) {
                throw new Failure(Exit.FAILED, reason(e) + "\nNothing was changed in " + conversion.sql() + ".");
            }
            throw e;
        }
    }

    private void takeSteps() throws SQLException, InterruptedException {
        Step announced = Step.START;
        int swaps = 0;
        for (Progress progress = ownProgress(); progress != null; progress = ownProgress()) {
            Step due = progress.due();
            if (due != announced) {
                out.println(announcement(due));
                announced = due;
            }
            if (due == Step.COPY) {
                copy(progress);
                continue;
            }
            if (due == Step.SWAP) {
                if (swaps > 0) {
                    session.backOff(swaps);
                }
                swaps++;
                // The second has only what changed during the first, which leaves the swap less still.
                take(Step.COPY);
                take(Step.COPY);
            }
            take(due);
        }
    }

    private String announcement(Step due) {
        return switch (due) {
            case WATCH -> "Starting to log the changes to " + conversion.sql();
            case COPY -> "Copying the rows";
            case INDEX -> "Building the indexes";
            case VERIFY -> "Checking the copy";
            case SWAP -> "Swapping the copy in";
            default -> "Swapped; validating any foreign keys";
        };
    }

    private void copy(Progress start) throws SQLException, InterruptedException {
        try (RowBar bar = new RowBar(start.rows(), start.share(), out)) {
            Progress now = start;
            for (; now != null && now.due() == Step.COPY; now = ownProgress()) {
                bar.show(now.rows(), now.share());
                take(Step.COPY);
            }
            if (now != null) {
                bar.finish(now.rows());
            }
        }
    }

    private void take(Step step) throws SQLException, InterruptedException {
        while (true) {
            try {
                session.transact(conversion.statement(step, pages), step.needsOneSnapshot(), false);
                pages = Math.min(pages + pages / 8 + 1, MOST_PAGES);
                return;
            } catch (SQLException e) {
                if (pages == 1 || !TOO_MUCH.contains(String.valueOf(e.getSQLState()))) {
                    throw e;
                }
                pages = Math.max(pages / 4, 1);
            }
        }
    }

    private @Nullable Progress ownProgress() throws SQLException, InterruptedException {
        Progress progress = progress();
        if (progress != null && !progress.ours()) {
            throw new Failure(
                    Exit.FAILED,
                    "a conversion of other columns of " + conversion.sql() + " is under way: " + progress.columns()
                            + ". Name those to resume it, or add --abandon.");
        }
        return progress;
    }

    private @Nullable Progress progress() throws SQLException, InterruptedException {
        if (session.row("SELECT pg_catalog.to_regclass(?)", conversion.progressTable())
                .get(0)
                .isEmpty()) {
            return null;
        }
        List<String> row = session.row(
                "SELECT step, copied, share, pg_catalog.array_to_string(columns, ', '), columns = ?::pg_catalog.text[],"
                        + " pg_catalog.array_to_string(pending, E';\\n') FROM " + conversion.progressTable(),
                Relations.array(conversion.columns()));
        return new Progress(
                Step.valueOf(row.get(0)),
                Long.parseLong(row.get(1)),
                Double.parseDouble(row.get(2)),
                row.get(3),
                row.get(4).equals("t"),
                row.get(5));
    }

    private static String reason(SQLException e) {
        return String.valueOf(e.getMessage()).replaceFirst("^ERROR: ", "");
    }
}
