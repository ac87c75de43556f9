package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;
import static io.fedb.sql.Sql.quoteLiteral;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Fid;
import io.fedb.sql.Planner;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Check;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.catalog.Catalog.TableName;
import io.fedb.sql.catalog.Layout;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Publication;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes one table in PostgreSQL and in the catalog, in step. */
final class TableEdit {
    static final String TAG_PREFIX = "fedb_tag_";

    private final Tables tables;
    private final String schema;
    private final String name;
    private final @Nullable TableName parent;
    private final ConstraintNames names;
    private final List<Column> columns = new ArrayList<>();
    private final List<Catalog.Key> keys = new ArrayList<>();
    private final List<Check> checks = new ArrayList<>();
    private Layout layout = Layout.UNKNOWN;
    /** What has become of the layout since it was saved, which the partitions must follow. */
    private Function<Layout, Layout> layoutChanges = Function.identity();

    TableEdit(Tables tables, String schema, String name) {
        this.tables = tables;
        this.schema = schema;
        this.name = name;
        this.names = new ConstraintNames(tables, schema, name);
        Table entry = tables.catalog().table(schema, name);
        this.parent = entry == null ? null : entry.parent();
        if (entry != null) {
            columns.addAll(entry.columns());
            keys.addAll(entry.keys());
            checks.addAll(entry.checks());
            layout = entry.layout();
        }
    }

    Tables tables() {
        return tables;
    }

    ConstraintNames names() {
        return names;
    }

    Partitions partitions() {
        return new Partitions(this);
    }

    /** The entry's keys, to be changed in place. */
    List<Catalog.Key> keys() {
        return keys;
    }

    /** The entry's checks, to be changed in place. */
    List<Check> checks() {
        return checks;
    }

    /** The table's qualified name. */
    String sql() {
        return quoteIdentifier(schema, name);
    }

    Table table() {
        return new Table(schema, name, List.copyOf(columns), List.copyOf(keys), List.copyOf(checks), parent, layout);
    }

    void setLayout(Layout next) {
        layout = next;
    }

    void changeLayout(UnaryOperator<Layout> change) {
        layout = change.apply(layout);
        layoutChanges = layoutChanges.andThen(change);
    }

    Layout changed(Layout ofPartition) {
        return layoutChanges.apply(ofPartition);
    }

    boolean isConfidential(String column) {
        return table().column(column) != null;
    }

    /** SQL for a confidential column's values, as a write that must not change which are public needs them. */
    String unchanged(String column) {
        String sql = quoteIdentifier(column);
        return columns.stream().anyMatch(own -> own.name().equals(column) && own.isOptional())
                ? Publication.keeping(sql)
                : sql;
    }

    /** The names of all the columns, plain ones too. */
    Set<String> columnNames() {
        return tables.columnNames(sql());
    }

    void alter(String action) {
        tables.session().query("ALTER TABLE " + sql() + " " + action);
    }

    void dropTrigger(String trigger) {
        // IF EXISTS would give the application a notice.
        if (!tables.strings("""
                SELECT 1 FROM pg_catalog.pg_trigger
                WHERE tgrelid = pg_catalog.to_regclass($1) AND tgname = $2 AND tgparentid = 0""", sql(), trigger).isEmpty()) {
            tables.session().query("DROP TRIGGER " + quoteIdentifier(trigger) + " ON " + sql());
        }
    }

    /** For a table that has the entry's columns, but has lost the triggers on them or never had them. */
    void addTriggers() {
        keys.forEach(new Keys(this)::addTrigger);
        columns.forEach(new Companions(this)::guard);
    }

    /** For changes that PostgreSQL is not told of: it still checks that the role owns the table, and locks it. */
    void lockAsOwner() {
        alter("SET WITHOUT OIDS");
        if (tables.withPartitions(Set.of(new TableName(schema, name))).size() > 1) {
            // LOCK reaches the partitions too, but under autocommit it runs only inside a block.
            tables.session().query("DO " + quoteLiteral("BEGIN LOCK " + sql() + "; END"));
        }
    }

    /** Enters a column like this one, with a new domain and no DEFAULT. */
    Column createDomain(Column like) {
        int partition = freshNumber(
                "SELECT fedb.create_partition(" + like.type().oid() + ", " + like.typeModifier() + ")",
                table -> table.columns().stream().map(Column::partition));
        if (partition > Fid.MAX_PARTITION) {
            throw reused();
        }
        Column column = new Column(like.name(), partition, like.type(), like.typeModifier(), like.collation(), null);
        columns.add(column);
        return column;
    }

    static String domainOf(Column column) {
        return "fedb.p" + column.partition();
    }

    /** Puts a confidential column in the place of any of that name. Null leaves the name plain. */
    void putColumn(String column, @Nullable Column next) {
        int index = columns.indexOf(table().column(column));
        if (index >= 0) {
            columns.remove(index);
        }
        if (next != null) {
            columns.add(index < 0 ? columns.size() : index, next);
        }
    }

    /**
     * Sets or drops a confidential column's DEFAULT. PostgreSQL gets one that fails, so that an INSERT that did not know
     * of the real one cannot store NULL.
     */
    void setDefault(String column, @Nullable String expression) {
        String sql = "null".equals(expression) ? null : expression;
        alter("ALTER " + quoteIdentifier(column)
                + (sql == null ? " DROP DEFAULT" : " SET DEFAULT fedb.sealed_default()"));
        putColumn(column, Objects.requireNonNull(table().column(column)).withDefault(sql));
    }

    @Nullable
    Check check(String checkName) {
        return checks.stream()
                .filter(check -> check.name().equals(checkName))
                .findFirst()
                .orElse(null);
    }

    /** Adds a CHECK to the entry if it reads a confidential column, and otherwise to PostgreSQL. */
    void addCheck(Check given) {
        if (Expressions.columns(given.sql()).stream().noneMatch(this::isConfidential)) {
            alter("ADD CONSTRAINT " + quoteIdentifier(given.name()) + " CHECK (" + given.sql() + ")"
                    + (given.valid() ? "" : " NOT VALID"));
            return;
        }
        requireUnused(given.name());
        lockAsOwner();
        Check check = new Check(given.name(), unqualified(given.sql()), given.valid());
        checks.add(check);
        if (check.valid()) {
            new ExistingRows(this).test(check);
        }
    }

    void validateCheck(Check check) {
        lockAsOwner();
        Collections.replaceAll(checks, check, check.validated());
        new ExistingRows(this).test(check);
    }

    void dropCheck(Check check) {
        lockAsOwner();
        checks.remove(check);
    }

    /** Without the table's name in it, an expression outlasts a renaming of the table. */
    String unqualified(String expression) {
        return Expressions.withColumns(
                expression, column -> name.equals(column.qualifier()) ? Name.of(column.last()) : column);
    }

    /**
     * Drops the tag columns of keys whose index is gone, since tags that may repeat would show frequencies. A successor
     * goes too, as its key may be among them, unless it is a parent's.
     */
    void dropUnenforcedKeys() {
        new Keys(this).drop(key -> key.awaitsIndex() ? parent == null : !tables.exists(schema, key.name()));
    }

    /** Follows PostgreSQL's dropping of a column. */
    void columnDropped(String dropped) {
        changeLayout(old -> old.without(dropped));
        checks.removeIf(check -> Expressions.columns(check.sql()).contains(dropped));
        Column column = table().column(dropped);
        if (column != null) {
            columns.remove(column);

            tables.dropDomain(column);
        }
    }

    void columnRenamed(String from, String to) {
        changeLayout(old -> old.renaming(from, to));
        UnaryOperator<String> rename = column -> column.equals(from) ? to : column;
        UnaryOperator<String> within =
                sql -> Expressions.withColumns(sql, old -> old.last().equals(from) ? Name.of(to) : old);
        columns.replaceAll(column -> column.named(rename.apply(column.name())));
        keys.replaceAll(key -> new Catalog.Key(
                key.name(),
                key.id(),
                key.columns().stream().map(rename).toList(),
                key.tagColumn(),
                key.parts().stream().map(within).toList(),
                key.predicate() == null ? null : within.apply(key.predicate()),
                key.kind(),
                key.routing().stream().map(rename).toList()));
        checks.replaceAll(check -> new Check(check.name(), within.apply(check.sql()), check.valid()));
    }

    void constraintRenamed(String from, String to) {
        keys.replaceAll(key -> key.name().equals(from) ? key.named(to) : key);
        checks.replaceAll(check -> check.name().equals(from) ? new Check(to, check.sql(), check.valid()) : check);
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
            partitions().refuseOwnRules();
            tables.replace(Stream.concat(Stream.of(table()), partitions().entries().stream())
                    .toList());
            CheckedColumns.note(table(), tables);
        }
        layoutChanges = Function.identity();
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
    int freshNumber(String query, Function<Table, Stream<Integer>> used) {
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
