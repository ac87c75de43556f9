package io.fedb.jdbc.session;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.wire.Field;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Value;
import io.fedb.sql.Explanation;
import io.fedb.sql.Plan;
import io.fedb.sql.Planner;
import io.fedb.sql.Screen;
import io.fedb.sql.Statement;
import io.fedb.sql.bind.Binder;
import io.fedb.sql.bind.SearchPath;
import io.fedb.sql.copy.CopyStatement;
import io.fedb.sql.ddl.Command;
import io.fedb.sql.ddl.Commands;
import io.fedb.sql.plan.LoadPlanner;
import io.fedb.sql.syntax.Token;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of each statement. Nothing of a statement is sent before this has. */
final class Statements {
    /** What a statement turned out to be. */
    sealed interface Action {
        default List<Integer> parameterTypes() {
            return List.of();
        }

        default List<Field> fields() {
            return List.of();
        }
    }

    record Relay() implements Action {}

    record Planned(Statement statement, Plan plan, List<String> preconditions) implements Action {
        @Override
        public List<Integer> parameterTypes() {
            return plan.parameterTypes();
        }

        @Override
        public List<Field> fields() {
            return plan.outputs().stream().map(Plan.Output::field).toList();
        }
    }

    record Explained(List<Integer> parameterTypes, List<String> lines) implements Action {
        @Override
        public List<Field> fields() {
            return List.of(new Field("QUERY PLAN", 0, 0, Type.TEXT.oid(), -1, -1));
        }
    }

    record Definition(Command.Run command) implements Action {}

    /**
     * A decision, and what it rests on.
     *
     * @param schema null if no catalog could change it
     * @param nameContext null if no search path could
     * @param risksPath whether a change of the search path that goes unseen could have a secret sent in clear
     */
    record Decision(
            Action action,
            @Nullable Schema schema,
            @Nullable String nameContext,
            boolean risksPath) {
        Decision(Action action, @Nullable Schema schema) {
            this(action, schema, null, false);
        }
    }

    private static final Relay RELAY = new Relay();

    private final SessionCatalog catalog;
    private final SessionSettings settings;
    private final SideQueries database;
    private final Plans plans;
    private final NamedQueries named = new NamedQueries();

    Statements(SessionCatalog catalog, SessionSettings settings, SideQueries database, Plans plans) {
        this.catalog = catalog;
        this.settings = settings;
        this.database = database;
        this.plans = plans;
    }

    Decision decide(String sql, List<Integer> parameterTypes) {
        if (Screen.isTransactionControl(sql)) {
            return new Decision(RELAY, null);
        }
        Schema schema = catalog.schema();
        List<Statement> statements = splitIfWatched(sql, schema);
        if (statements.isEmpty()) {
            return new Decision(RELAY, schema);
        }
        if (statements.size() > 1) {
            throw new FedbException("42601", "cannot insert multiple commands into a prepared statement");
        }
        Statement statement = statements.get(0);
        Explanation.Subject explained = Explanation.subjectOf(statement);
        if (explained != null && schema.screen().route(explained.statement()) == Screen.Route.QUERY) {
            return explain(explained, parameterTypes, schema);
        }
        Command command = schema.screen().route(statement) == Screen.Route.COMMAND
                ? Commands.read(statement, schema.catalog(), schema.dependents())
                : Commands.ofQuery(statement, schema.catalog(), schema.dependents());
        if (command instanceof Command.Check check) {
            check.verify(database);
            return check.risksPath()
                    ? new Decision(RELAY, schema, nameContext(true), true)
                    : new Decision(RELAY, schema);
        } else if (command != null) {
            return new Decision(command instanceof Command.Run run ? new Definition(run) : RELAY, schema);
        }
        boolean risksPath = risksPath(statement, schema);
        String names = nameContext(risksPath);
        Planner.Prepared prepared = plan(statement, parameterTypes, names, schema);
        Action action =
                prepared != null ? new Planned(prepared.statement(), prepared.plan(), prepared.preconditions()) : RELAY;
        return new Decision(action, schema, names, risksPath);
    }

    /** Planning may wait for the lock of DDL, and then refuse only because the table no longer fits its catalog. */
    private Planner.@Nullable Prepared plan(
            Statement statement, List<Integer> parameterTypes, String names, Schema schema) {
        try {
            return schema.planner().prepare(statement, parameterTypes, names, database);
        } catch (FedbException e) {
            if (e.sqlState().matches("0A000|42703")
                    && catalog.schema().catalog().version() > schema.catalog().version()) {
                throw new FedbException("26000", "a table changed while the statement waited; run it again", e);
            }
            throw e;
        }
    }

    private boolean risksPath(Statement statement, Schema schema) {
        SearchPath path = database.searchPath();
        List<Token> tokens = statement.tokens();
        for (int i = 1; i < tokens.size(); i++) {
            if (tokens.get(i).isIdentifier()
                    && !tokens.get(i - 1).is(".")
                    && schema.namesakes().dependsOnPath(tokens.get(i).value(), path)) {
                return true;
            }
        }
        return false;
    }

    private String nameContext(boolean afresh) {
        if (afresh) {
            settings.doubtNames();
        }
        return settings.nameContext();
    }

    @SuppressWarnings("ReferenceEquality") // A schema stands for its cache of plans.
    boolean stillHolds(Decision decision) {
        return decision.schema() == null
                || (decision.schema() == catalog.schema()
                        && (decision.nameContext() == null
                                || decision.nameContext().equals(nameContext(decision.risksPath()))));
    }

    /** The columns of a statement that is to be relayed. */
    List<Field> describe(Frontend.Parse parse) {
        return database.describe(parse.sql(), parse.types()).fields();
    }

    /** The statements of a simple query; none if all of it can be relayed. */
    List<Statement> splitIfWatched(String sql) {
        if (Screen.isTransactionControl(sql)) {
            return List.of();
        }
        return splitIfWatched(sql, catalog.schema());
    }

    LoadPlanner.@Nullable Load planLoad(Statement insert, @Nullable String condition, boolean binary) {
        Schema schema = catalog.schema();
        Set<String> dependents = Set.copyOf(schema.dependents());
        return LoadPlanner.plan(
                insert, condition, binary, root -> Binder.bind(root, schema.catalog(), dependents, database), database);
    }

    @Nullable
    CopyStatement asCopy(Statement statement) {
        return CopyStatement.read(statement, catalog.schema().catalog(), database);
    }

    boolean hasConfidentialTables() {
        return !catalog.schema().catalog().tables().isEmpty();
    }

    /** Notes a statement that is about to run. */
    void note(Effects effects, Supplier<List<Value>> parameters) {
        settings.note(effects, parameters);
        if (effects.changesSchema()) {
            catalog.noteSchemaChange();
        }
        if (effects.endsTransaction()) {
            catalog.notePossibleRollback();
        }
    }

    Portal bind(Planned planned, Frontend.Bind bind) {
        planned.preconditions().forEach(database::require);
        return plans.bind(planned.statement(), planned.plan(), bind);
    }

    Plans.Batch batch(Statement insert, LoadPlanner.Load load) {
        return plans.batch(insert, load);
    }

    private Decision explain(Explanation.Subject subject, List<Integer> parameterTypes, Schema schema) {
        boolean risksPath = risksPath(subject.statement(), schema);
        String names = nameContext(risksPath);
        Planner.Prepared prepared = schema.planner().prepare(subject.statement(), parameterTypes, names, database);
        Plan plan = prepared == null ? null : prepared.plan();
        if (plan != null && !subject.bare()) {
            throw FedbException.unsupported("EXPLAIN with options is not supported with confidential columns");
        }
        return new Decision(
                plan == null ? RELAY : new Explained(plan.parameterTypes(), Explanation.of(plan, schema.catalog())),
                schema,
                names,
                risksPath);
    }

    private List<Statement> splitIfWatched(String sql, Schema schema) {
        settings.requireReadable(sql);
        settings.pins().check(sql, schema.catalog());
        for (String prepare : named.outdatedIn(sql, schema.catalog().version())) {
            Statement statement = Statement.split(prepare).get(0);
            if (schema.screen().route(statement) == Screen.Route.COMMAND
                    && Commands.read(statement, schema.catalog(), schema.dependents()) instanceof Command.Check check) {
                check.verify(database);
            }
        }
        if (!schema.screen().mentions(sql)) {
            return List.of();
        }
        if (!settings.hasStandardStrings() && sql.indexOf('\\') >= 0) {
            throw FedbException.unsupported(
                    "a statement on confidential tables cannot hold a backslash while standard_conforming_strings is off");
        }
        List<Statement> statements = Statement.split(sql);
        boolean plain = statements.stream().allMatch(each -> schema.screen().route(each) == Screen.Route.RELAY);
        return plain ? List.of() : statements;
    }
}
