package io.fedb.sql.copy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Database;
import io.fedb.sql.Sql;
import io.fedb.sql.Statement;
import io.fedb.sql.bind.Relations;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Token;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A COPY from or to the client, as the INSERT of one row, or the SELECT, that does the same. */
public final class CopyStatement {
    private static final String COLUMNS = """
            SELECT attname FROM fedb.logical_attribute
            WHERE attrelid = CAST(CAST($1 AS text) AS regclass) AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
            ORDER BY attnum""";

    private static final String HAS_NO_ROWS_OF_ITS_OWN =
            "SELECT FROM pg_catalog.pg_class WHERE oid = CAST(CAST($1 AS text) AS regclass) AND relkind IN ('p', 'v')";

    private final Cursor options;
    private final boolean in;
    private final String sql;
    private final List<String> columns;

    private CopyStatement(Cursor options, boolean in, String sql, List<String> columns) {
        this.options = options;
        this.in = in;
        this.sql = sql;
        this.columns = columns;
    }

    /** Null for any other statement, a COPY with a file or a program included. */
    public static @Nullable CopyStatement read(Statement statement, Catalog catalog, Database database) {
        Cursor in = new Cursor(statement);
        if (!in.accept("copy") || in.at("binary")) {
            return null;
        }
        if (in.at("(")) {
            in.skip();
            String query = statement.text(2, in.position() - 1);
            return in.accept("to", "stdout") ? new CopyStatement(in, false, query, List.of()) : null;
        }
        Name table = in.qualifiedName();
        List<String> listed = in.at("(") ? in.identifierList() : List.of();
        boolean from = in.accept("from", "stdin");
        if (!from && !in.accept("to", "stdout")) {
            return null;
        }
        if (!from && !database.query(HAS_NO_ROWS_OF_ITS_OWN, table.sql()).isEmpty()) {
            throw new FedbException(
                    "42809",
                    "cannot copy from " + table.sql() + ", which is partitioned or a view; use COPY (SELECT ...) TO");
        }
        List<String> columns = listed.isEmpty()
                ? database.query(COLUMNS, table.sql()).stream()
                        .map(row -> requireNonNull(row.get(0)))
                        .toList()
                : listed;
        if (from && listed.isEmpty()) {
            new Relations(List.of(table), catalog, Set.of(), database).requireCopyOrder(table, columns);
        }
        String names = columns.stream().map(Sql::quoteIdentifier).collect(joining(", "));
        String values =
                IntStream.rangeClosed(1, columns.size()).mapToObj(i -> "$" + i).collect(joining(", "));
        String sql = from
                ? "INSERT INTO " + table.sql() + " (" + names + ") OVERRIDING SYSTEM VALUE VALUES (" + values + ")"
                : "SELECT " + names + " FROM ONLY " + table.sql();
        return new CopyStatement(in, from, sql, columns);
    }

    /** Whether rows come from the client. */
    public boolean isIn() {
        return in;
    }

    /** It may hold secrets. */
    public String sql() {
        return sql;
    }

    /** The text after WHERE, if rows that come in have a condition. It may hold secrets. */
    public @Nullable String condition() {
        List<Token> tokens = options.statement().tokens();
        for (int i = 0; in && i < tokens.size(); i++) {
            if (tokens.get(i).is("where")) {
                Cursor rest = new Cursor(options.statement());
                rest.seek(i + 1);
                rest.expression();
                rest.expectEnd();
                return rest.textFrom(i + 1);
            }
        }
        return null;
    }

    /**
     * Reads the options. A COPY that turns out to be plain is relayed without this, whatever options it has.
     *
     * @param labels of the SELECT's columns
     */
    public CopyOptions options(List<String> labels) {
        return new CopyOptions(options, in, in ? columns : labels);
    }
}
