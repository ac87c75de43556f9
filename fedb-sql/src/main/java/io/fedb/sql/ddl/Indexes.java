package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Token;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE INDEX and ALTER INDEX. An ordinary index orders FIDs and is relayed; a unique one becomes a key of tags. */
final class Indexes {
    private Indexes() {}

    /** Reads from after the word INDEX. */
    static Command create(Cursor in, boolean unique, Mentions mentions) {
        boolean concurrently = in.accept("concurrently");
        in.accept("if", "not", "exists");
        String name = in.at("on") ? null : in.identifier();
        in.expect("on");
        in.accept("only");
        Name table = in.qualifiedName();
        mentions.refuseDependent("CREATE INDEX", table);
        mentions.refuseCalls("CREATE INDEX");
        Rules rules = new Rules(table, Tables.confidentialColumns(mentions.candidates(table)), mentions);
        if (rules.confidential().isEmpty()) {
            return Commands.RELAY;
        }
        mentions.refuseTagColumns();
        String method = in.accept("using") ? in.identifier() : "btree";
        in.expect("(");
        List<Optional<String>> elements = in.list(() -> element(in, rules));
        in.expect(")");
        List<String> columns = elements.stream().flatMap(Optional::stream).toList();
        if (!method.equals("btree")) {
            Refusals.ifAny("index method " + method, columns, rules.confidential());
        }

        // What a unique index on confidential columns cannot have.
        List<String> extras = new ArrayList<>();
        addIf(concurrently, "CONCURRENTLY", extras);
        addIf(columns.size() < elements.size(), "an expression, collation or operator class", extras);
        if (in.accept("include")) {
            in.identifierList();
            extras.add("INCLUDE");
        }
        in.accept("nulls", "distinct");
        addIf(in.accept("nulls", "not", "distinct"), "NULLS NOT DISTINCT", extras);
        int optionsStart = in.position();
        if (in.accept("with")) {
            in.skip();
        }
        if (in.accept("tablespace")) {
            in.identifier();
        }
        String options = in.textFrom(optionsStart);
        if (in.accept("where")) {
            refuseExpression("an index predicate", in.expression(), rules);
            extras.add("WHERE");
        }
        in.expectEnd();
        if (!unique || columns.stream().noneMatch(rules.confidential()::contains)) {
            return Commands.RELAY;
        }
        for (String extra : extras) {
            Refusals.ifAny("a unique index with " + extra, columns, rules.confidential());
        }
        return new CreateUnique(in.statement(), name, table, columns, options);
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
        if (!in.accept("rename", "to")) {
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

    /** Gives the column, if the element is one with nothing but an ordering. */
    private static Optional<String> element(Cursor in, Rules rules) {
        boolean named = in.atIdentifier() && !in.peek(1).is("(") && !in.peek(1).is(".");
        String column = named ? in.identifier() : null;
        if (column == null) {
            refuseExpression("an index expression", in.restrictedExpression(), rules);
        }
        boolean bare = true;
        while (!in.at(",") && !in.at(")")) {
            if (!in.accept("asc")
                    && !in.accept("desc")
                    && !in.accept("nulls", "first")
                    && !in.accept("nulls", "last")) {
                if (in.peek().kind() != Token.Kind.WORD && !in.atIdentifier() && !in.at(".") && !in.at("(")) {
                    throw in.syntaxError();
                }
                bare = false;
                in.skip();
            }
        }
        if (column != null && !bare) {
            Refusals.ifAny("an index's collation or operator class", List.of(column), rules.confidential());
        }
        return bare ? Optional.ofNullable(column) : Optional.empty();
    }

    private static void refuseExpression(String construct, Node expression, Rules rules) {
        List<String> read = Expressions.columns(expression);
        Refusals.ifAny(construct, read, rules.confidential());
        rules.refuseWholeRow(read, column -> false);
    }

    private static void addIf(boolean present, String construct, List<String> constructs) {
        if (present) {
            constructs.add(construct);
        }
    }

    private record CreateUnique(
            Statement statement, @Nullable String name, Name table, List<String> columns, String options)
            implements Command.Run {
        @Override
        public String run(DdlSession session) {
            Tables tables = new Tables(session);
            String schema = tables.schemaOf(table);
            Table entry = schema == null ? null : tables.catalog().table(schema, table.last());
            boolean plain = entry == null || columns.stream().allMatch(column -> entry.column(column) == null);
            if (entry == null || plain || (name != null && tables.exists(entry.schema(), name))) {
                // It holds only names. If the index exists, PostgreSQL gives its own notice or error.
                session.query(statement.text());
            } else {
                TableEdit edit = new TableEdit(tables, entry.schema(), entry.name());
                String index = name == null ? edit.names().index(columns) : name;
                String tag = edit.addKey(index, columns);
                session.query("CREATE UNIQUE INDEX " + quoteIdentifier(index) + " ON " + edit.sql() + " (" + tag + ") "
                        + options);
                edit.validateAndSave();
            }
            return "CREATE INDEX";
        }
    }
}
