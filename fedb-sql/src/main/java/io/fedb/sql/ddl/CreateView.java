package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;
import static java.util.stream.Collectors.joining;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Planner;
import io.fedb.sql.Sql;
import io.fedb.sql.Statement;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Binder;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Publications;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.bind.Secrecy;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.View;
import io.fedb.sql.plan.StandIn;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import io.fedb.sql.syntax.Token;
import io.fedb.sql.view.Definition;
import io.fedb.sql.view.Views;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * CREATE VIEW over a table or view of the catalog. If the query reads confidential values, the catalog gets it and
 * PostgreSQL a stand-in. Otherwise PostgreSQL gets the view, and the catalog a copy if rows can be written through it.
 *
 * @param options those of WITH, apart from check_option
 */
record CreateView(
        Statement statement,
        boolean replace,
        boolean temporary,
        Name name,
        List<String> columns,
        List<String> options,
        boolean checked,
        Node query,
        Known known)
        implements Command.Run {
    private static final String TAG = "CREATE VIEW";
    private static final String OBJECTS = """
            SELECT o.type, o.object_names[pg_catalog.cardinality(o.object_names)], i.schema
            FROM pg_catalog.pg_rewrite r
            JOIN pg_catalog.pg_depend d ON d.classid = r.tableoid AND d.objid = r.oid,
                 pg_catalog.pg_identify_object_as_address(d.refclassid, d.refobjid, 0) o,
                 pg_catalog.pg_identify_object(d.refclassid, d.refobjid, 0) i
            WHERE r.ev_class = pg_catalog.to_regclass($1) AND o.type IN ('function', 'aggregate', 'type', 'collation')""";

    /** Reads from after the word VIEW. */
    static Command read(Cursor in, Set<String> modifiers, Known known, Mentions mentions) {
        Name name = in.qualifiedName();
        List<String> columns = in.at("(") ? in.identifierList() : List.of();
        List<String> options = new ArrayList<>();
        if (in.accept("with", "(")) {
            options.addAll(in.list(() -> option(in)));
            in.expect(")");
        }
        boolean checked = options.removeIf(option -> option.matches("\"?check_option.*"));
        in.expect("as");
        List<Token> tokens = in.statement().tokens();
        int end = tokens.size();
        if (tokens.get(end - 1).is("option") && tokens.get(end - 2).is("check")) {
            checked = true;
            end -= tokens.get(end - 3).is("with") ? 3 : 4;
        }
        if (in.position() >= end) {
            throw in.syntaxError();
        }
        Node query = Views.parse(in.statement().text(in.position(), end));
        if (!query.is(Form.QUERY) || query.any(part -> part.form().isWrite() || part.is(Form.INTO))) {
            throw FedbException.unsupported("a view must not write");
        }
        if (!known.has(name) && !known.isReadBy(query) && !query.any(Publication::isCall)) {
            mentions.refuseInQuery(TAG, in.position(), end);
            return Commands.RELAY;
        }
        boolean temporary =
                modifiers.contains("temp") || modifiers.contains("temporary") || "pg_temp".equals(name.qualifier());
        return new CreateView(
                in.statement(),
                modifiers.contains("replace"),
                temporary,
                name,
                columns,
                options,
                checked,
                query,
                known);
    }

    @Override
    public String run(DdlSession session) {
        Tables tables = new Tables(session);
        Catalog catalog = tables.catalog();
        Bindings bindings = Binder.bind(query, catalog, known.dependents(), session);
        bindings.requireOrder(TAG);
        bindings.refuseRivals(query, "in a view");
        List<Relation> sources = new ArrayList<>();
        query.walk(node -> {
            if (node.is(Form.TABLE) && bindings.commonTable(node) == null) {
                sources.add(bindings.relation(node));
            }
        });
        boolean plain = PlainQueries.keepsToPlainColumns(query, bindings, catalog);
        if (plain) {
            Publications.check(query, bindings);
        }
        boolean writable = Views.readsOneTable(query)
                && sources.stream()
                        .anyMatch(source ->
                                source.confidential() != null || catalog.view(source.schema(), source.name()) != null);
        if ((!plain || writable)
                && (temporary
                        || sources.stream().anyMatch(source -> source.schema().startsWith("pg_temp")))) {
            throw bindings.refusal("a temporary view", query);
        }
        List<String> names = columnNames(bindings);
        String standIn = StandIn.of(query, bindings);
        session.describe(standIn, List.of());
        String sql = plain && !writable ? "" : Definition.write(query, bindings, new Definition.Names() {});
        session.query(plain ? statement.text() : standIn(standIn, names));

        String schema = temporary ? "pg_temp" : tables.creationSchema(name);
        View old = catalog.view(schema, name.last());
        List<View> views = new ArrayList<>(catalog.views());
        views.remove(old);
        if (!sql.isEmpty()) {
            List<String> kinds = new ArrayList<>(plain ? List.of(View.PLAIN) : List.of());
            kinds.addAll(checked ? List.of(View.CHECKED) : List.of());
            views.add(new View(
                    schema,
                    name.last(),
                    names,
                    pinned(sql, schema, plain, tables),
                    confidential(bindings, names, catalog),
                    kinds));
        }
        if (!views.equals(catalog.views())) {
            tables.store(catalog.tables(), views);
        }
        if (!plain) {
            requireUsable(schema, old, tables);
        }
        return TAG;
    }

    @Override
    public String toString() {
        return TAG + " " + name;
    }

    private static String option(Cursor in) {
        int start = in.position();
        in.label();
        if (in.accept("=")) {
            in.next();
        }
        return in.textFrom(start);
    }

    private List<String> columnNames(Bindings bindings) {
        List<String> names = new ArrayList<>(columns);
        bindings.result().stream().skip(names.size()).forEach(column -> names.add(column.name()));
        return names;
    }

    /** Its condition raises an error, so that a client without FEDB gets no rows and computes nothing. */
    private String standIn(String shadow, List<String> names) {
        return (replace ? "CREATE OR REPLACE VIEW " : "CREATE VIEW ") + name.sql()
                + (names.isEmpty()
                        ? ""
                        : names.stream().map(Sql::quoteIdentifier).collect(joining(", ", " (", ")")))
                + (options.isEmpty() ? "" : " WITH (" + String.join(", ", options) + ")")
                + " AS SELECT * FROM (" + shadow + " ) stand_in WHERE fedb.stand_in() OFFSET 0";
    }

    private List<String> confidential(Bindings bindings, List<String> names, Catalog catalog) {
        Secrecy secrecy = new Secrecy(query, bindings);
        List<String> found = new ArrayList<>();
        for (int i = 0; i < bindings.result().size(); i++) {
            Attribute column = bindings.result().get(i);
            Attribute.Origin origin = column.origin();
            View source = origin == null
                    ? null
                    : catalog.view(origin.relation().schema(), origin.relation().name());
            boolean mayComeFromView = origin == null
                    ? query.any(part -> part.is(Form.TABLE) && known.isStandIn(part.name()))
                    : source != null
                            && source.confidential().contains(origin.column().name());
            if (mayComeFromView || column.definitions().stream().anyMatch(secrecy::touches)) {
                found.add(names.get(i));
            }
        }
        return found;
    }

    /** Fixes what PostgreSQL fixes when it makes a view: the schemas of functions and types, and the time zone. */
    private String pinned(String sql, String schema, boolean plain, Tables tables) {
        Map<String, String> schemas = new HashMap<>();
        for (List<@Nullable String> row : tables.session().query(OBJECTS, quoteIdentifier(schema, name.last()))) {
            String kind = String.valueOf(row.get(0));
            String object = String.valueOf(row.get(1));
            // A type's name comes as one text, with its schema and its quotes.
            String bare = kind.equals("type")
                    ? new Cursor(Statement.split(object).get(0))
                            .typeName()
                            .name()
                            .last()
                    : object;
            schemas.put((kind.equals("aggregate") ? "function" : kind) + bare, String.valueOf(row.get(2)));
        }
        Node root = Views.parse(sql);
        Moments moments =
                plain ? null : new Moments(root.statement(), new Planner(tables.catalog(), known.dependents()), tables);
        Bindings bindings = Binder.bind(root, tables.catalog(), known.dependents(), tables.session());
        return Definition.write(root, bindings, new Definition.Names() {
            @Override
            public Name object(Form form, Name object) {
                String kind = form == Form.CALL ? "function" : form == Form.COLLATE ? "collation" : "type";
                String home = object.qualifier() == null ? schemas.get(kind + object.last()) : null;
                return home == null || home.equals("pg_catalog") ? object : Name.of(home, object.last());
            }

            @Override
            public @Nullable String literal(Node literal) {
                return moments == null ? null : moments.pin(literal.token());
            }
        });
    }

    /** Refuses now what every use would refuse, and a stand-in under a view that PostgreSQL must run itself. */
    private void requireUsable(String schema, @Nullable View old, Tables tables) {
        String sql = quoteIdentifier(schema, name.last());
        new Planner(tables.catalog(), known.dependents())
                .prepare(Statement.split("SELECT * FROM " + sql).get(0), List.of(), "", tables.session());
        if (replace && (old == null || old.isPlain())) {
            List<String> above = tables.strings("""
                    SELECT ev_class::pg_catalog.regclass FROM pg_catalog.pg_rewrite r JOIN pg_catalog.pg_depend d
                        ON d.classid = r.tableoid AND d.objid = r.oid AND d.refobjid <> ev_class
                    WHERE d.refclassid = 'pg_catalog.pg_class'::pg_catalog.regclass
                        AND d.refobjid = pg_catalog.to_regclass($1)""", sql);
            if (!above.isEmpty()) {
                throw FedbException.unsupported("view " + quoteIdentifier(name.last())
                        + " cannot come to read confidential columns while " + above.get(0) + " depends on it");
            }
        }
    }
}
