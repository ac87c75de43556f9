package io.fedb.sql.bind;

import io.fedb.protocol.FedbException;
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
 * @param indexes the key columns of each index in order, with an empty name for an expression
 */
public record Relation(
        int oid,
        String schema,
        String name,
        boolean ordinary,
        String shape,
        List<Column> columns,
        List<Set<String>> uniqueKeys,
        List<List<String>> indexes,
        Catalog.@Nullable Table confidential,
        Catalog.@Nullable View view,
        Order order,
        long catalogVersion) {

    /** How PostgreSQL's order of the columns stands to the catalog's. */
    public enum Order {
        /** Each confidential column is in its place, and no column that the catalog has is missing. */
        SEALED,
        /** Each confidential column is in its place. */
        ENOUGH,
        /** PostgreSQL could give a confidential column's place to a plain one. */
        DOUBTFUL
    }

    /**
     * One column.
     *
     * @param defaultSql PostgreSQL's own DEFAULT
     * @param generated whether it is an identity or a generated column
     * @param tag whether it holds a unique key's tags or an OPTIONAL column's public values, and is hidden from applications
     * @param sealed whether the catalog has its name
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
            boolean sealed,
            Catalog.@Nullable Column secret) {

        /** The hidden column that has its public values, if it is OPTIONAL. */
        public @Nullable String companion() {
            return secret == null ? null : secret.companion();
        }

        /** Whether {@code *} includes it. */
        public boolean visible() {
            return number > 0 && !tag;
        }
    }

    /** Refuses a construct that finds columns by position, unless the catalog vouches for their order. */
    public void requireOrder(String construct) {
        if (order == Order.DOUBTFUL) {
            throw outOfOrder(construct);
        }
    }

    FedbException outOfOrder(String construct) {
        return FedbException.unsupported(construct + " is not supported on \"" + name
                + "\", whose columns are not in the order that FEDB's catalog has for that name: give the schema and"
                + " list the columns, or accept a change made without FEDB by repeating ALTER TABLE ... ALTER ... SET"
                + " CONFIDENTIAL on a confidential column");
    }

    public List<Catalog.Key> keys() {
        return confidential == null ? List.of() : confidential.keys();
    }

    public List<Catalog.Check> checks() {
        return confidential == null ? List.of() : confidential.checks();
    }
}
