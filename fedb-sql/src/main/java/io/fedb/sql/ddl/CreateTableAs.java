package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.wire.Field;
import io.fedb.sql.Collations;
import io.fedb.sql.Plan;
import io.fedb.sql.Planner;
import io.fedb.sql.Statement;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Binder;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * CREATE TABLE AS and SELECT INTO, as a CREATE TABLE and an INSERT. A new column is confidential if its values come from
 * the enclave.
 *
 * @param head the CREATE TABLE statement up to its columns
 * @param listed the names given to the first columns
 * @param storage the clauses that follow the columns
 */
record CreateTableAs(
        Mentions mentions,
        Statement statement,
        String head,
        Name name,
        List<String> listed,
        String storage,
        String query,
        boolean withData)
        implements Command.Run {
    private static final String TAG = "CREATE TABLE AS";
    private static final List<String> BEFORE_OTHER_INTO = List.of("insert", "merge", "as", ".");
    private static final Set<String> TABLE_KINDS = Commands.words("global local temp temporary unlogged");

    /** Reads from after the table's name. */
    static Command read(Cursor in, Name name, Mentions mentions) {
        String head = in.textFrom(0);
        List<String> listed = new ArrayList<>();
        if (in.accept("(")) {
            listed.addAll(in.list(() -> columnName(in)));
            in.expect(")");
        }
        int start = in.position();
        while (!in.at("as")) {
            in.skip();
        }
        String storage = in.textFrom(start);
        in.next();
        Statement statement = in.statement();
        int first = in.position();
        int end = statement.tokens().size();
        if (in.at("execute")) {
            mentions.refuseAnywhere(TAG + " EXECUTE");
            return Commands.RELAY;
        }
        in.seek(Math.max(first, end - 3));
        boolean withData = !in.at("with", "no", "data");
        in.seek(Math.max(first, end - 2));
        String query = statement.text(first, !withData ? end - 3 : in.at("with", "data") ? end - 2 : end);
        if (query.isEmpty()) {
            throw in.syntaxError();
        }
        query = query.replaceFirst("^table ", "SELECT * FROM ");
        return new CreateTableAs(mentions, statement, head, name, listed, storage, query, withData);
    }

    /** The CREATE TABLE AS that a SELECT INTO stands for; null for any other query. */
    static @Nullable Statement ofSelectInto(Statement select) {
        Cursor in = new Cursor(select);
        while (!in.atEnd() && !in.at("into")) {
            if (BEFORE_OTHER_INTO.stream().noneMatch(word -> in.accept(word, "into"))) {
                in.skip();
            }
        }
        if (in.atEnd()) {
            return null;
        }
        String before = in.textFrom(0);
        in.next();
        int start = in.position();
        while (in.atAny(TABLE_KINDS) && in.peek(1).isIdentifier() && !in.peek(1).is("from")) {
            in.next();
        }
        String kind = in.textFrom(start);
        in.accept("table");
        String table = in.qualifiedName().sql();
        String after = select.text(in.position(), select.tokens().size());
        return Statement.split("CREATE " + kind + " TABLE " + table + " AS " + before + " " + after)
                .get(0);
    }

    @Override
    public String run(DdlSession session) {
        Tables tables = new Tables(session);
        boolean temporary = head.matches("create (global |local )?temp.*");
        String schema = temporary ? "pg_temp" : tables.creationSchema(name);
        String table = quoteIdentifier(schema, name.last());
        boolean existed = tables.exists(schema, name.last());
        Planner.Prepared plan = tables.plan(query, mentions.dependents());
        if (plan == null && tables.catalog().table(schema, name.last()) == null) {
            session.query(statement.text());
        } else {
            create(plan, existed, tables);
            String insert = "INSERT INTO " + table + " " + query;
            if (existed || !withData) {
                return TAG;
            } else if (tables.plan(insert, mentions.dependents()) == null) {
                session.query(insert);
            } else {
                session.execute(insert);
            }
        }
        return existed || !withData ? TAG : "SELECT " + tables.string("SELECT pg_catalog.count(*) FROM " + table);
    }

    private void create(Planner.@Nullable Prepared plan, boolean exists, Tables tables) {
        DdlSession session = tables.session();
        Node root = Parser.parse(plan == null ? Statement.split(query).get(0) : plan.statement());
        // The INSERT would find the new table in its place.
        if (!exists && root.any(node -> node.is(Form.TABLE) && node.name().equals(Name.of(name.last())))) {
            throw FedbException.unsupported(
                    TAG + " must give the schema of any table that it reads which is also named "
                            + quoteIdentifier(name.last()));
        }
        List<Plan.Output> outputs = plan != null
                ? plan.plan().outputs()
                : session.describe(query, List.of()).fields().stream()
                        .map(field -> new Plan.Output(field, null))
                        .toList();
        if (listed.size() > outputs.size()) {
            throw new FedbException("42601", "too many column names were specified");
        }
        Bindings bindings = Binder.bind(root, tables.catalog(), Set.of(), session);
        bindings.requireOrder(TAG);
        List<String> columns = IntStream.range(0, outputs.size())
                .mapToObj(i -> definition(i, outputs, bindings, tables))
                .toList();
        String create = head + " (" + String.join(", ", columns) + ") " + storage;
        if (Commands.read(Statement.split(create).get(0), tables.catalog(), Set.of()) instanceof Command.Run command) {
            command.run(session);
        } else {
            session.query(create);
        }
        tables.refresh();
    }

    @Override
    public String toString() {
        return TAG + " " + name;
    }

    private String definition(int index, List<Plan.Output> outputs, Bindings bindings, Tables tables) {
        Field field = outputs.get(index).field();
        Type computed = outputs.get(index).computed();
        // PostgreSQL's labels are not believed where the statement itself says which column is which.
        Attribute column =
                bindings.result().size() == outputs.size() ? bindings.result().get(index) : null;
        String label = index < listed.size() ? listed.get(index) : column == null ? field.label() : column.name();
        String declared = quoteIdentifier(label) + " "
                + DeclaredType.of(field.typeOid(), field.typeModifier(), tables).sql();
        boolean text = Optional.ofNullable(Type.ofOid(field.typeOid()))
                .filter(Type::isText)
                .isPresent();
        return declared
                + (computed == null ? "" : " CONFIDENTIAL")
                + (text && column != null ? collate(column, bindings, tables) : "");
    }

    /** The COLLATE clause for the first collation in a column's value that is not the database's own. */
    private static String collate(Attribute column, Bindings bindings, Tables tables) {
        Attribute.Origin origin = column.origin();
        if (column.secret() != null) {
            return DeclaredType.collate(column.secret().collation(), tables);
        } else if (origin != null) {
            return DeclaredType.collate(Collations.of(origin.column().collationOid(), tables.session()), tables);
        }
        List<Node> parts = new ArrayList<>(column.definitions());
        Set<Attribute> read = new LinkedHashSet<>();
        for (int i = 0; i < parts.size(); i++) {
            Node part = parts.get(i);
            Attribute inner = bindings.attribute(part);
            if (part.is(Form.COLLATE)) {
                return " COLLATE " + part.name().sql();
            } else if (inner == null) {
                // A test's operands do not give the result their collation.
                parts.addAll(part.isPredicate() ? List.of() : part.children());
            } else if (inner.origin() == null && inner.secret() == null) {
                parts.addAll(read.add(inner) ? inner.definitions() : List.of());
            } else {
                read.add(inner);
            }
        }
        return read.stream()
                .filter(inner -> inner.origin() != null || inner.secret() != null)
                .map(inner -> collate(inner, bindings, tables))
                .filter(clause -> !clause.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static String columnName(Cursor in) {
        String column = in.identifier();
        if (!in.at(",") && !in.at(")")) {
            throw FedbException.unsupported(
                    TAG + " cannot give column " + quoteIdentifier(column) + " a type or make it confidential");
        }
        return column;
    }
}
