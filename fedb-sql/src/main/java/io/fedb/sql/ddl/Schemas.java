package io.fedb.sql.ddl;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.syntax.Cursor;
import java.util.List;

/** Statements on schemas, which move or drop confidential tables without naming them. */
final class Schemas {
    private static final String OWN = "fedb";

    private Schemas() {}

    /** Reads from after the word SCHEMA. */
    static Command create(Cursor in, Mentions mentions) {
        if (in.statement().tokens().stream().skip(1).anyMatch(token -> token.is("create"))) {
            mentions.refuseKeywordAfterType("CREATE SCHEMA");
            mentions.refuseAnywhere("CREATE SCHEMA");
        }
        return Commands.RELAY;
    }

    /** Reads from after the word SCHEMA. */
    static Command alter(Cursor in, Catalog catalog) {
        String from = in.identifier();
        if (!in.accept("rename", "to")) {
            return Commands.RELAY;
        }
        String to = in.identifier();
        in.expectEnd();
        String sql = in.statement().text();
        if (!concernsCatalog(List.of(from, to), catalog)) {
            return Commands.RELAY;
        }
        return (Command.Run) session -> {
            Tables tables = new Tables(session);
            session.query(sql);
            // No schema had the new name, so entries under it were stale.
            tables.forget(within(List.of(to), tables.catalog()));
            tables.move(name -> name.schema().equals(from) ? new Catalog.TableName(to, name.name()) : name);
            return "ALTER SCHEMA";
        };
    }

    static Command drop(String sql, List<String> schemas, Catalog catalog) {
        if (!concernsCatalog(schemas, catalog)) {
            return Commands.RELAY;
        }
        return (Command.Run) session -> {
            Tables tables = new Tables(session);
            session.query(sql);
            tables.forget(within(schemas, tables.catalog()));
            return "DROP SCHEMA";
        };
    }

    private static boolean concernsCatalog(List<String> schemas, Catalog catalog) {
        if (schemas.contains(OWN)) {
            throw FedbException.unsupported(
                    "schema fedb holds every confidential value, and cannot be dropped or renamed through FEDB");
        }
        return !within(schemas, catalog).isEmpty();
    }

    private static List<Table> within(List<String> schemas, Catalog catalog) {
        return catalog.tables().stream()
                .filter(table -> schemas.contains(table.schema()))
                .toList();
    }
}
