package io.fedb.sql.plan;

import io.fedb.protocol.plan.Script;
import io.fedb.protocol.wire.Answer;
import io.fedb.protocol.wire.Field;
import io.fedb.sql.Database;
import io.fedb.sql.Plan;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.bind.Secrecy;
import io.fedb.sql.syntax.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What all parts of the planner know of the statement in hand. */
final class Planning {
    final Node root;
    final Bindings bindings;
    final Secrecy secrecy;
    final Shadow shadow;
    final CollationRules collations;
    final Routines routines;
    final Values values;
    final Placement placement;

    /** The result columns, as PostgreSQL would describe them on plaintext. */
    final List<Field> fields;

    final Definitions definitions = new Definitions();

    /** Whether tables that only the enclave can join are streamed apart, and not as every pair of rows. */
    final boolean splitsJoins;

    /** The first stage, whose SQL sends the tables. */
    final Stage first;

    /** The queries that must be read in the first stage, even if PostgreSQL could finish them. */
    final Set<Node> readFirst = new HashSet<>();

    /** The query whose rows earlier stages have locked, once they are planned. */
    @Nullable
    LockedRows locked;

    final AsText asText;
    final InnerQueries innerQueries;

    private final Database database;
    private final List<Integer> parameterTypes;
    private final Set<Node> shapedTables = new HashSet<>();
    private List<String> preconditions = List.of();

    /** Has PostgreSQL analyse the statement's shadow, which raises the errors that it would on plaintext. */
    Planning(Node root, Bindings bindings, List<Integer> declaredTypes, Database database, boolean splitsJoins) {
        this.splitsJoins = splitsJoins;
        this.root = root;
        this.bindings = bindings;
        this.database = database;
        this.secrecy = new Secrecy(root, bindings);
        PublicValue.concealListedFlags(root, bindings, secrecy);
        this.shadow = new Shadow(bindings, declaredTypes);
        Database.Description description = Shadow.describe(shadow.write(root), declaredTypes, database);
        this.fields = description.fields();
        this.parameterTypes = new Answer<>(List.copyOf(description.parameterTypes()));
        this.collations = new CollationRules(database);
        this.routines = new Routines(root, database);
        this.asText = new AsText(bindings, database);
        this.values = new Values(root.statement(), parameterTypes);
        this.placement = new Placement(this, column -> false);
        this.innerQueries = new InnerQueries(this);
        this.first = Stage.first(this);
    }

    /** The type OID of the last column of a shadow query. */
    int lastType(SqlText query) {
        List<Field> columns = Shadow.describe(query, parameterTypes, database).fields();
        return columns.get(columns.size() - 1).typeOid();
    }

    /** The names of the columns of a table's primary key. */
    Set<String> primaryKey(Relation relation) {
        String sql = """
        SELECT attname FROM pg_catalog.pg_constraint JOIN pg_catalog.pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)
        WHERE conrelid = $1::pg_catalog.text::pg_catalog.oid AND contype = 'p'""";
        return database.query(sql, Integer.toUnsignedString(relation.oid())).stream()
                .map(row -> String.valueOf(row.get(0)))
                .collect(Collectors.toSet());
    }

    /** As of its last ANALYZE; not positive if there has been none. */
    double estimatedRows(Relation relation) {
        String sql = "SELECT reltuples FROM pg_catalog.pg_class WHERE oid = $1::pg_catalog.text::pg_catalog.oid";
        return database.query(sql, Integer.toUnsignedString(relation.oid())).stream()
                .mapToDouble(row -> Double.parseDouble(String.valueOf(row.get(0))))
                .sum();
    }

    /** Records that the plan holds only while a TABLE's columns and their defaults stay as they are. */
    void relyOnShape(Node table) {
        shapedTables.add(table);
    }

    boolean reliesOnShape(Node table) {
        return shapedTables.contains(table);
    }

    /** Records that a later stage reads a stored table, so the plan may run only where all stages share a snapshot. */
    void relyOnOneSnapshot(Node table) {
        String construct = "under READ COMMITTED, reading table "
                + Sql.quoteIdentifier(bindings.relation(table).name()) + " in a later step of a write";
        String message =
                bindings.refusal(construct, root).getMessage() + ": REPEATABLE READ or SERIALIZABLE will run it";
        String check = """
                BEGIN IF pg_catalog.current_setting('transaction_isolation') IN ('read committed', 'read uncommitted')
                THEN RAISE feature_not_supported USING MESSAGE = %s; END IF; END""";
        preconditions = List.of("DO " + Sql.quoteLiteral(check.formatted(Sql.quoteLiteral(message))));
    }

    /** Has PostgreSQL check each stage's SQL. All of it has been written by now, so nothing is left to refuse. */
    Plan finish(List<Stage> stages, List<Plan.Output> outputs) {
        List<Script.Step> steps =
                stages.stream().map(stage -> stage.step(database)).toList();
        boolean pipelined =
                definitions.all().isEmpty() && stages.get(stages.size() - 1).onlyMoves();
        return values.plan(
                steps,
                definitions.all(),
                stages.stream().map(Stage::program).toList(),
                pipelined,
                !pipelined && onlyReads(),
                outputs,
                preconditions);
    }

    /** A view of PostgreSQL's own could call any function. */
    private boolean onlyReads() {
        return bindings.namesOnlyTables()
                && !root.any(node -> node.form().isWrite())
                && !root.any(node -> routines.isVolatile(node));
    }
}
