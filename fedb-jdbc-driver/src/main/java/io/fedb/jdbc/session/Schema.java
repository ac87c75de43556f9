package io.fedb.jdbc.session;

import io.fedb.sql.Planner;
import io.fedb.sql.Screen;
import io.fedb.sql.catalog.Catalog;
import java.util.List;

/**
 * A catalog and the plans made under it. A prepared statement is looked at again whenever it meets another one.
 *
 * @param dependents names that reach FIDs but that the catalog does not have
 */
record Schema(Catalog catalog, List<String> dependents, Screen screen, Planner planner) {
    Schema(Catalog catalog, List<String> dependents) {
        this(catalog, dependents, new Screen(catalog, dependents), new Planner(catalog, dependents));
    }
}
