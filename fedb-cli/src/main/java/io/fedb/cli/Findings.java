package io.fedb.cli;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Prints the problems that fedb check finds as it finds them, but only the first few in each place. */
final class Findings {
    private final PrintWriter out;
    private final long mostShown;
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private int gaps;

    Findings(PrintWriter out, long mostShown) {
        this.out = out;
        this.mostShown = mostShown;
    }

    /** Counts a problem, and tells whether to {@link #show} it. */
    boolean count(String place) {
        return counts.merge(place, 1L, Long::sum) <= mostShown;
    }

    void show(String place, String problem) {
        out.println(TextTable.printable(place + ": " + problem));
    }

    void add(String place, String problem) {
        if (count(place)) {
            show(place, problem);
        }
    }

    void unchecked(String reason) {
        gaps++;
        show("Not checked", reason);
    }

    /** Prints the summary, and fails unless all was checked and is sound. */
    void conclude(String summary) {
        counts.forEach((place, count) -> {
            if (count > mostShown) {
                show(place, String.format(Locale.ROOT, "and %,d more, which --all lists", count - mostShown));
            }
        });
        out.println(summary);
        long problems = counts.values().stream().mapToLong(Long::longValue).sum();
        if (problems > 0) {
            throw new Failure(
                    Exit.DAMAGED,
                    String.format(
                            Locale.ROOT,
                            "problems found: %,d. Keep your backups; docs/operations.md has remedies.",
                            problems));
        }
        if (gaps > 0) {
            throw new Failure(Exit.DENIED, "some tables could not be read; run it as a role that can read them");
        }
        out.println("No problems found.");
    }
}
