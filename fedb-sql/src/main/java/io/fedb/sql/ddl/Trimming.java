package io.fedb.sql.ddl;

import io.fedb.sql.Database;
import java.util.List;

/** A statement that gives a new index of the same name something that the old one had, and its definition lacks. */
record Trimming(String index, String statement) {
    private static final String OF_INDEXES = """
            SELECT relname,
                pg_catalog.format(form, indexrelid::pg_catalog.regclass, indrelid::pg_catalog.regclass, relname, argument)
            FROM pg_catalog.pg_index JOIN pg_catalog.pg_class c ON c.oid = indexrelid, LATERAL (
                SELECT 'COMMENT ON INDEX %s IS %4$L', pg_catalog.obj_description(indexrelid, 'pg_class')
                UNION ALL SELECT 'COMMENT ON CONSTRAINT %3$I ON %2$s IS %4$L', pg_catalog.obj_description(oid, 'pg_constraint')
                FROM pg_catalog.pg_constraint WHERE conindid = indexrelid AND conrelid = indrelid
                UNION ALL SELECT 'ALTER TABLE %2$s REPLICA IDENTITY USING INDEX %3$I', '' WHERE indisreplident
                UNION ALL SELECT 'ALTER TABLE %2$s CLUSTER ON %3$I', '' WHERE indisclustered
                UNION ALL SELECT 'ALTER INDEX %s SET (%4$s)', pg_catalog.array_to_string(reloptions, ', ') WHERE relkind = 'i'
                UNION ALL SELECT 'ALTER INDEX %s SET TABLESPACE %4$I', spcname FROM pg_catalog.pg_tablespace WHERE oid = reltablespace
            ) trimming (form, argument)
            WHERE argument IS NOT NULL AND\s""";

    /** Those of its partitions too. */
    static List<Trimming> ofIndex(Database database, String index) {
        return read(database, "indexrelid IN (SELECT t.oid FROM " + ExistingRows.TREE + ")", index);
    }

    static List<Trimming> ofUniqueIndexes(Database database, String table) {
        return read(database, "indisunique AND indrelid = pg_catalog.to_regclass($1)", table);
    }

    boolean setsReplicaIdentity() {
        return statement.startsWith("ALTER TABLE") && statement.contains(" REPLICA IDENTITY USING INDEX ");
    }

    private static List<Trimming> read(Database database, String condition, String relation) {
        return database.query(OF_INDEXES + condition, relation).stream()
                .map(row -> new Trimming(String.valueOf(row.get(0)), String.valueOf(row.get(1))))
                .toList();
    }
}
