package io.fedb.sql;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans queries and writes on confidential tables, and caches the plans. It is thread-safe. */
public final class Planner {
    /** The resource, beside this class, with the SQL functions that plans call. It needs schema {@code fedb}. */
    public static final String FUNCTIONS = "planner.sql";

    public Planner(Catalog catalog, Collection<String> dependents) {}

    /** Gives null if the statement can be relayed as it is. */
    public @Nullable Plan plan(
            Statement statement, List<Integer> declaredParameterTypes, String nameContext, Database database) {
        throw FedbException.unsupported("statements on confidential tables are not supported");
    }

    public void clear() {}

    /**
     * Refuses a table whose DEFAULTs, CHECKs or keys the enclave cannot evaluate. The table must already exist in the
     * session's transaction, with its domains and tag columns.
     */
    public static void validate(Catalog.Table table, Database database) {}
}
