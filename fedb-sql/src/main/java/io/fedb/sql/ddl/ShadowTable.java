package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;
import static io.fedb.sql.Sql.quoteLiteral;

import io.fedb.protocol.FedbException;
import io.fedb.sql.bind.Relations;
import io.fedb.sql.catalog.Catalog.Check;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.catalog.Catalog.TableName;
import io.fedb.sql.ddl.ConversionSession.Member;
import io.fedb.sql.syntax.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Makes and drops the empty twin of a table and its partitions. It is converted as SET CONFIDENTIAL would convert the
 * table itself. Columns that are confidential already keep their domains and tags.
 */
record ShadowTable(ConversionSession work) {
    /** Where the row is in the original. No key is needed to follow it, and the log holds no value. */
    static final String PLACE = "fedb_source_row";

    static final String IS_FENCE = """
            EXISTS (SELECT FROM pg_depend
                WHERE classid = 'pg_class'::regclass AND objid = indexrelid AND refobjid = 'fedb.fence'::regproc)""";

    private static final String CREATE = """
            SELECT format('CREATE TABLE %s (LIKE %s INCLUDING DEFAULTS INCLUDING CONSTRAINTS INCLUDING GENERATED'
                    || ' INCLUDING STORAGE INCLUDING COMPRESSION, fedb_source_row pg_catalog.tid) %s %s', shadow, source,
                    coalesce('PARTITION BY ' || pg_get_partkeydef(oid), 'USING heap'),
                    (SELECT 'TABLESPACE ' || quote_ident(spcname) FROM pg_tablespace WHERE oid = reltablespace)),
                (SELECT format('ALTER TABLE %s ATTACH PARTITION %s %s', parent.shadow, m.shadow, pg_get_expr(m.relpartbound, m.oid))
                 FROM pg_inherits JOIN member parent ON parent.oid = inhparent WHERE inhrelid = m.oid)
            FROM member m ORDER BY level""";

    /** The statements that give the shadow the indexes of {@code @side}, each named by {@code @name}. */
    private static final String INDEXES = """
            , made AS (
                SELECT i.oid, m.level, m.shadow, m.nspname, @name AS name, indisunique, i.reltablespace, k.oid AS key,
                    CASE contype WHEN 'p' THEN 'PRIMARY KEY' ELSE 'UNIQUE' END AS kind, condeferrable, condeferred,
                    k.oid IS NOT NULL AND (indisexclusion OR m.relkind = 'p') AS whole,
                    substr(pg_get_indexdef(i.oid), 1 + length(format('CREATE %sINDEX %I ON %s%s ', CASE WHEN indisunique THEN 'UNIQUE ' END,
                        i.relname, CASE WHEN m.relkind = 'p' THEN 'ONLY ' END, m.@side))) AS body
                FROM member m JOIN pg_index ON indrelid = to_regclass(m.@side) JOIN pg_class i ON i.oid = indexrelid
                LEFT JOIN pg_constraint k ON conindid = i.oid AND contype IN ('p', 'u', 'x')
                WHERE NOT @fence)
            SELECT CASE WHEN whole THEN format('ALTER TABLE ONLY %s ADD CONSTRAINT %I %s', shadow, name, pg_get_constraintdef(key))
                    ELSE format('CREATE %sINDEX %I ON ONLY %s %s', CASE WHEN indisunique THEN 'UNIQUE ' END, name, shadow, body) END,
                CASE WHEN key IS NOT NULL AND NOT whole THEN format('ALTER TABLE %s ADD %s USING INDEX %I %s %s', shadow, kind, name,
                    CASE WHEN condeferrable THEN 'DEFERRABLE' END, CASE WHEN condeferred THEN 'INITIALLY DEFERRED' END) END,
                (SELECT format('ALTER INDEX %I.%I SET TABLESPACE %I', nspname, name, spcname) FROM pg_tablespace WHERE oid = reltablespace),
                (SELECT format('ALTER INDEX %I.%I ATTACH PARTITION %I.%I', parent.nspname, parent.name, made.nspname, made.name)
                 FROM pg_inherits JOIN made parent ON parent.oid = inhparent WHERE inhrelid = made.oid)
            FROM made ORDER BY level, oid""".replace("@fence", IS_FENCE);

    /** PostgreSQL chooses new names for the partitions' indexes that the conversion has made again. */
    private static final String RENAME_REMADE = """
            SELECT format('ALTER INDEX %s RENAME TO %I', remade.indexrelid::regclass, prefix || original.indexrelid)
            FROM member m JOIN pg_index original ON original.indrelid = m.oid
            JOIN pg_index remade ON remade.indrelid = to_regclass(shadow)
            JOIN pg_class top ON top.oid = pg_partition_root(remade.indexrelid)
            WHERE top.relname = prefix || pg_partition_root(original.indexrelid)::oid
                AND to_regclass(format('%I.%I', nspname, prefix || original.indexrelid)) IS NULL""";

    /** Indexes are built faster over all the rows. The checks that old rows are excused from come back at the swap. */
    private static final String UNBURDEN = """
            SELECT CASE WHEN k.oid IS NULL THEN 'DROP INDEX ' || indexrelid::regclass
                ELSE format('ALTER TABLE %s DROP CONSTRAINT %I', shadow, conname) END
            FROM member JOIN pg_index ON indrelid = to_regclass(shadow) JOIN pg_class i ON i.oid = indexrelid
            LEFT JOIN pg_constraint k ON conindid = i.oid AND contype IN ('p', 'u', 'x')
            WHERE NOT i.relispartition AND NOT @fence
            UNION ALL SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', shadow, conname)
            FROM member m JOIN pg_constraint ON conrelid = m.oid WHERE contype = 'c' AND NOT convalidated AND coninhcount = 0
            UNION ALL SELECT format('CREATE INDEX %I ON %s (fedb_source_row)', prefix || oid || '_places', shadow)
            FROM member WHERE relkind = 'r'""".replace("@fence", IS_FENCE);

    void create(Mentions mentions) {
        Conversion conversion = work.conversion();
        Tables tables = new Tables(work.session());
        work.run("LOCK " + conversion.sql() + " IN ACCESS SHARE MODE");
        TableEdit source = new TableEdit(tables, conversion.schema(), conversion.table());
        Set<String> existing = source.columnNames();
        conversion.columns().forEach(column -> Rules.requireColumn(column, existing.contains(column)));
        for (Column column : source.table().columns()) {
            if (column.isOptional() && conversion.columns().contains(column.name())) {
                throw FedbException.unsupported(
                        "column " + quoteIdentifier(column.name()) + " is CONFIDENTIAL OPTIONAL, and may"
                                + " have public values; ALTER TABLE ... SET CONFIDENTIAL protects them all");
            }
        }
        List<String> plain = conversion.columns().stream()
                .filter(column -> !source.isConfidential(column))
                .toList();
        if (plain.isEmpty()) {
            return;
        }
        new ConversionObstacles(work).refuseAny(source, plain);
        mentions.refuseDependent("a conversion", Name.of(conversion.table()));
        List<Member> members = work.members();
        if (!source.table().columns().isEmpty() && members.size() > 1) {
            // Enters any partition that was made past FEDB, since each is read by its own name.
            source.save();
        }
        createProgress();
        work.runAll(work.texts(CREATE));
        work.runAll(work.texts(indexes("source", "prefix || i.oid")));
        Belongings belongings = new Belongings(work);
        work.runAll(belongings.settings());

        TableName top = members.get(0).shadow();
        tables.replace(entries(tables, members, source.table(), Member::shadow));
        TableEdit shadow = new TableEdit(tables, top.schema(), top.name());
        shadow.setLayout(Layouts.described(shadow.sql(), tables));
        shadow.addTriggers();
        plain.forEach(column -> new Retyping(shadow, mentions, column).setConfidential(false));
        shadow.validateAndSave();
        // The table's own are taken at the swap, since PostgreSQL cannot tell when they change.
        Set<String> own = source.checks().stream().map(Check::name).collect(Collectors.toSet());
        shadow.checks().removeIf(check -> own.contains(check.name()));

        work.runAll(work.texts(RENAME_REMADE));
        List<String> later = new ArrayList<>(work.texts(indexes("shadow", "i.relname")));
        later.add("ANALYZE " + shadow.sql());
        work.defer(later);
        work.runAll(work.texts(UNBURDEN));
        belongings.revokeAll(members.stream().map(Member::shadowSql).toList());
        tables.replace(entries(tables, members, shadow.table(), Member::shadow));
    }

    void drop() {
        Conversion conversion = work.conversion();
        Tables tables = new Tables(work.session());
        work.lockProgress();
        List<Table> entries = tables.catalog().tables().stream()
                .filter(table -> table.name().startsWith(conversion.prefix()))
                .toList();
        TableLocks locks = new TableLocks(work);
        for (Table entry : entries) {
            String name = quoteIdentifier(entry.schema(), entry.name());
            if (entry.parent() == null && tables.exists(entry.schema(), entry.name())) {
                locks.stopVacuum(List.of(name));
                work.run("DROP TABLE " + name);
            }
        }
        tables.forget(entries);
        locks.stopVacuum(work.texts("SELECT source FROM member WHERE level = 0"));
        // This takes the trigger along, and so needs the table's lock.
        work.run("DROP FUNCTION IF EXISTS " + conversion.own("note") + " CASCADE");
        work.run("DROP TABLE IF EXISTS " + conversion.own("log") + ", " + conversion.progressTable());
    }

    /** An entry like the model for each member, under the name that the member or its shadow has in PostgreSQL now. */
    List<Table> entries(Tables tables, List<Member> members, Table model, Function<Member, TableName> place) {
        Map<TableName, TableName> parents = new HashMap<>();
        Map<List<String>, String> keyNames = new HashMap<>();
        List<String> names = members.stream()
                .map(place)
                .map(name -> quoteIdentifier(name.schema(), name.name()))
                .toList();
        for (List<String> row : work.rows("""
                SELECT n.nspname, c.relname, pn.nspname, p.relname, attname, i.relname
                FROM unnest(%s::text[]) name JOIN pg_class c ON c.oid = to_regclass(name) JOIN pg_namespace n ON n.oid = c.relnamespace
                LEFT JOIN (pg_inherits JOIN pg_class p ON p.oid = inhparent JOIN pg_namespace pn ON pn.oid = p.relnamespace)
                    ON inhrelid = c.oid
                LEFT JOIN (pg_index JOIN pg_class i ON i.oid = indexrelid JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[0])
                    ON indrelid = c.oid AND indisunique""".formatted(quoteLiteral(Relations.array(names))))) {
            parents.put(new TableName(row.get(0), row.get(1)), new TableName(row.get(2), row.get(3)));
            keyNames.put(List.of(row.get(0), row.get(1), row.get(4)), row.get(5));
        }
        List<Table> entries = new ArrayList<>();
        for (Member member : members) {
            TableName name = place.apply(member);
            Table old = tables.catalog().table(name.schema(), name.name());
            // A sealed order of columns is never replaced by PostgreSQL's word.
            entries.add(new Table(
                    name.schema(),
                    name.name(),
                    model.columns(),
                    model.keys().stream()
                            .map(key -> key.named(keyNames.getOrDefault(
                                    List.of(name.schema(), name.name(), key.tagColumn()), key.tagColumn())))
                            .toList(),
                    model.checks(),
                    entries.isEmpty() ? null : parents.get(name),
                    old != null && name.equals(member.source())
                            ? old.layout()
                            : Layouts.described(names.get(entries.size()), tables)));
        }
        return entries;
    }

    private void createProgress() {
        Conversion conversion = work.conversion();
        work.run("CREATE TABLE " + conversion.progressTable() + """
                 (step pg_catalog.text DEFAULT 'WATCH', columns pg_catalog.text[], fingerprint pg_catalog.text,
                  leaf pg_catalog.oid DEFAULT 0, page bigint DEFAULT 0, copied bigint DEFAULT 0, share real DEFAULT 0,
                  pending pg_catalog.text[], contended pg_catalog.text[] DEFAULT '{}', setbacks integer DEFAULT 0)""");
        work.run("CREATE TABLE " + conversion.own("log")
                + " (leaf pg_catalog.oid, old_place pg_catalog.tid, new_place pg_catalog.tid)");
        work.run("CREATE FUNCTION " + conversion.own("note")
                + "() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS "
                + quoteLiteral("BEGIN INSERT INTO " + conversion.own("log")
                        + " VALUES (TG_RELID, OLD.ctid, NEW.ctid); RETURN NULL; END"));
        work.run("REVOKE ALL ON FUNCTION " + conversion.own("note") + " FROM PUBLIC");
        String owner = work.texts("SELECT relowner::regrole FROM member WHERE level = 0")
                .get(0);
        work.run("ALTER FUNCTION " + conversion.own("note") + " OWNER TO " + owner);
        List<String> both = List.of(conversion.progressTable(), conversion.own("log"));
        both.forEach(table -> work.run("ALTER TABLE " + table + " OWNER TO " + owner));
        new Belongings(work).revokeAll(both);
        work.run(
                "INSERT INTO " + conversion.progressTable()
                        + " (columns) VALUES ($1::pg_catalog.text::pg_catalog.text[])",
                Relations.array(conversion.columns()));
        work.noteFingerprint();
    }

    private static String indexes(String side, String name) {
        return INDEXES.replace("@side", side).replace("@name", name);
    }
}
