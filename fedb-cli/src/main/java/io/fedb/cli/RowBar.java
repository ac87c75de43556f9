package io.fedb.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import picocli.CommandLine.Help.Ansi;

/** Shows how far a copy is, its rate and the time left: in place on a terminal, and a line at a time in a log. */
final class RowBar implements AutoCloseable {
    private static final int CELLS = 20;
    private static final int COLUMNS = 79;

    private final boolean terminal = Ansi.AUTO.enabled();
    private final Duration interval = Duration.ofMillis(terminal ? 500 : 10_000);
    private final long started = System.nanoTime();
    private final long rowsBefore;
    private final double shareBefore;
    private final PrintWriter out;
    private Duration shown = Duration.ZERO;

    /** What an earlier run has copied does not count towards the rate. */
    RowBar(long rowsBefore, double shareBefore, PrintWriter out) {
        this.rowsBefore = rowsBefore;
        this.shareBefore = shareBefore;
        this.out = out;
    }

    void show(long rows, double share) {
        Duration elapsed = Duration.ofNanos(System.nanoTime() - started);
        if (elapsed.minus(shown).compareTo(interval) >= 0) {
            shown = elapsed;
            print(line(rows, share, elapsed));
        }
    }

    void finish(long rows) {
        print(line(rows, 1, Duration.ofNanos(System.nanoTime() - started)));
    }

    String line(long rows, double share, Duration elapsed) {
        double seconds = Math.max(elapsed.toMillis(), 1) / 1000.0;
        int filled = (int) (share * CELLS);
        String line = String.format(
                Locale.ROOT,
                "[%s%s] %3d%%  %,d rows  %,.0f rows/s",
                "#".repeat(filled),
                " ".repeat(CELLS - filled),
                (int) (share * 100),
                rows,
                (rows - rowsBefore) / seconds);
        // A table that grows faster than it is copied has no end in sight.
        if (share <= shareBefore || share == 1) {
            return line;
        }
        long left = Math.round(seconds * (1 - share) / (share - shareBefore));
        return line + String.format(Locale.ROOT, "  %d:%02d:%02d left", left / 3600, left / 60 % 60, left % 60);
    }

    private void print(String line) {
        out.printf(terminal ? "\r%-" + COLUMNS + "s" : "%s%n", line).flush();
    }

    @Override
    public void close() {
        if (terminal) {
            out.println();
        }
    }
}
