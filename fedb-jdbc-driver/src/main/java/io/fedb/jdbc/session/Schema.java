package io.fedb.jdbc.session;

import io.fedb.sql.Planner;
import io.fedb.sql.Screen;
import io.fedb.sql.bind.Namesakes;
import io.fedb.sql.catalog.Catalog;
import java.util.List;
import java.util.stream.Stream;

/**
 * A catalog and the plans made under it. A prepared statement is looked at again whenever it meets another one.
 *
 * @param dependents names that reach FIDs in ways that the catalog does not cover
 */
record Schema(Catalog catalog, List<String> dependents, Screen screen, Planner planner, Namesakes namesakes) {
    Schema(Catalog catalog, List<String> dependents) {
        this(
                catalog,
                dependents,
                new Screen(catalog, dependents),
                new Planner(catalog, dependents),
                new Namesakes(catalog));
    }

    /** The schema under a catalog that is not committed. A table that it has dropped may yet come back, so stays watched. */
    Schema changedTo(Catalog own) {
        List<String> watched = Stream.concat(
                        dependents.stream(),
                        Stream.concat(
                                catalog.tables().stream().map(Catalog.Table::name),
                                catalog.views().stream().map(Catalog.View::name)))
                .toList();
        return new Schema(own, dependents, new Screen(own, watched), new Planner(own, dependents), new Namesakes(own));
    }
}
