package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Database;
import io.fedb.sql.Plan;
import io.fedb.sql.Sql;
import io.fedb.sql.Statement;
import io.fedb.sql.bind.Binder;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Longhand;
import io.fedb.sql.bind.Publications;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plans one statement from its text, with no cache. */
public final class StatementPlanner {
    private StatementPlanner() {}

    /** Gives null if the statement can be relayed as it is. */
    public static @Nullable Plan plan(
            Statement statement,
            List<Integer> declaredTypes,
            Catalog catalog,
            Set<String> dependents,
            Database database) {
        Node root = Parser.parse(statement);
        Bindings bindings = Binder.bind(root, catalog, dependents, database);
        Publications.check(root, bindings);
        if (!bindings.involvesSecrets()) {
            if (bindings.guessed()) {
                // A name taken for a function's column may be a confidential one misspelt, beside a secret.
                Shadow.describe(new Shadow(bindings, declaredTypes).write(root), declaredTypes, database);
            }
            return null;
        }
        Statement longhand = Longhand.of(
                root,
                bindings,
                declaredTypes.size(),
                asking -> analyse(asking, declaredTypes, catalog, dependents, database)
                        .parameterTypes());
        if (longhand != null) {
            bindings.refuseRivals(root, "beside TABLE, USING, NATURAL or a join's alias");
            return plan(longhand, declaredTypes, catalog, dependents, database);
        }

        Planning planning = new Planning(root, bindings, declaredTypes, database, true);
        Statement parted = ComputedReturning.part(planning);
        if (parted != null) {
            bindings.refuseRivals(root, "beside a RETURNING that is computed inside WITH");
            return plan(parted, declaredTypes, catalog, dependents, database);
        }
        try {
            return plan(planning);
        } catch (FedbException e) {
            if (!planning.definitions.hasSplitJoin() || !e.sqlState().equals("0A000")) {
                throw e;
            }
            // PostgreSQL can evaluate more than the enclave on columns of both sides, if it streams every pair of rows.
            return plan(new Planning(root, bindings, declaredTypes, database, false));
        }
    }

    private static Plan plan(Planning planning) {
        try {
            return planning.root.is(Form.QUERY) ? QueryPlanner.plan(planning) : WithPlanner.planWrite(planning);
        } catch (Unsupported e) {
            throw planning.bindings.refusal(e.construct(), planning.root);
        }
    }

    /** Plans statements that use each of a table's CHECKs, DEFAULTs and keys, so that any fault in them shows now. */
    public static void validate(Catalog.Table table, Database database) {
        Catalog catalog = new Catalog(0, List.of(table));
        String name = Sql.quoteIdentifier(table.schema(), table.name());
        for (Catalog.Column column : table.columns()) {
            String sql = column.defaultSql();
            if (sql != null) {
                refuseUnless(sql, node -> !node.is(Form.COLUMN), "a DEFAULT", column);
                analyse("SELECT (" + sql + "\n)", catalog, database);
            }
        }
        for (Catalog.Check check : table.checks()) {
            refuseUnless(check.sql(), node -> true, "a CHECK", table.columns().get(0));
            analyse("SELECT FROM " + name + " WHERE (" + check.sql() + "\n)", catalog, database);
        }
        String listed =
                table.columns().stream().map(c -> Sql.quoteIdentifier(c.name())).collect(Collectors.joining(", "));
        String defaults = String.join(", ", Collections.nCopies(table.columns().size(), "DEFAULT"));
        plan(
                Statement.split("INSERT INTO " + name + " (" + listed + ") VALUES (" + defaults + ")")
                        .get(0),
                List.of(),
                catalog,
                Set.of(),
                database);
    }

    private static void refuseUnless(String sql, Predicate<Node> allowed, String place, Catalog.Column column) {
        if (Parser.parseExpression(sql).any(n -> n.is(Form.SUBQUERY) || n.is(Form.PARAMETER) || !allowed.test(n))) {
            throw Bindings.refusalFor(place + " with a subquery, a parameter or another column", column);
        }
    }

    private static void analyse(String sql, Catalog catalog, Database database) {
        analyse(Statement.split(sql).get(0), List.of(), catalog, Set.of(), database);
    }

    private static Database.Description analyse(
            Statement statement,
            List<Integer> declaredTypes,
            Catalog catalog,
            Set<String> dependents,
            Database database) {
        Node root = Parser.parse(statement);
        Bindings bindings = Binder.bind(root, catalog, dependents, database);
        return Shadow.describe(new Shadow(bindings, declaredTypes).write(root), declaredTypes, database);
    }
}
