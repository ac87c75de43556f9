package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what stands in the way of an online conversion. All that depends on the table counts, unless the swap knows it. */
record ConversionObstacles(ConversionSession work) {
    private static final String OF_THE_SWAP = """
            , leaning AS (
                SELECT d.* FROM pg_depend d, member m
                WHERE refclassid = 'pg_class'::regclass AND (refobjid = m.oid OR refobjid IN (
                        SELECT indexrelid FROM pg_index WHERE indrelid = m.oid
                        UNION ALL SELECT objid FROM pg_depend
                        WHERE classid = 'pg_class'::regclass AND refobjid = m.oid AND refobjsubid > 0 AND deptype = 'i'))
                    OR refclassid = 'pg_type'::regclass
                        AND refobjid IN (m.reltype, (SELECT typarray FROM pg_type WHERE oid = m.reltype)))
            SELECT 'table ' || m.oid::regclass, reason FROM member m, unnest(ARRAY[
                CASE WHEN relkind NOT IN ('r', 'p') OR relpersistence <> 'p' OR reloftype <> 0
                    OR relam NOT IN (0, (SELECT oid FROM pg_am WHERE amname = 'heap'))
                    THEN 'is not an ordinary, logged table' END,
                CASE WHEN level = 0 AND relispartition THEN 'is a partition; name the table at the top' END,
                CASE WHEN relkind = 'r' AND NOT relispartition
                    AND EXISTS (SELECT FROM pg_inherits WHERE m.oid IN (inhrelid, inhparent)) THEN 'takes part in inheritance' END,
                CASE WHEN row_security_active(m.oid) THEN 'has row security that binds this role; use one with BYPASSRLS' END,
                CASE WHEN NOT has_schema_privilege(relowner, relnamespace, 'CREATE')
                    THEN 'has an owner who may not create tables in its schema' END,
                (SELECT 'belongs to ' || pg_describe_object(refclassid, refobjid, 0) FROM pg_depend
                 WHERE classid = 'pg_class'::regclass AND objid = m.oid AND deptype = 'e'),
                (SELECT 'is published by ' || string_agg(pubname, ', ') FROM pg_publication_tables
                 WHERE schemaname = nspname AND tablename = relname),
                (SELECT 'is filled by a subscription' FROM pg_subscription_rel WHERE srrelid = m.oid LIMIT 1),
                (SELECT 'has a security label' FROM pg_seclabel WHERE classoid = 'pg_class'::regclass AND objoid = m.oid LIMIT 1),
                (SELECT 'has privileges that ' || grantor::regrole || ' granted, who is not its owner'
                 FROM (SELECT relacl UNION ALL SELECT attacl FROM pg_attribute WHERE attrelid = m.oid AND NOT attisdropped) lists (acl),
                    aclexplode(acl) WHERE grantor <> relowner LIMIT 1)]) reason
            UNION ALL
            SELECT 'index ' || indexrelid::regclass, 'is invalid' FROM member m JOIN pg_index ON indrelid = m.oid WHERE NOT indisvalid
            UNION ALL
            SELECT pg_describe_object(k.tableoid, k.oid, 0), CASE
                WHEN NOT pg_has_role(c.relowner, 'USAGE') THEN 'belongs to another role'
                WHEN NOT (SELECT bool_and(has_column_privilege(confrelid, n, 'REFERENCES')) FROM unnest(confkey) n)
                    THEN 'needs the REFERENCES privilege'
                WHEN EXISTS (SELECT FROM pg_trigger WHERE tgconstraint = k.oid AND tgenabled <> 'O') THEN 'has disabled triggers' END
            FROM member m JOIN pg_constraint k ON m.oid IN (conrelid, confrelid) JOIN pg_class c ON c.oid = conrelid
            WHERE contype = 'f' AND conparentid = 0
            UNION ALL
            SELECT CASE WHEN r.ev_type = '1' THEN pg_describe_object(v.tableoid, v.oid, 0)
                ELSE pg_describe_object(classid, objid, objsubid) END,
                CASE WHEN refclassid = 'pg_type'::regclass THEN 'takes the table''s whole rows'
                WHEN NOT pg_has_role(coalesce(v.relowner, p.proowner, s.stxowner, guarded.relowner), 'USAGE')
                    THEN 'belongs to another role'
                WHEN r.ev_type = '1' AND v.relkind = 'v' AND v.relpersistence <> 't'
                    OR p.prosqlbody IS NOT NULL OR s.oid IS NOT NULL OR y.oid IS NOT NULL THEN NULL
                ELSE 'cannot be moved to the new table' END
            FROM leaning
            LEFT JOIN pg_rewrite r ON r.tableoid = classid AND r.oid = objid LEFT JOIN pg_class v ON v.oid = ev_class
            LEFT JOIN pg_proc p ON p.tableoid = classid AND p.oid = objid
            LEFT JOIN pg_statistic_ext s ON s.tableoid = classid AND s.oid = objid
            LEFT JOIN pg_policy y ON y.tableoid = classid AND y.oid = objid LEFT JOIN pg_class guarded ON guarded.oid = polrelid
            WHERE deptype <> 'i' AND (deptype = 'n' OR classid <> 'pg_class'::regclass) AND NOT (classid = refclassid AND objid = refobjid)
                AND NOT EXISTS (SELECT FROM pg_trigger t WHERE t.tableoid = classid AND t.oid = objid
                    AND (tgisinternal OR tgrelid IN (SELECT oid FROM member)))
                AND NOT EXISTS (SELECT FROM pg_constraint k WHERE k.tableoid = classid AND k.oid = objid
                    AND (contype = 'f' OR conrelid IN (SELECT oid FROM member)))
                AND NOT EXISTS (SELECT FROM pg_attrdef a WHERE a.tableoid = classid AND a.oid = objid
                    AND adrelid = refobjid AND refobjsubid > 0)""";

    /** {@code kin} has the plain columns that would share a key or a check with a converted one. */
    private static final String OF_THE_COLUMNS = """
            , chosen AS (SELECT a.* FROM member m JOIN pg_attribute a ON attrelid = m.oid AND attname = ANY (converted)
                JOIN pg_type t ON t.oid = atttypid AND typnamespace <> 'fedb'::regnamespace),
            reader AS (
                SELECT classid, objid, refobjid FROM chosen
                JOIN pg_depend ON refclassid = 'pg_class'::regclass AND refobjid = attrelid AND refobjsubid = attnum),
            kin AS (
                SELECT a.* FROM reader JOIN pg_depend USING (classid, objid, refobjid)
                JOIN pg_attribute a ON attrelid = refobjid AND attnum = refobjsubid
                WHERE classid = 'pg_constraint'::regclass AND objid IN (SELECT oid FROM pg_constraint WHERE contype <> 'f')
                    OR classid = 'pg_class'::regclass AND objid IN (SELECT indexrelid FROM pg_index WHERE indisunique)),
            reaching (name) AS (
                SELECT fedb.computing_if(ARRAY(SELECT relname FROM member), ARRAY(SELECT attname FROM chosen),
                    ARRAY(SELECT attname FROM kin))
                EXCEPT SELECT fedb.computing())
            SELECT pg_describe_object(classid, objid, 0), 'reads a column that is to become confidential'
            FROM reader WHERE classid = 'pg_statistic_ext'::regclass
            UNION ALL
            SELECT pg_describe_object(k.tableoid, k.oid, 0), 'is NOT VALID; validate it or drop it'
            FROM member m JOIN pg_constraint k ON conrelid = m.oid
            WHERE NOT convalidated AND (contype = 'n' OR contype = 'c' AND k.oid IN (SELECT objid FROM reader))
            UNION ALL
            SELECT 'foreign key ' || quote_ident(conname), format('changes %I, which would share a key or CHECK with a confidential column', attname)
            FROM kin JOIN pg_constraint ON conrelid = attrelid AND attnum = ANY (conkey)
            WHERE confupdtype IN ('c', 'n', 'd') OR confdeltype IN ('n', 'd')
            UNION ALL
            SELECT 'index ' || indexrelid::regclass, 'is the replica identity, which only a confidential primary key can be'
            FROM chosen JOIN pg_index ON indrelid = attrelid AND attnum = ANY (indkey) WHERE indisreplident AND NOT indisprimary
            UNION ALL
            SELECT pg_describe_object(p.tableoid, p.oid, 0), 'would work on identifiers'
            FROM reaching JOIN pg_proc p ON proname = name AND p.oid >= 16384
            UNION ALL
            SELECT pg_describe_object(c.tableoid, c.oid, 0), 'would work on identifiers' || coalesce((
                SELECT ', by one of: ' || string_agg(part, ', ') FROM (
                    SELECT 'trigger ' || quote_ident(tgname) FROM pg_trigger
                    WHERE tgrelid = c.oid AND NOT tgisinternal AND tgname !~ '^fedb_tag_'
                    UNION ALL SELECT 'policy ' || quote_ident(polname) FROM pg_policy WHERE polrelid = c.oid) parts (part)), '')
            FROM reaching JOIN pg_class c ON relname = name AND relkind IN ('r', 'p', 'v', 'm', 'f') AND c.oid >= 16384""";

    /** Refuses the conversion of these plain columns, naming all that is in its way. */
    void refuseAny(TableEdit source, List<String> columns) {
        if (work.texts("SELECT bool_and(pg_has_role(relowner, 'USAGE')) FROM member")
                .contains("f")) {
            throw new FedbException("42501", "must be owner of table " + source.sql());
        }
        List<List<String>> found = new ArrayList<>();
        if (source.keys().stream().anyMatch(Catalog.Key::awaitsIndex)) {
            found.add(List.of("a rotation of its tags", "is unfinished; run fedb keys rotate tag again"));
        }
        for (String column : columns) {
            work.withoutPath(() -> ColumnRules.needingValues(source, column))
                    .forEach(object -> found.add(List.of(object, "needs the values of " + quoteIdentifier(column))));
        }
        Set<String> named = found.stream().map(row -> row.get(0)).collect(toSet());
        Stream.of(OF_THE_COLUMNS, OF_THE_SWAP)
                .flatMap(query -> work.rows(query).stream())
                .filter(row -> !named.contains(row.get(0)))
                .forEach(found::add);
        refuse(source, found);
    }

    /** The part that must hold under the swap's locks. For the rest, PostgreSQL or the driver would fail the swap. */
    void refuseWhatWouldBeLost(TableEdit source) {
        refuse(source, work.rows(OF_THE_SWAP));
    }

    /** Each row has an object, and a reason or none. */
    private static void refuse(TableEdit source, List<List<String>> found) {
        String list = found.stream()
                .filter(row -> !row.get(1).isEmpty())
                .map(row -> "\n  " + row.get(0) + " " + row.get(1))
                .distinct()
                .collect(joining());
        if (!list.isEmpty()) {
            throw FedbException.unsupported("these are in the way of converting " + source.sql() + ":" + list);
        }
    }
}
