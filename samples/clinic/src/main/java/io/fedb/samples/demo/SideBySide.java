package io.fedb.samples.demo;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Prints two tables next to each other. The first row of each is its header. */
final class SideBySide {
    private SideBySide() {}

    static void print(PrintWriter out, List<List<?>> application, List<List<?>> postgres) {
        List<String> left = lines("The application sees", application);
        List<String> right = lines("PostgreSQL holds", postgres);
        int width = left.stream().mapToInt(String::length).max().orElseThrow();
        for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
            String line =
                    pad(i < left.size() ? left.get(i) : "", width) + " | " + (i < right.size() ? right.get(i) : "");
            out.println("  " + line.stripTrailing());
        }
    }

    private static List<String> lines(String title, List<List<?>> rows) {
        List<String> lines = new ArrayList<>(Collections.nCopies(rows.size(), ""));
        for (int column = 0; column < rows.get(0).size(); column++) {
            int width = lines.stream().mapToInt(String::length).max().orElseThrow();
            for (int row = 0; row < rows.size(); row++) {
                lines.set(
                        row,
                        pad(lines.get(row), column == 0 ? 0 : width + 2)
                                + rows.get(row).get(column));
            }
        }
        lines.add(0, title);
        return lines;
    }

    private static String pad(String text, int width) {
        return text + " ".repeat(width - text.length());
    }
}
