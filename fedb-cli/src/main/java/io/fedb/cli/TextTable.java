package io.fedb.cli;

import java.io.PrintWriter;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/** Prints rows in aligned columns, a batch at a time. Columns widen as later batches need. */
final class TextTable {
    /** A terminal would obey these, or turn the line round. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");

    /** So that one long value does not pad every row. */
    private static final int WIDEST = 200;

    private final PrintWriter out;
    private final List<String> header;
    private final BitSet numeric;
    private final int[] widths;
    private boolean begun;

    TextTable(PrintWriter out, List<String> header, BitSet numeric) {
        this.out = out;
        this.header = header;
        this.numeric = numeric;
        this.widths = new int[header.size()];
        widen(header);
    }

    /** Spells out control characters. */
    static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        switch (found.group()) {
                            case "\n" -> "\\n";
                            case "\r" -> "\\r";
                            case "\t" -> "\\t";
                            default -> "\\u%04X".formatted((int) found.group().charAt(0));
                        }));
    }

    void print(List<List<String>> rows) {
        rows.forEach(this::widen);
        if (!begun) {
            begun = true;
            printRow(header);
            for (int i = 0; i < widths.length; i++) {
                out.print((i == 0 ? "" : "-+-") + "-".repeat(widths[i]));
            }
            out.print('\n');
        }
        rows.forEach(this::printRow);
        out.flush();
    }

    private void widen(List<String> row) {
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(widths[i], Math.min(width(printable(row.get(i))), WIDEST));
        }
    }

    private void printRow(List<String> row) {
        for (int i = 0; i < widths.length; i++) {
            String cell = printable(row.get(i));
            String padding = " ".repeat(Math.max(0, widths[i] - width(cell)));
            out.print(i == 0 ? "" : " | ");
            out.print(numeric.get(i) ? padding + cell : i == widths.length - 1 ? cell : cell + padding);
        }
        out.print('\n');
    }

    private static int width(String text) {
        return text.codePoints().map(WCWidth::wcwidth).sum();
    }
}
