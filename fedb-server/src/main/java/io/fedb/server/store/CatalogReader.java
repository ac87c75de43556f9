package io.fedb.server.store;

import java.nio.ByteBuffer;
import java.util.List;

/** Reads the committed catalog, and the names of what holds or computes on FIDs. */
final class CatalogReader {
    /** One statement, so that all is of one moment. The third column changes with all that fedb.computing reads. */
    private static final String CATALOG = """
            SELECT sealed, ARRAY(SELECT name::text FROM fedb.holding() ORDER BY 1),
                (SELECT count(*) || ':' || coalesce(sum(xmin::text::bigint), 0) FROM (
                    SELECT xmin FROM pg_proc WHERE oid >= 16384 UNION ALL SELECT xmin FROM pg_rewrite
                    UNION ALL SELECT xmin FROM pg_trigger UNION ALL SELECT xmin FROM pg_policy
                    UNION ALL SELECT xmin FROM pg_attrdef UNION ALL SELECT xmin FROM pg_constraint
                    UNION ALL SELECT xmin FROM pg_inherits UNION ALL SELECT xmin FROM fedb.partition_type
                    UNION ALL SELECT xmin FROM pg_class WHERE oid >= 16384 AND relpersistence <> 't') changes),
                key_ring
            FROM fedb.catalog
            """;

    record Snapshot(ByteBuffer sealed, ByteBuffer keyRing, List<String> holding, List<String> computing) {}

    private record Row(ByteBuffer sealed, List<String> holding, String version, ByteBuffer keyRing) {}

    private final ControlConnection control;
    private String version = "";
    private List<String> computing = List.of();

    CatalogReader(ControlConnection control) {
        this.control = control;
    }

    Snapshot read() {
        Row row = control.one(
                CATALOG,
                result -> new Row(
                        ByteBuffer.wrap(result.getBytes(1)),
                        List.of((String[]) result.getArray(2).getArray()),
                        result.getString(3),
                        ByteBuffer.wrap(result.getBytes(4))));
        if (!row.version().equals(version)) {
            computing = control.query("SELECT * FROM fedb.computing()", result -> result.getString(1));
            version = row.version();
        }
        return new Snapshot(row.sealed(), row.keyRing(), row.holding(), computing);
    }
}
