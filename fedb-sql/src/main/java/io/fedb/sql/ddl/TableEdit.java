package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Fid;
import io.fedb.protocol.Type;
import io.fedb.sql.Planner;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Check;
import io.fedb.sql.catalog.Catalog.Collation;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.syntax.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes one table in PostgreSQL and in the catalog, in step. */
final class TableEdit {
    static final String TAG_PREFIX = "fedb_tag_";

    private final Tables tables;
    private final String schema;
    private final String name;
    private final ConstraintNames names;
    private final List<Column> columns = new ArrayList<>();
    private final List<Catalog.Key> keys = new ArrayList<>();
    private final List<Check> checks = new ArrayList<>();

    TableEdit(Tables tables, String schema, String name) {
        this.tables = tables;
        this.schema = schema;
        this.name = name;
        this.names = new ConstraintNames(tables, schema, name);
        Table entry = tables.catalog().table(schema, name);
        if (entry != null) {
            columns.addAll(entry.columns());
            keys.addAll(entry.keys());
            checks.addAll(entry.checks());
        }
    }

    Tables tables() {
        return tables;
    }

    ConstraintNames names() {
        return names;
    }

    /** The table's qualified name. */
    String sql() {
        return quoteIdentifier(schema, name);
    }

    Table table() {
        return new Table(schema, name, List.copyOf(columns), List.copyOf(keys), List.copyOf(checks));
    }

    void alter(String action) {
        tables.session().query("ALTER TABLE " + sql() + " " + action);
    }

    /** For changes that PostgreSQL is not told of: it still checks that the role owns the table, and locks it. */
    void lockAsOwner() {
        alter("SET WITHOUT OIDS");
    }

    /** Makes the domain of a new confidential column, and gives its name. */
    String createDomain(ColumnDefinition column) {
        Type type = column.type().confidential(column.name());
        int modifier = column.type().name().typeModifier();
        Collation collation = column.type().collation(column.name(), column.collation(), tables);
        int partition = freshNumber(
                "SELECT fedb.create_partition(" + type.oid() + ", " + modifier + ")",
                table -> table.columns().stream().map(Column::partition));
        if (partition > Fid.MAX_PARTITION) {
            throw reused();
        }
        Constraint defaultClause = column.find(Constraint.Kind.DEFAULT);
        String defaultSql = defaultClause == null ? null : defaultOrNone(defaultClause.body());
        columns.add(new Column(column.name(), partition, type, modifier, collation, defaultSql));
        return "fedb.p" + partition;
    }

    static @Nullable String defaultOrNone(String expression) {
        return expression.equals("null") ? null : expression;
    }

    void replaceColumn(Column old, Column next) {
        columns.set(columns.indexOf(old), next);
    }

    /** Adds a CHECK or UNIQUE constraint that PostgreSQL must not get as it is written. */
    void addHidden(Constraint constraint) {
        if (constraint.kind() == Constraint.Kind.CHECK) {
            addCheck(Objects.requireNonNull(constraint.name()), constraint);
        } else {
            String keyName = constraint.name() == null ? names.key(constraint.columns()) : constraint.name();
            String tag = addKey(keyName, constraint.columns());
            alter("ADD CONSTRAINT " + quoteIdentifier(keyName) + " UNIQUE (" + tag + ") " + constraint.options());
        }
    }

    /** Adds a key's tag column and fills it. The caller then puts a unique index on the column, whose name this gives. */
    String addKey(String keyName, List<String> members) {
        requireUnused(keyName);
        if (new HashSet<>(members).size() < members.size()) {
            throw new FedbException("42701", "a column appears twice in key " + quoteIdentifier(keyName));
        }
        int id = freshNumber(
                "SELECT pg_catalog.nextval('fedb.key_id')",
                table -> table.keys().stream().map(Catalog.Key::id));
        String tag = TAG_PREFIX + id;
        String anyNull = members.stream()
                .map(member -> quoteIdentifier(member) + " IS NULL")
                .collect(Collectors.joining(" OR "));
        // The view fedb.logical_index finds the members by their order here.
        String guard = "ADD CONSTRAINT " + tag + " CHECK ((" + anyNull + ") = (" + tag + " IS NULL))";
        alter("ADD COLUMN " + tag + " pg_catalog.uuid, " + guard + " NOT VALID");
        keys.add(new Catalog.Key(keyName, id, members, tag));
        new ExistingRows(this).tag(members);
        alter("VALIDATE CONSTRAINT " + tag);
        return tag;
    }

    /** Drops the tag columns of keys whose index is gone, since tags that may repeat would show frequencies. */
    void dropUnenforcedKeys() {
        dropKeys(key -> !tables.exists(schema, key.name()));
    }

    @Nullable
    Check check(String checkName) {
        return checks.stream()
                .filter(check -> check.name().equals(checkName))
                .findFirst()
                .orElse(null);
    }

    void dropCheck(Check check) {
        lockAsOwner();
        checks.remove(check);
    }

    /** Follows PostgreSQL's dropping of a column, which takes the constraints on it too. */
    void columnDropped(String dropped) {
        dropKeys(key -> key.columns().contains(dropped));
        checks.removeIf(check -> Expressions.columns(check.sql()).contains(dropped));
        Column column = table().column(dropped);
        if (column != null) {
            columns.remove(column);
            tables.dropDomain(column);
        }
    }

    void columnRenamed(String from, String to) {
        UnaryOperator<String> rename = column -> column.equals(from) ? to : column;
        columns.replaceAll(column -> new Column(
                rename.apply(column.name()),
                column.partition(),
                column.type(),
                column.typeModifier(),
                column.collation(),
                column.defaultSql()));
        keys.replaceAll(key -> new Catalog.Key(
                key.name(), key.id(), key.columns().stream().map(rename).toList(), key.tagColumn()));
        checks.replaceAll(check -> new Check(
                check.name(),
                Expressions.withColumns(check.sql(), old -> old.last().equals(from) ? Name.of(to) : old)));
    }

    void constraintRenamed(String from, String to) {
        keys.replaceAll(
                key -> key.name().equals(from) ? new Catalog.Key(to, key.id(), key.columns(), key.tagColumn()) : key);
        checks.replaceAll(check -> check.name().equals(from) ? new Check(to, check.sql()) : check);
    }

    /** The columns, plain ones too, that the confidential keys and checks read. */
    Set<String> constrainedColumns() {
        Set<String> read = new HashSet<>();
        keys.forEach(key -> read.addAll(key.columns()));
        checks.forEach(check -> read.addAll(Expressions.columns(check.sql())));
        return read;
    }

    /** Refuses a name that one of the table's constraints has, whether PostgreSQL knows of it or not. */
    void requireUnused(String constraint) {
        boolean used = check(constraint) != null
                || !tables.strings("""
                SELECT 1 FROM pg_catalog.pg_constraint
                WHERE conrelid = pg_catalog.to_regclass($1) AND conname = $2 AND contype NOT IN ('p', 'u')""", sql(), constraint).isEmpty();
        if (used) {
            throw duplicate(constraint);
        }
    }

    FedbException duplicate(String constraint) {
        return new FedbException(
                "42710",
                "constraint " + quoteIdentifier(constraint) + " for relation " + quoteIdentifier(name)
                        + " already exists");
    }

    /** Stores the entry, if the enclave can enforce all of it. */
    void validateAndSave() {
        if (!columns.isEmpty()) {
            refuseUnseenWrites();
            Planner.validate(table(), tables.session());
        }
        save();
    }

    /** Stores the entry even if it is unchanged, since plans also depend on the plain columns. */
    void save() {
        if (!columns.isEmpty() || tables.catalog().table(schema, name) != null) {
            tables.replace(schema, name, table());
        }
    }

    private void addCheck(String checkName, Constraint constraint) {
        requireUnused(checkName);
        lockAsOwner();
        // Without the table's name in it, the condition outlasts a renaming of the table.
        Check check = new Check(
                checkName,
                Expressions.withColumns(
                        constraint.body(),
                        column -> name.equals(column.qualifier()) ? Name.of(column.last()) : column));
        checks.add(check);
        if (!constraint.hasOption("not valid")) {
            new ExistingRows(this).test(check);
        }
    }

    private void dropKeys(Predicate<Catalog.Key> gone) {
        for (Catalog.Key key : keys.stream().filter(gone).toList()) {
            alter("DROP COLUMN " + quoteIdentifier(key.tagColumn()));
            keys.remove(key);
        }
    }

    /** PostgreSQL changes some columns by itself, which would leave a tag stale or a check untested. */
    private void refuseUnseenWrites() {
        Set<String> constrained = constrainedColumns();
        if (constrained.isEmpty()) {
            return;
        }
        for (String column : tables.strings("""
                SELECT a.attname FROM pg_catalog.pg_attribute a
                WHERE a.attrelid = pg_catalog.to_regclass($1) AND (a.attgenerated <> '' OR EXISTS (
                    SELECT FROM pg_catalog.pg_constraint c
                    WHERE c.conrelid = a.attrelid AND a.attnum = ANY (c.conkey)
                      AND (c.confupdtype IN ('c', 'n', 'd') OR c.confdeltype IN ('n', 'd'))))""", sql())) {
            if (constrained.contains(column)) {
                throw FedbException.unsupported("column " + quoteIdentifier(column)
                        + " shares a key or CHECK with a confidential column, so it cannot be generated or be"
                        + " changed by a foreign key's action");
            }
        }
    }

    /** PostgreSQL counts, but is not trusted: with a number that is in use, two columns or keys would be linked. */
    private int freshNumber(String query, Function<Table, Stream<Integer>> used) {
        int number = Integer.parseInt(tables.string(query));
        Stream<Table> all = Stream.concat(tables.catalog().tables().stream(), Stream.of(table()));
        if (number < 1 || all.flatMap(used).anyMatch(other -> other == number)) {
            throw reused();
        }
        return number;
    }

    private static FedbException reused() {
        return new FedbException("XX001", "a sequence in schema fedb gave a number that is in use or out of range");
    }
}
