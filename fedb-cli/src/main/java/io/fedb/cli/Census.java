package io.fedb.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.fedb.protocol.Fid;
import io.fedb.server.collection.Queries;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts each confidential column's live values, which are its cells that are neither NULL nor public. The rest of the store's are dead. */
final class Census {
    private static final long COUNTED_BYTES = 16 << 20;

    /** A copy that was made past FEDB has the same domain, so the oldest table is taken for the column's own. */
    private static final String COLUMNS = """
            SELECT DISTINCT ON (domain_name) substr(domain_name, 2)::int AS partition, c.oid AS root,
                format('%I.%I.%I', nspname, relname, attname) AS name, format_type(type_oid, type_modifier) AS type
            FROM fedb.partition_type
            JOIN pg_type t ON typname = domain_name AND typnamespace = 'fedb'::regnamespace
            JOIN pg_attribute ON atttypid = t.oid AND NOT attisdropped
            JOIN pg_class c ON c.oid = attrelid AND relkind IN ('r', 'p') AND NOT relispartition
            JOIN pg_namespace n ON n.oid = relnamespace
            ORDER BY domain_name, c.oid
            """;

    private static final String PARTS = "WITH own AS (" + COLUMNS + """
            )
            SELECT partition, table_name, quote_ident(column_name), obstacle IS NULL,
                coalesce(nullif(pg_stat_get_live_tuples(relation), 0), greatest(reltuples, 0)) * (1 - coalesce((
                    SELECT null_frac + coalesce(most_common_freqs[
                           array_position(most_common_vals::text::text[], (partition::bigint << 48 | %d)::text)], 0)
                       FROM pg_stats
                    WHERE (schemaname, tablename, attname, inherited) = (nspname, relname, column_name, false)), 0))
            FROM fedb.holders(ARRAY(SELECT domain_name FROM fedb.partition_type))
            JOIN pg_class c ON c.oid = relation
            JOIN pg_namespace n ON n.oid = relnamespace
            JOIN own ON domain_name = 'p' || partition
                AND root = CASE WHEN relispartition THEN pg_partition_root(relation) ELSE relation END
            WHERE bare
            """.formatted(Fid.publicMark(0));

    /**
     * The name and type are null for a column that was dropped. Dead values are unknown without a server that has its key.
     *
     * @param exact false if the counts come from PostgreSQL's statistics
     */
    record Column(
            @Nullable String name,
            @Nullable String type,
            int partition,
            long live,
            @Nullable Long dead,
            boolean exact) {}

    /** A column of a table, or of one of its partitions. */
    private record Part(int partition, String table, String column, boolean readable, long estimate) {}

    private final Queries database;
    private final boolean exact;
    private final Map<Integer, Long> cells = new HashMap<>();
    private final Set<Integer> estimated = new HashSet<>();

    Census(Queries database, boolean exact) {
        this.database = database;
        this.exact = exact;
    }

    /** Takes the number of stored values by partition, if that is known. */
    List<Column> columns(@Nullable Map<Integer, Long> stored) throws SQLException {
        List<Part> parts = database.list(
                PARTS,
                row -> new Part(
                        row.getInt(1),
                        row.getString(2),
                        row.getString(3),
                        row.getBoolean(4),
                        Math.round(row.getDouble(5))));
        database.execute("SET lock_timeout = " + (exact ? "0" : "'100ms'"));
        for (List<Part> table : parts.stream().collect(groupingBy(Part::table)).values()) {
            if (!count(table)) {
                table.forEach(part -> {
                    cells.merge(part.partition(), part.estimate(), Long::sum);
                    estimated.add(part.partition());
                });
            }
        }
        database.execute("RESET lock_timeout");
        List<Column> columns = new ArrayList<>(database.list(
                "SELECT partition, name, type FROM (" + COLUMNS + ") own ORDER BY root::regclass::text, partition",
                row -> column(row.getInt(1), row.getString(2), row.getString(3), stored)));
        Map<Integer, Long> dropped = new TreeMap<>(stored == null ? Map.of() : stored);
        columns.forEach(column -> dropped.remove(column.partition()));
        dropped.values().removeIf(values -> values == 0);
        dropped.forEach((partition, values) -> columns.add(new Column(null, null, partition, 0, values, true)));
        return columns;
    }

    /** False if the table is too large, or cannot be read just now. */
    private boolean count(List<Part> columns) throws SQLException {
        String table = columns.get(0).table();
        if (!columns.stream().allMatch(Part::readable)) {
            return false;
        }
        try {
            if (!exact
                    && database.one("SELECT pg_relation_size(?::regclass)", row -> row.getLong(1), table)
                            > COUNTED_BYTES) {
                return false;
            }
            String counts = columns.stream()
                    .map(part -> "count(nullif(" + part.column() + ", " + Fid.publicMark(part.partition()) + "))")
                    .collect(joining(", "));
            return database.one("SELECT " + counts + " FROM ONLY " + table, row -> {
                for (int i = 0; i < columns.size(); i++) {
                    cells.merge(columns.get(i).partition(), row.getLong(i + 1), Long::sum);
                }
                return true;
            });
        } catch (SQLException e) {
            // DDL has its lock, or has changed it.
            if (String.valueOf(e.getSQLState()).matches("55P03|42...|3F000")) {
                return false;
            }
            throw e;
        }
    }

    private Column column(int partition, String name, String type, @Nullable Map<Integer, Long> stored) {
        long live = cells.getOrDefault(partition, 0L);
        boolean counted = !estimated.contains(partition);
        if (stored == null) {
            return new Column(name, type, partition, live, null, counted);
        }
        long values = stored.getOrDefault(partition, 0L);
        return new Column(
                name, type, partition, counted ? live : Math.min(live, values), Math.max(0, values - live), counted);
    }
}
