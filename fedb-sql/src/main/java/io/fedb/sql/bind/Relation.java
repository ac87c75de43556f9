package io.fedb.sql.bind;

import io.fedb.sql.catalog.Catalog;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table or view as PostgreSQL describes it, with what the sealed catalog says of it.
 *
 * @param ordinary whether it is a plain table without children, so that a ctid names one row
 * @param shape a digest of its columns, as {@code fedb.shape} gives it
 * @param columns in order, system and tag columns included
 * @param uniqueKeys the columns of each unique index that holds for all rows at all times
 */
public record Relation(
        int oid,
        String schema,
        String name,
        boolean ordinary,
        String shape,
        List<Column> columns,
        List<Set<String>> uniqueKeys,
        Catalog.@Nullable Table confidential,
        long catalogVersion) {

    /**
     * One column.
     *
     * @param defaultSql PostgreSQL's own DEFAULT
     * @param generated whether it is an identity or a generated column
     * @param tag whether it holds a unique key's tags, and is hidden from applications
     */
    public record Column(
            String name,
            int number,
            int typeOid,
            int typeModifier,
            int collationOid,
            boolean leadsIndex,
            @Nullable String defaultSql,
            boolean generated,
            boolean tag,
            Catalog.@Nullable Column secret) {

        /** Whether {@code *} includes it. */
        public boolean visible() {
            return number > 0 && !tag;
        }
    }

    public List<Catalog.Key> keys() {
        return confidential == null ? List.of() : confidential.keys();
    }

    public List<Catalog.Check> checks() {
        return confidential == null ? List.of() : confidential.checks();
    }
}
