package io.fedb.sql.bind;

import io.fedb.sql.Database;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Resolves a statement's names as PostgreSQL would. It refuses the constructs that would have PostgreSQL use FIDs
 * without naming their column, such as whole rows.
 */
public final class Binder {
    final Bindings bindings = new Bindings();
    final Relations relations;
    final ExpressionBinder expressions = new ExpressionBinder(this);
    final QueryBinder queries = new QueryBinder(this);
    final FromBinder from = new FromBinder(this);
    final WriteBinder writes = new WriteBinder(this);

    private Binder(Relations relations) {
        this.relations = relations;
    }

    /** Sends PostgreSQL the names of the statement's tables, and nothing else. */
    public static Bindings bind(Node root, Catalog catalog, Set<String> dependents, Database database) {
        Set<Name> names = new LinkedHashSet<>();
        root.walk(node -> {
            if (node.is(Form.TABLE)) {
                names.add(node.name());
            }
        });
        Binder binder = new Binder(new Relations(names, catalog, dependents, database));
        binder.bindings.result = binder.statement(root, new Scope(null));
        binder.bindings.hearsay.conclude(root);
        binder.bindings.newNames = CommonNames.of(root, binder.bindings);
        return binder.bindings;
    }

    Range statement(Node node, Scope outer) {
        return node.form().isWrite() ? writes.bind(node, outer) : queries.bind(node, outer);
    }

    /** Refuses a construct that would use all the values of a range, if any is confidential. */
    static void refuseSecrets(Range range, String construct) {
        Attribute secret = range.secret();
        if (secret != null) {
            throw Bindings.refusalFor(construct, secret.secret());
        }
    }
}
