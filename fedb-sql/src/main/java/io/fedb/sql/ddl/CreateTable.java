package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.catalog.Layout;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** CREATE TABLE with confidential columns, or with a name that the catalog has. */
final class CreateTable implements Command.Run {
    private static final String TAG = "CREATE TABLE";
    private static final Set<String> STORAGE_CLAUSES = Commands.words("using with without tablespace");

    private final Statement statement;
    private final String head;
    private final boolean ifNotExists;
    private final Name name;
    private final boolean temporary;
    private final List<Element> elements = new ArrayList<>();
    private final Set<String> confidential = new LinkedHashSet<>();
    private final Set<String> declared = new HashSet<>();
    private final Rules rules;
    private String tail = "";

    private CreateTable(Cursor in, boolean temporary, Mentions mentions) {
        this.statement = in.statement();
        this.head = in.textFrom(0);
        this.ifNotExists = in.accept("if", "not", "exists");
        this.name = in.qualifiedName();
        this.temporary = temporary || "pg_temp".equals(name.qualifier());
        this.rules = new Rules(name, confidential, mentions);
    }

    /** Reads from after the word TABLE. */
    static Command read(Cursor in, boolean temporary, Mentions mentions) {
        CreateTable command = new CreateTable(in, temporary, mentions);
        mentions.refuseCalls(TAG);
        if (hasQuery(in)) {
            return CreateTableAs.read(in, command.name, mentions);
        } else if (in.at("partition", "of")) {
            return CreatePartition.read(in, command.name, mentions);
        } else if (in.accept("of")) {
            mentions.refuse("a typed table", in.qualifiedName());
            mentions.refuseKeywordAfterType("a typed table");
        } else {
            command.readElements(in, mentions);
        }
        boolean plain = command.confidential.isEmpty();
        return plain && (command.temporary || mentions.candidates(command.name).isEmpty()) ? Commands.RELAY : command;
    }

    @Override
    public String run(DdlSession session) {
        Tables tables = new Tables(session);
        String schema = tables.creationSchema(name);
        Table entry = tables.catalog().table(schema, name.last());
        Set<String> protectedNow = Tables.confidentialColumns(entry == null ? List.of() : List.of(entry));
        if (tables.exists(schema, name.last())) {
            if (!ifNotExists) {
                throw new FedbException("42P07", "relation " + quoteIdentifier(name.last()) + " already exists");
            }
            requireAll(confidential, protectedNow, "exists, and its column %s is not confidential");
            // PostgreSQL gives its own notice.
            session.query("CREATE TABLE IF NOT EXISTS " + quoteIdentifier(schema, name.last()) + " ()");
            return TAG;
        }
        if (entry != null) {
            // Applications run IF NOT EXISTS at every start, when a false answer above could unprotect a column.
            if (ifNotExists) {
                requireAll(
                        protectedNow,
                        confidential,
                        "was dropped past FEDB while its column %s was confidential; run DROP TABLE IF EXISTS first");
            }
            tables.forget(List.of(entry));
        }
        if (confidential.isEmpty()) {
            session.query(statement.text());
        } else if (schema.startsWith("pg_temp")) {
            throw refusal("a temporary table");
        } else {
            create(new TableEdit(tables, schema, name.last()));
        }
        return TAG;
    }

    private static boolean hasQuery(Cursor in) {
        int start = in.position();
        while (!in.atEnd() && !in.at("as")) {
            in.skip();
        }
        boolean found = !in.atEnd();
        in.seek(start);
        return found;
    }

    private void readElements(Cursor in, Mentions mentions) {
        String unsupported = temporary ? "a temporary table" : null;
        in.expect("(");
        while (!in.accept(")")) {
            if (in.accept("like")) {
                Like like = Like.read(in);
                mentions.refuseDependent("CREATE TABLE LIKE", like.source());
                confidential.addAll(Tables.confidentialColumns(mentions.candidates(like.source())));
                elements.add(like);
            } else {
                elements.add(Element.read(in));
            }
            if (!in.at(")") && (!in.accept(",") || in.at(")"))) {
                throw in.syntaxError();
            }
        }
        List<String> partitionKey = new ArrayList<>();
        int tailStart = in.position();
        while (!in.atEnd()) {
            if (in.accept("inherits", "(")) {
                unsupported = "INHERITS";
                in.list(in::qualifiedName).forEach(parent -> mentions.refuse("INHERITS", parent));
                in.expect(")");
            } else if (in.accept("partition", "by")) {
                in.label();
                partitionKey.addAll(Expressions.namesInNext(in));
            } else if (in.acceptAny(STORAGE_CLAUSES) || in.accept("on", "commit")) {
                in.skip();
                in.accept("rows");
            } else {
                throw in.syntaxError();
            }
        }
        tail = in.textFrom(tailStart);
        for (Element element : elements) {
            if (element instanceof ColumnDefinition column) {
                declared.add(column.name());
                if (column.confidential()) {
                    confidential.add(column.name());
                }
            }
        }
        if (unsupported != null && !confidential.isEmpty()) {
            throw refusal(unsupported);
        }
        mentions.refuseTagColumns();
        Refusals.ifAny("a partition key", partitionKey, confidential);
        rules.refuseWholeRow(partitionKey, declared::contains);
        boolean copies = elements.stream().anyMatch(Like.class::isInstance);
        elements.forEach(element -> rules.check(element, column -> copies || declared.contains(column)));
        refuseOwnPrimaryKey();
    }

    /** Refuses a foreign key to the table's own primary key, if that is confidential. */
    private void refuseOwnPrimaryKey() {
        List<Constraint> constraints = elements.stream()
                .flatMap(element -> element instanceof ColumnDefinition column
                        ? column.constraints().stream()
                        : element instanceof Constraint constraint ? Stream.of(constraint) : Stream.empty())
                .toList();
        if (constraints.stream()
                .filter(constraint -> constraint.kind() == Constraint.Kind.FOREIGN_KEY)
                .map(Constraint::target)
                .anyMatch(target -> target != null
                        && target.columns().isEmpty()
                        && target.name().last().equals(name.last()))) {
            constraints.stream()
                    .filter(constraint -> constraint.kind() == Constraint.Kind.PRIMARY_KEY)
                    .forEach(key -> Refusals.ifAny("a foreign key", key.columns(), confidential));
        }
    }

    private void create(TableEdit edit) {
        Set<String> all = new HashSet<>(declared);
        for (Element element : elements) {
            if (element instanceof ColumnDefinition column) {
                edit.changeLayout(old -> old.followedBy(column.layout()));
            } else if (element instanceof Like like) {
                Layout copied = like.layout(edit.tables());
                edit.changeLayout(old -> old.followedBy(copied));
                all.addAll(edit.tables().columnNames(like.source().sql()));
            }
        }
        elements.forEach(element -> rules.check(element, all::contains));
        Definitions definitions = new Definitions(edit, rules);
        String parts = elements.stream()
                .map(definitions::write)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        edit.tables().session().query(head + " " + edit.sql() + " (" + parts + ") " + tail);
        definitions.addHidden();
        edit.validateAndSave();
    }

    private void requireAll(Set<String> columnNames, Set<String> within, String problem) {
        for (String column : columnNames) {
            if (!within.contains(column)) {
                throw FedbException.unsupported("CREATE TABLE IF NOT EXISTS: table " + quoteIdentifier(name.last())
                        + " " + problem.replace("%s", quoteIdentifier(column)));
            }
        }
    }

    private FedbException refusal(String construct) {
        return Refusals.onColumn(construct, confidential.iterator().next());
    }
}
