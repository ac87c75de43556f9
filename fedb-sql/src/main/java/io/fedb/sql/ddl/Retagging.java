package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;
import static java.util.Objects.requireNonNull;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.KeyKind;
import io.fedb.sql.catalog.TagIndex;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * {@code ALTER INDEX key RETAG step}, which moves a unique key of a live table to the newest tag key. The key gets a
 * successor, with a number and a tag column of its own. Every write fills both columns, while searches and uniqueness
 * rest on the old one until the swap. Each step is a transaction, and after an interruption all can be run again.
 */
public record Retagging(Name index, Step step) implements Command.Run {
    /** The session's setting that holds the page at which {@link Step#FILL} goes on. It is empty once that is done. */
    public static final String NEXT_PAGE = "fedb.retag_page";

    public enum Step {
        /** Adds the successor, unless there is one. */
        START,
        /** Tags a few pages' rows. After the last page it goes back for any that moved, or else guards the column. */
        FILL,
        /** Validates the guards. The successor's index may then be built concurrently, under its name. */
        VALIDATE,
        /** Puts the successor in the key's place. No snapshot from before the last FILL may be left. */
        SWAP
    }

    /** The statements that give a tag column the privileges of another, in a table and its partitions. */
    private static final String GRANTS = """
            SELECT pg_catalog.format('GRANT %s (%I) ON %s TO %s %s', privilege_type, $3::pg_catalog.text,
                attrelid::pg_catalog.regclass, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::pg_catalog.regrole::pg_catalog.text END,
                CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END)
            FROM pg_catalog.pg_attribute, pg_catalog.aclexplode(attacl)
            WHERE attname = $2 AND attrelid IN (SELECT t.oid FROM\s""" + ExistingRows.TREE + ")";

    /** For each of an index's partitions, its table, its qualified name and its bare one. */
    private static final String PARTITIONS = """
            SELECT indrelid, relid, relname FROM pg_catalog.pg_partition_tree(pg_catalog.to_regclass($1))
            JOIN pg_catalog.pg_index ON indexrelid = relid JOIN pg_catalog.pg_class c ON c.oid = relid
            WHERE level > 0""";

    /**
     * For each view's stand-in that groups by a primary key's tags, a statement that lets go of that column, and one that
     * takes up another.
     */
    private static final String STAND_INS = """
            SELECT head || 'SELECT ' || (
                    SELECT coalesce(pg_catalog.string_agg(pg_catalog.format('NULL::%s %s AS %I',
                        pg_catalog.format_type(atttypid, atttypmod),
                        'COLLATE ' || nullif(attcollation, 0)::pg_catalog.regcollation, attname), ', ' ORDER BY attnum), '')
                    FROM pg_catalog.pg_attribute WHERE attrelid = v.oid AND attnum > 0),
                head || pg_catalog.regexp_replace(pg_catalog.pg_get_viewdef(v.oid), '[[:<:]]' || $2 || '[[:>:]]', $3, 'g')
            FROM pg_catalog.pg_class v, pg_catalog.format('CREATE OR REPLACE VIEW %s %s AS ', v.oid::pg_catalog.regclass,
                'WITH (' || pg_catalog.array_to_string(reloptions, ', ') || ')') head
            WHERE relkind = 'v' AND v.oid IN (
                SELECT ev_class FROM pg_catalog.pg_rewrite r JOIN pg_catalog.pg_depend ON classid = r.tableoid AND objid = r.oid
                JOIN pg_catalog.pg_attribute ON attrelid = refobjid AND attnum = refobjsubid
                WHERE attname = $2::pg_catalog.text AND attrelid IN (SELECT t.oid FROM\s""" + ExistingRows.TREE + "))";

    /** Reads from after the word RETAG. */
    static Command read(Cursor in, Name index) {
        for (Step step : Step.values()) {
            if (in.accept(step.name().toLowerCase(Locale.ROOT))) {
                in.expectEnd();
                return new Retagging(index, step);
            }
        }
        throw in.syntaxError();
    }

    /** The key that is being filled to take this one's place, if any. */
    public static Catalog.@Nullable Key successor(Catalog.Table table, Catalog.Key key) {
        return table.keys().stream()
                .filter(other -> other.awaitsIndex() && meaning(other).equals(meaning(key)))
                .findAny()
                .orElse(null);
    }

    public String sql() {
        return "ALTER INDEX " + index.sql() + " RETAG " + step;
    }

    @Override
    public String run(DdlSession session) {
        Tables tables = new Tables(session);
        for (TableEdit edit : Indexes.owners(tables, List.of(index))) {
            for (Catalog.Key key : edit.keys()) {
                if (key.name().equals(index.last()) && !key.awaitsIndex()) {
                    run(edit, key, successor(edit.table(), key));
                    return "ALTER INDEX";
                }
            }
        }
        throw new FedbException("42704", "index " + index.sql() + " is not a confidential key");
    }

    private void run(TableEdit edit, Catalog.Key key, Catalog.@Nullable Key next) {
        new ExistingRows(edit).requireNewestRows("rotating the tags of");
        if (step == Step.START) {
            if (next == null) {
                start(edit, key);
            }
            goOnAt(edit, "0");
        } else if (next == null) {
            throw new FedbException(
                    "55000", "table " + edit.sql() + " was altered while its tags were rotated; run the command again");
        } else if (step == Step.FILL) {
            fill(edit, key, next);
        } else if (step == Step.VALIDATE) {
            validate(edit, key, next);
        } else {
            swap(edit, key, next);
        }
    }

    /** A conversion's shadow repeats its table's keys, and the conversion starts afresh if either changes. */
    public static void refuseBesideConversion(Catalog catalog) {
        if (catalog.tables().stream().anyMatch(table -> table.name().startsWith(Conversion.PREFIX))) {
            throw new FedbException("55006", "a run of fedb protect is unfinished; finish or abandon it first");
        }
    }

    private static void start(TableEdit edit, Catalog.Key key) {
        refuseBesideConversion(edit.tables().catalog());
        Keys keys = new Keys(edit);
        int id = keys.freshId();
        String tag = TableEdit.TAG_PREFIX + id;
        keys.addColumn(
                new Catalog.Key(tag, id, key.columns(), tag, key.parts(), key.predicate(), weak(key), key.routing()));
        edit.tables()
                .strings(GRANTS, edit.sql(), key.tagColumn(), tag)
                .forEach(edit.tables().session()::query);
        edit.validateAndSave();
    }

    private static void fill(TableEdit edit, Catalog.Key key, Catalog.Key next) {
        String untagged = next.tagColumn() + " IS NULL AND " + key.tagColumn() + " IS NOT NULL";
        ExistingRows rows = new ExistingRows(edit);
        String noted = edit.tables().string("SHOW " + NEXT_PAGE);
        long first = noted.isEmpty() ? 0 : Long.parseLong(noted);
        long end = rows.tagSome(next, untagged, first);
        // A row that has its tag keeps it, so if one snapshot shows none without, then no later one will.
        String page = end > first ? "" + end : rows.firstPageWith(untagged);
        if (page.isEmpty() && !has(edit, "pg_constraint WHERE conname = $2 AND conrelid", next.tagColumn())) {
            edit.alter("ADD " + new Keys(edit).guardConstraint(next) + " NOT VALID");
            if (key.kind() == KeyKind.PRIMARY) {
                edit.alter(
                        "ADD CONSTRAINT " + notNull(next) + " CHECK (" + next.tagColumn() + " IS NOT NULL) NOT VALID");
            }
        }
        goOnAt(edit, page);
    }

    private static void validate(TableEdit edit, Catalog.Key key, Catalog.Key next) {
        edit.alter("VALIDATE CONSTRAINT " + next.tagColumn());
        if (key.kind() == KeyKind.PRIMARY) {
            edit.alter("VALIDATE CONSTRAINT " + notNull(next));
        }
        if (hasIndex(edit, next, "NOT indisvalid")) {
            edit.tables().session().query("DROP INDEX " + indexOf(edit, next));
        }
    }

    private static void swap(TableEdit edit, Catalog.Key key, Catalog.Key next) {
        DdlSession session = edit.tables().session();
        edit.lockAsOwner();
        // Fails unless FILL has finished.
        validate(edit, key, next);
        Keys keys = new Keys(edit);
        UniqueKey definition = keys.definitionOf(key);
        List<Trimming> trimmings = Trimming.ofIndex(session, indexOf(edit, key));
        List<List<@Nullable String>> oldPartitions = session.query(PARTITIONS, indexOf(edit, key));
        Catalog.Key heir = new Catalog.Key(
                key.name(),
                next.id(),
                key.columns(),
                next.tagColumn(),
                key.parts(),
                key.predicate(),
                key.kind(),
                key.routing());
        edit.keys().remove(next);
        edit.keys().add(edit.keys().indexOf(key), heir);
        List<List<@Nullable String>> standIns = session.query(STAND_INS, edit.sql(), key.tagColumn(), next.tagColumn());
        standIns.forEach(view -> session.query(String.valueOf(view.get(0))));
        keys.drop(key::equals);
        String name = quoteIdentifier(key.name());
        if (!hasIndex(edit, next, "indisvalid")) {
            session.query(definition.sql(edit.sql(), new TagIndex(edit.table(), heir)));
        } else if (definition.constraint()) {
            edit.alter("ADD CONSTRAINT " + name + (key.kind() == KeyKind.PRIMARY ? " PRIMARY KEY" : " UNIQUE")
                    + " USING INDEX " + next.name());
        } else {
            session.query("ALTER INDEX " + indexOf(edit, next) + " RENAME TO " + name);
        }
        if (key.kind() == KeyKind.PRIMARY) {
            edit.alter("DROP CONSTRAINT " + notNull(next));
        }
        // Detaching a partition, or changing a plain column's type, gives every key its trigger.
        keys.dropTrigger(heir);
        keys.addTrigger(heir);
        restoreNames(edit, heir, oldPartitions);
        trimmings.forEach(trimming -> session.query(trimming.statement()));
        standIns.forEach(view -> session.query(String.valueOf(view.get(1))));
        edit.validateAndSave();
    }

    /** In two rounds, since PostgreSQL may have given one partition's index the old name of another's. */
    private static void restoreNames(TableEdit edit, Catalog.Key heir, List<List<@Nullable String>> old) {
        DdlSession session = edit.tables().session();
        Map<String, String> names = new HashMap<>();
        old.forEach(row -> names.put(String.valueOf(row.get(0)), String.valueOf(row.get(2))));
        List<UnaryOperator<String>> rounds =
                List.of(table -> heir.tagColumn() + "_" + table, table -> requireNonNull(names.get(table)));
        for (UnaryOperator<String> name : rounds) {
            for (List<@Nullable String> row : session.query(PARTITIONS, indexOf(edit, heir))) {
                session.query("ALTER INDEX " + row.get(1) + " RENAME TO "
                        + quoteIdentifier(name.apply(String.valueOf(row.get(0)))));
            }
        }
    }

    private static List<@Nullable Object> meaning(Catalog.Key key) {
        return Arrays.asList(key.columns(), key.parts(), key.predicate(), weak(key));
    }

    /** The planner would group by the tags of a primary key. */
    private static KeyKind weak(Catalog.Key key) {
        return key.kind() == KeyKind.PRIMARY ? KeyKind.UNIQUE : key.kind();
    }

    /** Names the CHECK that spares ADD PRIMARY KEY a scan under its lock. */
    private static String notNull(Catalog.Key next) {
        return next.tagColumn() + "_filled";
    }

    private static String indexOf(TableEdit edit, Catalog.Key key) {
        return quoteIdentifier(edit.table().schema(), key.name());
    }

    private static boolean hasIndex(TableEdit edit, Catalog.Key next, String state) {
        return has(
                edit,
                "pg_index WHERE indexrelid = pg_catalog.to_regclass($2) AND indisunique AND " + state + " AND indrelid",
                indexOf(edit, next));
    }

    /** The text ends with the system catalog's column that must be the table. */
    private static boolean has(TableEdit edit, String rows, String name) {
        return !edit.tables()
                .strings("SELECT 1 FROM pg_catalog." + rows + " = pg_catalog.to_regclass($1)", edit.sql(), name)
                .isEmpty();
    }

    private static void goOnAt(TableEdit edit, String page) {
        edit.tables().session().query("SELECT pg_catalog.set_config($1, $2, false)", NEXT_PAGE, page);
    }
}
