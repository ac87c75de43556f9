package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.fedb.sql.Sql;
import java.util.List;
import java.util.UUID;

/**
 * Makes columns of a live table confidential. A shadow of the table is filled, kept up to date and swapped in, so that the
 * files which held plaintext are dropped whole. Each step is a statement in a transaction of its own, and the table
 * {@link #progressTable} says which is due.
 */
public record Conversion(String schema, String table, List<String> columns) {
    /** The SQLSTATE of a step that finds the shadow outdated by DDL. Only {@link Step#ABANDON} can follow. */
    public static final String OUTDATED = "55F01";

    /** Starts the names of every conversion's tables. */
    public static final String PREFIX = "fedb_protect_";

    public enum Step {
        /** Names all that is in the way, or makes the empty shadow. */
        START,
        /** Has a trigger log the place of each row that changes. */
        WATCH,
        /** Applies the log, and copies further pages. It may also run before any later step up to the swap. */
        COPY,
        /** Builds one of the shadow's indexes. */
        INDEX,
        /** Checks that the shadow has exactly the table's rows. */
        VERIFY,
        /** Stays due if it could not lock the table, or found too much in the log. */
        SWAP,
        /** Validates one foreign key. */
        FINISH,
        /** Drops all that the other steps have made, except a shadow that has been swapped in. */
        ABANDON;

        /** Whether it needs REPEATABLE READ. The others need READ COMMITTED. */
        public boolean needsOneSnapshot() {
            return this == COPY || this == VERIFY;
        }
    }

    public Conversion {
        columns = columns.stream().distinct().sorted().toList();
    }

    /** The statement for a step, which moves about so many pages' worth of rows at a time. */
    public String statement(Step step, int pages) {
        return "ALTER CONFIDENTIAL " + sql()
                + columns.stream().map(Sql::quoteIdentifier).collect(joining(", ", " (", ") ")) + step + " " + pages;
    }

    /** It exists from the first step to the last, and has one row. */
    public String progressTable() {
        return own("progress");
    }

    public String sql() {
        return quoteIdentifier(schema, table);
    }

    /** Starts the names of all that the conversion makes. It comes from the table's name, which outlasts the swap. */
    String prefix() {
        return PREFIX
                + Long.toHexString(UUID.nameUUIDFromBytes(sql().getBytes(UTF_8)).getLeastSignificantBits()) + "_";
    }

    String own(String suffix) {
        return quoteIdentifier(schema, prefix() + suffix);
    }
}
