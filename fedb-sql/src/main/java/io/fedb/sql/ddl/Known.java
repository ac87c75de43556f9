package io.fedb.sql.ddl;

import io.fedb.sql.Database;
import io.fedb.sql.bind.Binder;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.View;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a command is read against.
 *
 * @param dependents the names of views, routines and tables that reach FIDs but are not in the catalog
 */
record Known(Catalog catalog, Set<String> dependents) {
    /** Whether the name could mean one of the catalog's tables or views, under any search path. */
    boolean has(Name name) {
        return !Tables.candidates(catalog.tables(), name).isEmpty()
                || views(name).findAny().isPresent();
    }

    boolean isReadBy(Node query) {
        return query.any(part -> part.is(Form.TABLE) && has(part.name()));
    }

    boolean isStandIn(Name name) {
        return views(name).anyMatch(view -> !view.isPlain());
    }

    Bindings bind(Node query, Database database) {
        return Binder.bind(query, catalog, dependents, database);
    }

    Stream<View> views(Name name) {
        return catalog.views().stream()
                .filter(view -> view.name().equals(name.last())
                        && (name.qualifier() == null || view.schema().equals(name.qualifier())));
    }
}
