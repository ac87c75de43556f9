package io.fedb.sql.ddl;

import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** DROP. It holds only names, so PostgreSQL always gets it as it is; the catalog then follows. */
final class Drops {
    private Drops() {}

    /** Reads from after the word DROP. */
    static Command read(Cursor in, Mentions mentions) {
        String sql = in.statement().text();
        if (in.accept("table")) {
            List<Name> names = names(in);
            if (names.stream().anyMatch(name -> !mentions.candidates(name).isEmpty())) {
                return (Command.Run) session -> dropTables(sql, names, new Tables(session));
            }
        } else if (in.accept("index")) {
            boolean concurrently = in.accept("concurrently");
            List<Name> names = names(in);
            if (concurrently) {
                names.forEach(name -> mentions.refuseKey("DROP INDEX CONCURRENTLY", name));
            } else if (names.stream()
                    .anyMatch(name -> !Tables.withKey(mentions.catalog(), name).isEmpty())) {
                return (Command.Run) session -> dropIndexes(sql, names, new Tables(session));
            }
        } else if (in.accept("schema")) {
            return Schemas.drop(sql, names(in).stream().map(Name::last).toList(), mentions.catalog());
        }
        return Commands.RELAY;
    }

    private static List<Name> names(Cursor in) {
        in.accept("if", "exists");
        List<Name> names = in.list(in::qualifiedName);
        in.acceptAny(Set.of("cascade", "restrict"));
        in.expectEnd();
        return names;
    }

    private static String dropTables(String sql, List<Name> names, Tables tables) {
        List<Table> gone = new ArrayList<>();
        for (Name name : names) {
            List<Table> candidates = Tables.candidates(tables.catalog().tables(), name);
            if (!candidates.isEmpty()) {
                List<String> schemas = schemasMeant(name, tables);
                candidates.stream()
                        .filter(table -> schemas.contains(table.schema()))
                        .forEach(gone::add);
            }
        }
        tables.session().query(sql);
        tables.forget(gone);
        return "DROP TABLE";
    }

    /** A name that PostgreSQL cannot find clears the entries that tables dropped past FEDB left on the search path. */
    private static List<String> schemasMeant(Name name, Tables tables) {
        String schema = name.qualifier() == null ? tables.schemaOf(name) : name.qualifier();
        return schema == null
                ? tables.strings("SELECT pg_catalog.unnest(pg_catalog.current_schemas(false))")
                : List.of(schema);
    }

    private static String dropIndexes(String sql, List<Name> names, Tables tables) {
        List<TableEdit> owners = Indexes.owners(tables, names);
        tables.session().query(sql);
        for (TableEdit owner : owners) {
            owner.dropUnenforcedKeys();
            owner.save();
        }
        return "DROP INDEX";
    }
}
