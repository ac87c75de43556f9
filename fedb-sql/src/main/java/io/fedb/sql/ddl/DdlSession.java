package io.fedb.sql.ddl;

import io.fedb.sql.Database;
import io.fedb.sql.catalog.Catalog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a command needs of the driver. All of it happens in the application's transaction. */
public interface DdlSession extends Database {
    /** Takes the catalog's transaction lock and gives the newest catalog, this transaction's changes included. */
    Catalog lockCatalog();

    /** Stores the successor of the catalog that was last locked or stored. Its version is one higher. */
    void storeCatalog(Catalog next);

    /** Runs a statement through the planner, under the stored catalog, and gives any rows as text. It may hold secrets. */
    List<List<@Nullable String>> execute(String sql);
}
