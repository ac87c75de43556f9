package io.fedb.jdbc.session;

import io.fedb.jdbc.session.Statements.Planned;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Frontend;
import io.fedb.sql.bind.SearchPath;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.ddl.Command;
import io.fedb.sql.ddl.DdlSession;
import io.fedb.sql.ddl.Layouts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs DDL on confidential tables, in the application's session and transaction. */
final class DdlRunner implements DdlSession {
    private final SessionCatalog catalog;
    private final SideQueries database;
    private final Statements statements;

    DdlRunner(SessionCatalog catalog, SideQueries database, Statements statements) {
        this.catalog = catalog;
        this.database = database;
        this.statements = statements;
    }

    /** Completes a catalog of format 1, before pgjdbc has the connection. If it cannot, a later connection will. */
    void sealLayouts(Wire wire) {
        if (Layouts.areSealed(catalog.schema().catalog())) {
            return;
        }
        try {
            run(Layouts::seal);
        } catch (FedbException e) {
            // Until then no value finds its column by position.
            wire.conversation().fail(e);
        }
        wire.conversation().sync();
        wire.awaitReplies();
        wire.toPgjdbc().clear();
    }

    /** Returns the command tag. */
    String run(Command.Run command) {
        String tag = command.run(this);
        catalog.refuseReach();
        return tag;
    }

    @Override
    public List<List<@Nullable String>> query(String sql, String... parameters) {
        return database.query(sql, parameters);
    }

    @Override
    public Description describe(String sql, List<Integer> parameterTypes) {
        return database.describe(sql, parameterTypes);
    }

    @Override
    public SearchPath searchPath() {
        return database.searchPath();
    }

    @Override
    public Catalog lockCatalog() {
        return catalog.lock();
    }

    @Override
    public void storeCatalog(Catalog next) {
        catalog.store(next);
    }

    @Override
    public List<List<@Nullable String>> execute(String sql) {
        catalog.noteSchemaChange();
        if (!(statements.decide(sql, List.of()).action() instanceof Planned planned)) {
            throw new IllegalStateException("DDL's own statements may hold secrets, and are never relayed");
        }
        List<List<@Nullable String>> rows = new ArrayList<>();
        statements.bind(planned, Frontend.Bind.NOTHING).executeInto(message -> {
            if (message.type() == Backend.DATA_ROW) {
                rows.add(Backend.readTexts(message));
            }
        });
        database.await();
        return rows;
    }
}
