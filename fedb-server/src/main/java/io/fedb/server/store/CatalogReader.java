package io.fedb.server.store;

import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the committed catalog, and what in the database holds or computes on FIDs. */
final class CatalogReader {
    /** One statement, so that all is of one moment. The last column changes with anything that {@link Reach} reads. */
    private static final String CATALOG = """
            SELECT CASE WHEN row_number() OVER () = 1 THEN sealed END, relname, columns, key_columns,
                (SELECT count(*) || ':' || coalesce(sum(xmin::text::bigint), 0) FROM (
                    SELECT xmin FROM pg_proc WHERE oid >= 16384 UNION ALL SELECT xmin FROM pg_rewrite
                    UNION ALL SELECT xmin FROM pg_trigger UNION ALL SELECT xmin FROM pg_policy
                    UNION ALL SELECT xmin FROM pg_attrdef UNION ALL SELECT xmin FROM pg_constraint
                    UNION ALL SELECT xmin FROM pg_inherits
                    UNION ALL SELECT xmin FROM pg_class WHERE oid >= 16384 AND relpersistence <> 't') changes)
            FROM fedb.catalog LEFT JOIN (
                SELECT relname, array_agg(attname::text ORDER BY attnum) AS columns, ARRAY(
                    SELECT k.attname::text FROM pg_constraint
                    JOIN pg_attribute k ON k.attrelid = conrelid AND k.attnum = ANY (conkey)
                    WHERE conrelid = c.oid AND conname ~ '^fedb_tag_' ORDER BY k.attnum) AS key_columns
                FROM pg_type t
                JOIN pg_depend d ON d.refclassid = t.tableoid AND d.refobjid = t.oid
                JOIN pg_class c ON d.classid = c.tableoid AND d.objid = c.oid AND relkind NOT IN ('i', 'I')
                JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = d.objsubid
                WHERE t.typnamespace = 'fedb'::regnamespace AND t.typtype = 'd'
                GROUP BY c.oid, relname ORDER BY c.oid) holders ON true
            """;

    record Snapshot(ByteBuffer sealed, List<String> holding, List<String> computing) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Row(byte @Nullable [] sealed, Reach.@Nullable Holder holder, String version) {}

    private record Basis(List<Reach.Holder> holders, String version) {}

    private final ControlConnection control;
    private Basis basis = new Basis(List.of(), "");
    private List<String> computing = List.of();

    CatalogReader(ControlConnection control) {
        this.control = control;
    }

    Snapshot read() {
        List<Row> rows = control.query(CATALOG, CatalogReader::readRow);
        byte[] sealed = rows.isEmpty() ? null : rows.get(0).sealed();
        if (sealed == null) {
            throw ControlConnection.missingRow();
        }
        List<Reach.Holder> holders =
                rows.stream().map(Row::holder).filter(Objects::nonNull).toList();
        Basis now = new Basis(holders, rows.get(0).version());
        if (!now.equals(basis)) {
            computing = Reach.computingOn(holders, control);
            basis = now;
        }
        return new Snapshot(
                ByteBuffer.wrap(sealed),
                holders.stream().map(Reach.Holder::name).toList(),
                computing);
    }

    private static Row readRow(ResultSet row) throws SQLException {
        String table = row.getString(2);
        Reach.Holder holder = table == null ? null : new Reach.Holder(table, names(row, 3), names(row, 4));
        return new Row(row.getBytes(1), holder, row.getString(5));
    }

    private static List<String> names(ResultSet row, int column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }
}
