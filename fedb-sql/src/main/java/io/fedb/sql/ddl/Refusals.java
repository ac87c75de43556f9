package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog.Table;
import java.util.Collection;
import java.util.Set;

/** Messages that name a construct and what it was used on. */
final class Refusals {
    private Refusals() {}

    static FedbException onColumn(String construct, String column) {
        return FedbException.unsupported(
                construct + " is not supported with confidential column " + quoteIdentifier(column));
    }

    static FedbException onTable(String construct, Table table) {
        return FedbException.unsupported(construct + " is not supported with table " + quoteIdentifier(table.name())
                + ", which has confidential column "
                + quoteIdentifier(table.columns().get(0).name()));
    }

    /** Refuses the construct if any of the columns that it uses is confidential. */
    static void ifAny(String construct, Collection<String> used, Set<String> confidential) {
        for (String column : used) {
            if (confidential.contains(column)) {
                throw onColumn(construct, column);
            }
        }
    }
}
