package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Field;
import io.fedb.sql.Database;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Publication;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** CREATE INDEX and ALTER INDEX. An ordinary index orders FIDs and is relayed; a unique one becomes a key of tags. */
final class Indexes {
    private Indexes() {}

    /** Reads from after the word INDEX. */
    static Command create(Cursor in, boolean unique, Mentions mentions) {
        boolean concurrently = in.accept("concurrently");
        boolean ifNotExists = in.accept("if", "not", "exists");
        String name = in.at("on") ? null : in.identifier();
        in.expect("on");
        boolean only = in.accept("only");
        Name table = in.qualifiedName();
        mentions.refuseDependent("CREATE INDEX", table);
        mentions.refuseCalls("CREATE INDEX");
        Rules rules = new Rules(table, Tables.confidentialColumns(mentions.candidates(table)), mentions);
        if (Publication.isNamedIn(in.statement().tokens())) {
            if (unique || concurrently) {
                throw FedbException.unsupported("fedb.public is not supported in an index with UNIQUE or CONCURRENTLY");
            }
            mentions.refuseTagColumns();
            return new PublicIndex(in.statement(), in.position(), rules);
        } else if (rules.confidential().isEmpty()) {
            return Commands.RELAY;
        }
        boolean retagging = mentions.candidates(table).stream()
                .flatMap(entry -> entry.keys().stream())
                .anyMatch(key -> key.awaitsIndex() && key.name().equals(name));
        if (!retagging) {
            mentions.refuseTagColumns();
        }
        IndexDefinition index = IndexDefinition.read(in, unique, name);
        if (!index.needsTags(rules)) {
            // A rotation repeats the catalog's own predicate, and CONCURRENTLY could not follow a query.
            return retagging || in.statement().literals().isEmpty()
                    ? Commands.RELAY
                    : ifSpeltRight(table, index, mentions);
        } else if (concurrently) {
            Refusals.ifAny("a unique index with CONCURRENTLY", index.key().columns(), rules.confidential());
        }
        return new CreateUnique(in.statement(), ifNotExists, only, table, index.key());
    }

    /** A column that the catalog does not know may be a confidential one misspelt, beside a secret. */
    private static Command ifSpeltRight(Name table, IndexDefinition index, Mentions mentions) {
        List<String> read = index.key().columns();
        if (mentions.candidates(table).stream()
                .allMatch(entry -> entry.layout().columns().containsAll(read))) {
            return Commands.RELAY;
        }
        return new ColumnsExist(table, index.key());
    }

    /** It only describes, and needs no query for the path, since CONCURRENTLY could not follow one. */
    record ColumnsExist(Name table, UniqueKey key) implements Command.Check {
        @Override
        public void verify(Database database) {
            Set<String> existing = database.describe("TABLE " + table.sql(), List.of()).fields().stream()
                    .map(Field::label)
                    .collect(Collectors.toSet());
            Stream.concat(key.parts().stream(), Stream.ofNullable(key.predicate()))
                    .flatMap(sql -> Expressions.certainColumns(sql).stream())
                    .map(column -> column.name().last())
                    .forEach(column -> Rules.requireColumn(column, existing.contains(column)));
        }

        @Override
        public boolean risksPath() {
            return false;
        }
    }

    /** Reads from after the word INDEX. */
    static Command alter(Cursor in, Mentions mentions) {
        if (in.at("all")) {
            return Commands.RELAY;
        }
        in.accept("if", "exists");
        Name index = in.qualifiedName();
        // PostgreSQL lets this statement rename a table too.
        mentions.refuse("ALTER INDEX", index);
        if (in.accept("retag")) {
            return Retagging.read(in, index);
        } else if (!in.accept("rename", "to")) {
            return Commands.RELAY;
        }
        String to = in.identifier();
        in.expectEnd();
        String sql = in.statement().text();
        return Tables.withKey(mentions.catalog(), index).isEmpty()
                ? Commands.RELAY
                : (Command.Run) session -> {
                    List<TableEdit> owners = owners(new Tables(session), List.of(index));
                    session.query(sql);
                    for (TableEdit owner : owners) {
                        owner.constraintRenamed(index.last(), to);
                        owner.save();
                    }
                    return "ALTER INDEX";
                };
    }

    /** The confidential tables whose keys the names mean now. */
    static List<TableEdit> owners(Tables tables, List<Name> indexes) {
        Set<Table> owners = new LinkedHashSet<>();
        for (Name index : indexes) {
            String schema = tables.schemaOf(index);
            if (schema != null) {
                owners.addAll(Tables.withKey(tables.catalog(), Name.of(schema, index.last())));
            }
        }
        return owners.stream()
                .map(table -> new TableEdit(tables, table.schema(), table.name()))
                .toList();
    }

    private record CreateUnique(Statement statement, boolean ifNotExists, boolean only, Name table, UniqueKey key)
            implements Command.Run {
        @Override
        public String run(DdlSession session) {
            Tables tables = new Tables(session);
            String schema = tables.schemaOf(table);
            // A false answer must not get PostgreSQL the literals that were meant for another table of that name.
            Table entry = !statement.literals().isEmpty()
                    ? tables.entryOf(table)
                    : schema == null ? null : tables.catalog().table(schema, table.last());
            String name = key.name();
            if (entry == null || key.columns().stream().allMatch(column -> entry.column(column) == null)) {
                session.query(statement.text());
            } else if (name != null && tables.exists(entry.schema(), name)) {
                // PostgreSQL gives its own notice or error.
                session.query("CREATE INDEX " + (ifNotExists ? "IF NOT EXISTS " : "") + quoteIdentifier(name) + " ON "
                        + table.sql() + " ("
                        + quoteIdentifier(entry.columns().get(0).name()) + ")");
            } else {
                TableEdit edit = new TableEdit(tables, entry.schema(), entry.name());
                if (only) {
                    edit.partitions().refuseOnly();
                }
                new Keys(edit).add(key);
                edit.validateAndSave();
            }
            return "CREATE INDEX";
        }

        @Override
        public String toString() {
            return "CREATE UNIQUE INDEX ON " + table;
        }
    }
}
