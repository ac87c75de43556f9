package io.fedb.sql.bind;

import io.fedb.sql.catalog.Catalog;
import java.util.List;

/** The names of a table's or a view's columns, as the catalog has them. They are empty for any other relation. */
record Sealed(List<String> columns, List<String> copied, List<String> confidential) {
    static Sealed of(Catalog catalog, String schema, String name) {
        Catalog.Table table = catalog.table(schema, name);
        if (table != null) {
            return new Sealed(
                    table.layout().columns(),
                    table.layout().copied(),
                    table.columns().stream().map(Catalog.Column::name).toList());
        }
        Catalog.View view = catalog.view(schema, name);
        return view == null
                ? new Sealed(List.of(), List.of(), List.of())
                : new Sealed(view.columns(), view.columns(), view.confidential());
    }

    /** Whether PostgreSQL's list has each confidential column where the catalog's has. */
    boolean keepsPlaces(List<String> own, List<String> given) {
        return confidential.stream()
                .allMatch(column -> own.contains(column) && own.indexOf(column) == given.indexOf(column));
    }
}
