package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;
import static java.util.stream.Collectors.toSet;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Binder;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.bind.Relations;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.View;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Token;
import io.fedb.sql.view.Definition;
import io.fedb.sql.view.Views;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a DROP or a rename, and has the catalog's views follow what PostgreSQL did to their stand-ins and to the tables
 * under them. PostgreSQL is believed only about changes that the statement's own words could bring about.
 */
record ViewUpkeep(Statement statement, Command command) implements Command.Run {
    private static final Set<String> RELATIONS = Commands.words("table view materialized foreign schema");
    private static final Set<String> OBJECTS = Commands.words("function routine aggregate type domain collation");

    private static final String NAMES = """
            SELECT c.oid, n.nspname, c.relname, a.attnum, a.attname
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            LEFT JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0
            WHERE c.oid = ANY ($1::pg_catalog.text::pg_catalog.oid[])""";

    private record Bound(View view, Node query, Bindings bindings, Relation self) {}

    /** Gives the command itself unless it may drop or rename something that a view is or uses. */
    static Command around(Statement statement, Command command, Catalog catalog) {
        List<Token> tokens = statement.tokens();
        boolean concerns = !catalog.views().isEmpty()
                && tokens.size() > 2
                && (tokens.get(0).is("drop") || tokens.get(0).is("alter"))
                && Stream.concat(RELATIONS.stream(), OBJECTS.stream()).anyMatch(tokens.get(1)::is)
                && (tokens.get(1).is("view") || cascades(tokens) || renames(tokens));
        return concerns ? new ViewUpkeep(statement, command) : command;
    }

    @Override
    public String run(DdlSession session) {
        List<Token> tokens = statement.tokens();
        boolean renames = renames(tokens);
        Set<String> words = words(tokens);
        List<Bound> bound = renames ? bind(new Tables(session), words) : List.of();
        List<Catalog.Table> before =
                renames ? List.of() : new Tables(session).catalog().tables();
        String tag = (tokens.get(0).value() + " " + tokens.get(1).value()).toUpperCase(Locale.ROOT);
        if (command instanceof Command.Run run) {
            tag = run.run(session);
        } else {
            session.query(statement.text());
        }
        Tables tables = new Tables(session);
        List<View> views = new ArrayList<>(tables.catalog().views());
        if (renames) {
            Renames names = new Renames(bound, words, tokens, tables);
            bound.forEach(old -> Collections.replaceAll(views, old.view(), names.apply(old)));
        } else {
            views.removeAll(dropped(before, tables));
        }
        if (!views.equals(tables.catalog().views())) {
            List<View> changed = new ArrayList<>(views);
            changed.removeAll(tables.catalog().views());
            tables.store(tables.catalog().tables(), views);
            changed.forEach(view -> requireBindable(view, tables));
        }
        if (renames) {
            bound.stream().map(Bound::view).filter(views::contains).forEach(view -> requireBindable(view, tables));
        }
        return tag;
    }

    @Override
    public String toString() {
        return "a change that views may have to follow";
    }

    private static boolean cascades(List<Token> tokens) {
        return tokens.stream().anyMatch(token -> token.is("cascade"))
                && tokens.stream().anyMatch(token -> token.is("drop"));
    }

    private static boolean renames(List<Token> tokens) {
        int last = tokens.size() - 1;
        return tokens.get(0).is("alter")
                && ((tokens.get(last - 1).is("to") && tokens.stream().anyMatch(token -> token.is("rename")))
                        || (tokens.get(last - 1).is("schema")
                                && tokens.get(last - 2).is("set")));
    }

    private static Set<String> words(List<Token> tokens) {
        return tokens.stream().filter(Token::isIdentifier).map(Token::value).collect(toSet());
    }

    /** The names in the view's query, which are all quoted there, and its own. */
    private static Set<String> words(View view) {
        Set<String> words = new HashSet<>(List.of(view.schema(), view.name()));
        Statement.split(view.sql()).get(0).tokens().stream()
                .filter(token -> token.kind() == Token.Kind.QUOTED_IDENTIFIER)
                .forEach(token -> words.add(token.value()));
        return words;
    }

    private List<Bound> bind(Tables tables, Set<String> words) {
        List<Token> tokens = statement.tokens();
        List<Bound> bound = new ArrayList<>();
        for (View view : tables.catalog().views()) {
            if (Collections.disjoint(words(view), words) || !tables.exists(view.schema(), view.name())) {
                continue;
            }
            if (OBJECTS.stream().anyMatch(tokens.get(1)::is)) {
                String object = tokens.get(tokens.get(3).is(".") ? 4 : 2).value();
                if (!view.isPlain()
                        && Views.uses(view).stream()
                                .anyMatch(name ->
                                        name.qualifier() != null && name.last().equals(object))) {
                    throw inTheWay(view);
                }
                continue;
            }
            Node query = Views.parse(view.sql());
            Name name = Name.of(view.schema(), view.name());
            bound.add(new Bound(
                    view,
                    query,
                    Binder.bind(query, tables.catalog(), Set.of(), tables.session()),
                    new Relations(List.of(name), tables.catalog(), Set.of(), tables.session()).get(name)));
        }
        return bound;
    }

    private List<View> dropped(List<Catalog.Table> old, Tables tables) {
        List<Token> tokens = statement.tokens();
        int drop = 0;
        while (drop < tokens.size() && !tokens.get(drop).is("drop")) {
            drop++;
        }
        Set<String> words = new HashSet<>(words(tokens.subList(drop, tokens.size())));
        // Partitions go with their parent, unnamed.
        old.stream()
                .filter(table -> tables.catalog().table(table.schema(), table.name()) == null)
                .forEach(table -> words.add(table.name()));
        boolean cascades = cascades(tokens);
        List<View> gone = new ArrayList<>();
        List<View> left = new ArrayList<>(tables.catalog().views());
        for (int before = -1; before < gone.size(); left.removeAll(gone)) {
            before = gone.size();
            for (View view : left) {
                boolean named = cascades ? !Collections.disjoint(words(view), words) : words.contains(view.name());
                if (named && !tables.exists(view.schema(), view.name())) {
                    gone.add(view);
                    words.add(view.name());
                }
            }
        }
        return gone;
    }

    /** A column of USING, or of a join with an alias, cannot be given its new name. */
    private static void requireBindable(View view, Tables tables) {
        try {
            Binder.bind(Views.parse(view.sql()), tables.catalog(), Set.of(), tables.session());
        } catch (FedbException e) {
            throw e.sqlState().startsWith("42") ? inTheWay(view) : e;
        }
    }

    private static FedbException inTheWay(View view) {
        return FedbException.unsupported("view " + quoteIdentifier(view.name())
                + ", which reaches confidential columns, cannot follow this renaming: drop it, and make it again");
    }

    /** The names that the relations under some views have now. */
    private static final class Renames implements Definition.Names {
        private final Set<String> words;
        private final String newName;
        private final @Nullable String renamedSchema;
        private final Map<String, List<@Nullable String>> rows = new HashMap<>();

        Renames(List<Bound> views, Set<String> words, List<Token> tokens, Tables tables) {
            this.words = words;
            this.newName = tokens.get(tokens.size() - 1).value();
            this.renamedSchema = tokens.get(1).is("schema") ? tokens.get(2).value() : null;
            Set<String> oids = new HashSet<>();
            for (Bound view : views) {
                oids.add(oid(view.self()));
                view.query().walk(node -> {
                    if (node.is(Form.TABLE) && view.bindings().commonTable(node) == null) {
                        oids.add(oid(view.bindings().relation(node)));
                    }
                });
            }
            for (List<@Nullable String> row : tables.session().query(NAMES, Relations.array(oids))) {
                rows.put(String.valueOf(row.get(0)), row);
                rows.put(row.get(0) + "." + row.get(3), row);
            }
        }

        View apply(Bound old) {
            View view = old.view();
            Name name = relation(old.self());
            Map<String, String> columns = new HashMap<>();
            old.self().columns().forEach(c -> columns.put(c.name(), column(new Attribute.Origin(old.self(), c))));
            return new View(
                    name.parts().get(0),
                    name.last(),
                    view.columns().stream().map(c -> columns.getOrDefault(c, c)).toList(),
                    Definition.write(old.query(), old.bindings(), this),
                    view.confidential().stream()
                            .map(c -> columns.getOrDefault(c, c))
                            .toList(),
                    view.options());
        }

        @Override
        public Name relation(Relation relation) {
            boolean moved =
                    (words.contains(relation.name()) || relation.schema().equals(renamedSchema))
                            && isNew(oid(relation), 1);
            boolean renamed = words.contains(relation.name()) && isNew(oid(relation), 2);
            return Name.of(moved ? newName : relation.schema(), renamed ? newName : relation.name());
        }

        @Override
        public String column(Attribute.Origin origin) {
            String name = origin.column().name();
            return words.contains(name)
                            && isNew(
                                    oid(origin.relation()) + "."
                                            + origin.column().number(),
                                    4)
                    ? newName
                    : name;
        }

        @Override
        public Name object(Form form, Name name) {
            return renamedSchema != null && renamedSchema.equals(name.qualifier())
                    ? Name.of(newName, name.last())
                    : name;
        }

        private boolean isNew(String key, int column) {
            List<@Nullable String> row = rows.get(key);
            return row != null && newName.equals(row.get(column));
        }

        private static String oid(Relation relation) {
            return Integer.toUnsignedString(relation.oid());
        }
    }
}
