package io.fedb.sql.plan;

import io.fedb.sql.catalog.Catalog;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The collation that an expression has.
 *
 * @param collation null for the database's own
 * @param explicit whether COLLATE chose it
 */
record Collating(Catalog.@Nullable Collation collation, boolean explicit) {
    static final Collating DEFAULT = new Collating(null, false);

    private static final Catalog.Collation CONFLICT =
            new Catalog.Collation("a mix of collations", Catalog.Order.UNKNOWN, Catalog.CaseRule.UNKNOWN);

    static Collating of(Catalog.Column column) {
        return column.type().isText() ? new Collating(column.collation(), false) : DEFAULT;
    }

    /** Derives a collation as PostgreSQL does: an explicit one wins, and then one that is not the database's. */
    Collating and(Collating other, Supplier<Catalog.Collation> database) {
        if (explicit != other.explicit) {
            return explicit ? this : other;
        } else if (other.collation == null || equals(other)) {
            return this;
        } else if (collation == null || collation.equals(database.get())) {
            return other;
        }
        return other.collation.equals(database.get()) ? this : new Collating(CONFLICT, explicit);
    }
}
