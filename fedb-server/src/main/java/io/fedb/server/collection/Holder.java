package io.fedb.server.collection;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A stored column that can hold a partition's FIDs. Its names are quoted.
 *
 * @param bare false if they are inside an array, a range or a row
 * @param obstacle why this role cannot read all of it
 */
public record Holder(
        int partition,
        long relation,
        String table,
        String column,
        boolean bare,
        @Nullable String obstacle) {
    private static final String ALL = """
            SELECT DISTINCT substr(domain_name, 2)::int, relation, table_name, quote_ident(column_name), bare, obstacle
            FROM fedb.holders(?::name[]) ORDER BY 1""";

    /** The catalogs show the snapshot's state and the functions today's. A table rewritten since would read as empty. */
    private static final String BLOCKS_IF_UNCHANGED = """
            SELECT pg_relation_size(oid) / current_setting('block_size')::int FROM pg_class c
            WHERE oid = ?::oid AND oid = to_regclass(?) AND relfilenode = pg_relation_filenode(oid) AND NOT EXISTS (
                SELECT FROM pg_attribute WHERE attrelid = c.oid AND CASE WHEN attnum > 0 THEN
                    attname <> (pg_identify_object_as_address(c.tableoid, c.oid, attnum)).object_names[3] END)
            """;

    public static List<Holder> of(Queries database, String[] domains) throws SQLException {
        return database.list(
                ALL,
                row -> new Holder(
                        row.getInt(1),
                        row.getLong(2),
                        row.getString(3),
                        row.getString(4),
                        row.getBoolean(5),
                        row.getString(6)),
                (Object) domains);
    }

    public static Collection<List<Holder>> byTable(List<Holder> holders) {
        return holders.stream()
                .collect(groupingBy(Holder::table, TreeMap::new, toList()))
                .values();
    }

    /** Locks the table against DDL and gives its size in blocks, unless it has been altered since the snapshot. */
    public Optional<Long> lock(Queries database) throws SQLException {
        database.execute("SELECT FROM ONLY " + table + " LIMIT 0");
        return database.list(BLOCKS_IF_UNCHANGED, row -> row.getLong(1), relation, table).stream()
                .findFirst();
    }
}
