package io.fedb.sql;

import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.plan.PlanCache;
import io.fedb.sql.plan.StatementPlanner;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans queries and writes on confidential tables, and caches the plans. It is thread-safe. */
public final class Planner {
    private final Catalog catalog;
    private final Set<String> dependents;
    private final PlanCache cache = new PlanCache();

    /** The dependents are the names of views, routines and tables that reach FIDs but are not in the catalog. */
    public Planner(Catalog catalog, Collection<String> dependents) {
        this.catalog = catalog;
        this.dependents = Set.copyOf(dependents);
    }

    /**
     * Gives the statement's plan, or null if it can be relayed as it is. The database is asked only if no plan is
     * cached, and never gets a secret.
     *
     * @param declaredParameterTypes 0 for an untyped parameter; those past the end of the list are untyped too
     * @param nameContext differs between sessions in which a name could mean different tables
     */
    public @Nullable Plan plan(
            Statement statement, List<Integer> declaredParameterTypes, String nameContext, Database database) {
        return cache.get(
                statement,
                declaredParameterTypes,
                nameContext,
                () -> StatementPlanner.plan(statement, declaredParameterTypes, catalog, dependents, database));
    }

    /**
     * Refuses a table whose DEFAULTs, CHECKs or keys the enclave cannot evaluate. The table must already exist in the
     * session's transaction, with its domains and tag columns.
     */
    public static void validate(Catalog.Table table, Database database) {
        if (!table.columns().isEmpty()) {
            StatementPlanner.validate(table, database);
        }
    }
}
