package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteLiteral;

import io.fedb.sql.bind.Relations;
import io.fedb.sql.ddl.ConversionSession.Member;
import java.util.List;
import java.util.stream.Stream;

/** Has PostgreSQL write the statements that give a shadow all that belongs to its table, or points at it. */
record Belongings(ConversionSession work) {
    /**
     * Statements for each stage of the swap.
     *
     * @param release before the shadow takes the table's name
     * @param redirect after that, while the table still exists
     * @param granted the relations whose privileges {@code restore} gives
     * @param restore after the table is dropped
     * @param later those that read all the rows, and need no lock that stops a write meanwhile
     */
    record Move(
            List<String> release,
            List<String> redirect,
            List<String> granted,
            List<String> restore,
            List<String> later) {}

    private static final String SETTINGS = """
            , option AS (
                SELECT shadow, side, kind || quote_ident(option_name) AS name, option_value AS value
                FROM member m, LATERAL (VALUES ('old', m.oid), ('new', to_regclass(shadow)::oid)) sides (side, relation)
                JOIN pg_class c ON c.oid = relation LEFT JOIN pg_class toast ON toast.oid = c.reltoastrelid,
                    LATERAL (VALUES ('', c.reloptions), ('toast.', toast.reloptions)) lists (kind, list), pg_options_to_table(list))
            SELECT format('ALTER TABLE %s OWNER TO %s', shadow, relowner::regrole),
                (SELECT 'ALTER TABLE ' || shadow || ' RESET (' || string_agg(name, ', ') || ')'
                 FROM option WHERE shadow = m.shadow AND side = 'new' GROUP BY shadow),
                (SELECT 'ALTER TABLE ' || shadow || ' SET (' || string_agg(format('%s = %L', name, value), ', ') || ')'
                 FROM option WHERE shadow = m.shadow AND side = 'old' GROUP BY shadow)
            FROM member m
            UNION ALL
            SELECT NULL, CASE WHEN attstattarget >= 0
                    THEN format('ALTER TABLE ONLY %s ALTER %I SET STATISTICS %s', shadow, attname, attstattarget) END,
                (SELECT format('ALTER TABLE ONLY %s ALTER %I SET (', shadow, attname)
                    || string_agg(format('%I = %L', option_name, option_value), ', ') || ')' FROM pg_options_to_table(attoptions))
            FROM member m JOIN pg_attribute ON attrelid = m.oid AND attnum > 0 AND NOT attisdropped AND attname !~ '^fedb_tag_'""";

    /**
     * The foreign keys from and to the table. Each comes back as NOT VALID, on every leaf of the table that has it, and
     * a partitioned one then takes over its leaves' keys once they are validated.
     */
    private static final String FOREIGN_KEYS = """
            , key AS (
                SELECT k.oid, conrelid::regclass AS holder, conname, convalidated, relkind = 'p' AS partitioned,
                    pg_get_constraintdef(k.oid) AS definition, 'COMMENT ON CONSTRAINT ' || quote_ident(conname) || ' ON '
                        || conrelid::regclass || ' IS ' || quote_literal(obj_description(k.oid, 'pg_constraint')) AS remark
                FROM pg_constraint k JOIN pg_class c ON c.oid = conrelid
                WHERE contype = 'f' AND conparentid = 0 AND EXISTS (SELECT FROM member m WHERE m.oid IN (conrelid, confrelid))),
            part AS (
                SELECT key.*, leaf FROM key, LATERAL (
                    SELECT relid FROM pg_partition_tree(holder) WHERE isleaf AND convalidated
                    UNION SELECT holder WHERE NOT (partitioned AND convalidated)) leaves (leaf))
            """;

    private static final String DROP_FOREIGN_KEYS =
            FOREIGN_KEYS + "SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', holder, conname) FROM key";

    private static final String ADD_FOREIGN_KEYS = FOREIGN_KEYS + """
            SELECT format('ALTER TABLE %s ADD CONSTRAINT %I %s %s', leaf, conname, definition, CASE WHEN convalidated THEN 'NOT VALID' END),
                CASE WHEN leaf = holder THEN remark END
            FROM part ORDER BY oid""";

    private static final String VALIDATE = FOREIGN_KEYS + """
            SELECT statement, remark FROM (
                SELECT 1, format('ALTER TABLE %s VALIDATE CONSTRAINT %I', leaf, conname), NULL FROM part WHERE convalidated
                UNION ALL SELECT 2, format('ALTER TABLE %s ADD CONSTRAINT %I %s', holder, conname, definition), remark
                FROM key WHERE partitioned AND convalidated
                UNION SELECT 3, 'ANALYZE ' || source, NULL FROM member m JOIN pg_statistic_ext ON stxrelid = m.oid
            ) statements (stage, statement, remark) ORDER BY stage""";

    private static final String DEPENDENTS = """
            , dependent AS (
                SELECT DISTINCT classid, objid FROM member m
                JOIN pg_depend ON refclassid = 'pg_class'::regclass AND refobjid = m.oid)
            SELECT format('CREATE OR REPLACE VIEW %s %s AS %s', v.oid::regclass,
                (SELECT 'WITH (' || string_agg(format('%I = %L', option_name, option_value), ', ') || ')'
                 FROM pg_options_to_table(reloptions)), pg_get_viewdef(v.oid))
            FROM dependent JOIN pg_rewrite r ON r.tableoid = classid AND r.oid = objid JOIN pg_class v ON v.oid = ev_class
            UNION ALL SELECT pg_get_functiondef(objid) FROM dependent WHERE classid = 'pg_proc'::regclass
            UNION ALL SELECT format('ALTER POLICY %I ON %s %s %s', polname, polrelid::regclass,
                'USING (' || pg_get_expr(polqual, polrelid) || ')', 'WITH CHECK (' || pg_get_expr(polwithcheck, polrelid) || ')')
            FROM dependent JOIN pg_policy p ON p.tableoid = classid AND p.oid = objid WHERE polrelid NOT IN (SELECT oid FROM member)""";

    private static final String OWNED_SEQUENCES = """
            , sequence AS (
                SELECT s.*, seqrelid::regclass AS name, source, attname, attidentity, deptype = 'i' AS is_identity, c.relacl, c.relowner,
                    prefix || seqrelid AS aside, c.relnamespace::regnamespace AS home
                FROM member m JOIN pg_depend ON refclassid = 'pg_class'::regclass AND refobjid = m.oid
                JOIN pg_sequence s ON classid = 'pg_class'::regclass AND seqrelid = objid JOIN pg_class c ON c.oid = seqrelid
                JOIN pg_attribute ON attrelid = m.oid AND attnum = refobjsubid)
            """;

    /** A serial's sequence changes hands. An identity's cannot, so its successor starts where it stopped. */
    private static final String SEQUENCES = OWNED_SEQUENCES + """
            SELECT format('ALTER SEQUENCE %s OWNED BY %s.%I', name, source, attname), NULL, NULL FROM sequence WHERE NOT is_identity
            UNION ALL SELECT format('ALTER SEQUENCE %s RENAME TO %I', name, aside),
                format('ALTER TABLE %s ALTER %I ADD GENERATED %s AS IDENTITY (SEQUENCE NAME %s START %s INCREMENT %s'
                    || ' MINVALUE %s MAXVALUE %s CACHE %s %s)', source, attname, CASE attidentity WHEN 'a' THEN 'ALWAYS' ELSE 'BY DEFAULT' END,
                    name, seqstart, seqincrement, seqmin, seqmax, seqcache, CASE WHEN seqcycle THEN 'CYCLE' END),
                format('SELECT pg_catalog.setval(%L, last_value, is_called) FROM %s.%I', name, home, aside)
            FROM sequence WHERE is_identity""";

    private static final String GRANTED =
            OWNED_SEQUENCES + "SELECT source FROM member UNION ALL SELECT name::text FROM sequence WHERE is_identity";

    /** The owner may have given up some of its own. */
    private static final String GIVE_UP = """
            SELECT format('REVOKE ALL ON %s FROM %s', source, relowner::regrole) FROM member WHERE relacl IS NOT NULL""";

    private static final String GRANTS = OWNED_SEQUENCES + """
            SELECT format('GRANT %s ON %s TO %s %s', string_agg(privilege_type || part, ', '), name,
                CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END, CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END)
            FROM (SELECT source, '', relacl FROM member
                UNION ALL SELECT name::text, '', relacl FROM sequence WHERE is_identity
                UNION ALL SELECT source, format(' (%I)', attname), attacl FROM member m JOIN pg_attribute ON attrelid = m.oid
                WHERE NOT attisdropped AND attname IN (SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(shadow))
            ) lists (name, part, acl), aclexplode(acl)
            GROUP BY name, grantee, is_grantable""";

    /** A new name also makes each session evaluate a fence again. */
    private static final String INDEXES = """
            SELECT format('ALTER INDEX %I.%I RENAME TO %I', nspname, prefix || i.oid, i.relname),
                CASE WHEN indisclustered THEN format('ALTER TABLE %s CLUSTER ON %I', source, i.relname) END,
                CASE WHEN indisreplident THEN format('ALTER TABLE %s REPLICA IDENTITY USING INDEX %I', source, i.relname) END
            FROM member m JOIN pg_index ON indrelid = m.oid JOIN pg_class i ON i.oid = indexrelid WHERE NOT @fence
            UNION ALL SELECT format('ALTER INDEX %s RENAME TO %I', indexrelid::regclass, 'fedb_tag_fence_0' || indexrelid), NULL, NULL
            FROM member JOIN pg_index ON indrelid = to_regclass(shadow) WHERE @fence""".replace("@fence", ShadowTable.IS_FENCE);

    private static final String RULES = """
            SELECT statement FROM member m, LATERAL (
                SELECT 1, format('ALTER TABLE %s ADD CONSTRAINT %I %s', source, conname, pg_get_constraintdef(oid))
                FROM pg_constraint WHERE conrelid = m.oid AND contype = 'c' AND NOT convalidated AND coninhcount = 0
                UNION ALL SELECT 1, pg_get_triggerdef(oid) FROM pg_trigger
                WHERE tgrelid = m.oid AND NOT tgisinternal AND tgparentid = 0 AND tgname !~ '^fedb_tag_'
                UNION ALL SELECT 2, format('ALTER TABLE ONLY %s %s TRIGGER %I', source,
                    CASE tgenabled WHEN 'D' THEN 'DISABLE' WHEN 'R' THEN 'ENABLE REPLICA' ELSE 'ENABLE ALWAYS' END, tgname)
                FROM pg_trigger WHERE tgrelid = m.oid AND tgenabled <> 'O' AND tgname !~ '^fedb_tag_'
                UNION ALL SELECT 1, format('CREATE POLICY %I ON %s AS %s FOR %s TO %s %s %s', policyname, source, permissive, cmd,
                    (SELECT string_agg(quote_ident(role), ', ') FROM unnest(roles) role),
                    'USING (' || qual || ')', 'WITH CHECK (' || with_check || ')')
                FROM pg_policies WHERE schemaname = nspname AND tablename = relname
                UNION ALL SELECT 1, 'ALTER TABLE ' || source || change FROM unnest(ARRAY[
                    CASE WHEN relrowsecurity THEN ' ENABLE ROW LEVEL SECURITY' END,
                    CASE WHEN relforcerowsecurity THEN ' FORCE ROW LEVEL SECURITY' END,
                    CASE relreplident WHEN 'f' THEN ' REPLICA IDENTITY FULL' WHEN 'n' THEN ' REPLICA IDENTITY NOTHING' END]) change
                UNION ALL SELECT stage::integer, statement
                FROM pg_statistic_ext s, format('ALTER STATISTICS %s.%I ', stxnamespace::regnamespace, stxname) start, unnest(ARRAY[
                    pg_get_statisticsobjdef(s.oid), start || 'OWNER TO ' || stxowner::regrole,
                    start || 'SET STATISTICS ' || stxstattarget]) WITH ORDINALITY steps (statement, stage)
                WHERE stxrelid = m.oid
            ) statements (stage, statement) ORDER BY stage, level""";

    /** A check that becomes confidential can have none. */
    private static final String COMMENTS = OWNED_SEQUENCES + """
            SELECT format('COMMENT ON %s %s IS %L', regexp_replace(type, '^table | object$', ''), identity, description)
            FROM (SELECT 'pg_class'::regclass, oid FROM member
                UNION ALL SELECT 'pg_class'::regclass, seqrelid FROM sequence WHERE is_identity
                UNION ALL SELECT 'pg_class'::regclass, indexrelid FROM member m JOIN pg_index ON indrelid = m.oid
                UNION ALL SELECT k.tableoid, k.oid FROM member m JOIN pg_constraint k ON conrelid = m.oid
                WHERE contype <> 'f' AND NOT (contype = 'c' AND conkey && ARRAY(
                    SELECT attnum FROM pg_attribute WHERE attrelid = m.oid AND attname = ANY (converted)))
                UNION ALL SELECT t.tableoid, t.oid FROM member m JOIN pg_trigger t ON tgrelid = m.oid
                UNION ALL SELECT p.tableoid, p.oid FROM member m JOIN pg_policy p ON polrelid = m.oid
                UNION ALL SELECT s.tableoid, s.oid FROM member m JOIN pg_statistic_ext s ON stxrelid = m.oid
            ) objects (class, id) JOIN pg_description ON classoid = class AND objoid = id, pg_identify_object(class, id, objsubid)""";

    /** The owner and the storage options, which matter while the shadow fills and may change meanwhile. */
    List<String> settings() {
        return work.texts(SETTINGS);
    }

    /** Must be read while the table has its name. */
    Move move() {
        return new Move(
                work.texts(DROP_FOREIGN_KEYS),
                all(DEPENDENTS, SEQUENCES),
                work.texts(GRANTED),
                all(INDEXES, ADD_FOREIGN_KEYS, RULES, COMMENTS, GIVE_UP, GRANTS),
                work.texts(VALIDATE));
    }

    /** Changes with any GRANT or REVOKE on these tables or their columns. Neither waits for a table's lock. */
    List<String> privileges(List<Member> members) {
        return work.texts("""
                SELECT relacl, ARRAY(SELECT attacl::text FROM pg_attribute WHERE attrelid = c.oid ORDER BY attnum)
                FROM pg_class c WHERE oid = ANY ('%s'::oid[]) ORDER BY oid""".formatted(Relations.array(
                members.stream().map(member -> "" + member.oid()).toList())));
    }

    /** Takes back from other roles what default privileges have given them. */
    void revokeAll(List<String> relations) {
        work.runAll(work.texts("""
                SELECT DISTINCT format('REVOKE ALL ON %%s FROM %%s', name, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
                FROM unnest(%s::text[]) name JOIN pg_class c ON c.oid = to_regclass(name), aclexplode(relacl)
                WHERE grantee <> relowner""".formatted(quoteLiteral(Relations.array(relations)))));
    }

    private List<String> all(String... queries) {
        return Stream.of(queries).flatMap(query -> work.texts(query).stream()).toList();
    }
}
