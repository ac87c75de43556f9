package io.fedb.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints results, as a table for people or as CSV for programs, in constant memory. */
record Results(PrintWriter out, boolean csv) {
    static final int BATCH_ROWS = 1000;

    private static final Set<Integer> NUMBERS =
            Set.of(Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.NUMERIC, Types.REAL, Types.DOUBLE);

    /** As COPY quotes, so that it reads the empty string back. */
    private static final Pattern QUOTED = Pattern.compile("[\",\r\n]|\\A(\\\\\\.)?\\z");

    void print(ResultSet rows, BooleanSupplier cancelled) throws SQLException, IOException {
        ResultSetMetaData columns = rows.getMetaData();
        List<String> header = new ArrayList<>();
        BitSet numeric = new BitSet();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            header.add(cell(columns.getColumnLabel(i)));
            numeric.set(i - 1, NUMBERS.contains(columns.getColumnType(i)));
        }
        Consumer<List<List<String>>> printer = begin(header, numeric);
        long count = 0;
        List<List<String>> batch = new ArrayList<>();
        do {
            if (cancelled.getAsBoolean()) {
                throw new SQLException("the statement was cancelled", "57014");
            }
            batch.clear();
            while (batch.size() < BATCH_ROWS && rows.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= header.size(); i++) {
                    row.add(cell(rows.getString(i)));
                }
                batch.add(row);
            }
            printer.accept(batch);
            requireWritten();
            count += batch.size();
        } while (batch.size() == BATCH_ROWS);
        remark("(" + rows(count) + ")");
    }

    void print(List<String> header, List<List<String>> rows) {
        begin(header, new BitSet())
                .accept(rows.stream()
                        .map(row -> row.stream().map(this::cell).toList())
                        .toList());
    }

    /** A line that is for people only. */
    void remark(String text) {
        if (!csv) {
            out.println(text);
        }
    }

    static String rows(long count) {
        return count + (count == 1 ? " row" : " rows");
    }

    /** An export that is cut short must not look like a success. */
    void requireWritten() throws IOException {
        if (out.checkError()) {
            throw new IOException("cannot write the output: its disk is full, or its reader has gone");
        }
    }

    private Consumer<List<List<String>>> begin(List<String> header, BitSet numeric) {
        if (!csv) {
            return new TextTable(out, header, numeric)::print;
        }
        out.print(String.join(",", header) + "\n");
        return batch -> out.print(
                batch.stream().map(row -> String.join(",", row) + "\n").collect(joining()));
    }

    private String cell(@Nullable String value) {
        if (value == null) {
            return csv ? "" : "(null)";
        }
        return csv && QUOTED.matcher(value).find() ? '"' + value.replace("\"", "\"\"") + '"' : value;
    }
}
