package io.fedb.sql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.plan.PlanCache;
import io.fedb.sql.plan.StatementPlanner;
import io.fedb.sql.view.Expansion;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plans queries and writes on confidential tables, and caches the plans. It is thread-safe. */
public final class Planner {
    private static final long EXPANDED_CHARACTERS = 8_000_000;

    private final Catalog catalog;
    private final Set<String> dependents;
    private final PlanCache cache = new PlanCache();
    private final Set<String> viewNames;
    private final Cache<List<String>, Optional<Expansion>> expansions = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(EXPANDED_CHARACTERS)
            .<List<String>, Optional<Expansion>>weigher((key, expansion) -> 1000
                    + key.get(1).length()
                    + expansion.map(Expansion::length).orElse(0))
            .build();

    /**
     * A plan, and what it takes to run it.
     *
     * @param statement the one whose literals the plan reads: the application's, with its views expanded
     * @param preconditions SQL without secrets, to run before each execution
     */
    public record Prepared(Statement statement, Plan plan, List<String> preconditions) {}

    /** The dependents are the names of views, routines and tables that reach FIDs but are not in the catalog. */
    public Planner(Catalog catalog, Collection<String> dependents) {
        this.catalog = catalog;
        this.dependents = Set.copyOf(dependents);
        this.viewNames = catalog.views().stream().map(Catalog.View::name).collect(Collectors.toSet());
    }

    /** Like {@link #plan}, for a statement that may use views. */
    public @Nullable Prepared prepare(
            Statement statement, List<Integer> declaredParameterTypes, String nameContext, Database database) {
        Expansion expansion = expansion(statement, nameContext, database);
        if (expansion == null) {
            Plan plan = plan(statement, declaredParameterTypes, nameContext, database);
            return plan == null ? null : new Prepared(statement, plan, plan.preconditions());
        }
        Statement expanded = expansion.applyTo(statement);
        // Views that expand alike still describe their columns differently.
        Plan plan = cache.get(expanded, declaredParameterTypes, nameContext + expansion.preconditions(), () -> {
            Plan made = planAnew(expanded, declaredParameterTypes, database);
            return made == null ? null : expansion.described(made);
        });
        if (plan == null) {
            throw FedbException.unsupported("a view here no longer reads confidential columns: replace it");
        }
        return new Prepared(expanded, plan, plan.preconditions());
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
                () -> planAnew(statement, declaredParameterTypes, database));
    }

    private @Nullable Plan planAnew(Statement statement, List<Integer> declaredParameterTypes, Database database) {
        Plan plan = StatementPlanner.plan(statement, declaredParameterTypes, catalog, dependents, database);
        if (plan != null) {
            RowSecurity.check(statement, plan, database);
        }
        return plan;
    }

    private @Nullable Expansion expansion(Statement statement, String nameContext, Database database) {
        if (viewNames.isEmpty()
                || statement.tokens().stream()
                        .noneMatch(token -> token.isIdentifier() && viewNames.contains(token.value()))) {
            return null;
        }
        List<String> key = List.of(nameContext, PlanCache.tokens(statement));
        Optional<Expansion> known = expansions.getIfPresent(key);
        if (known != null) {
            return known.orElse(null);
        }
        Expansion made = Expansion.of(statement, catalog, dependents, database);
        expansions.put(key, Optional.ofNullable(made));
        return made;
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
