-- What views over confidential tables, and row security on them, need.

-- The condition of every stand-in: a view whose real query only the sealed catalog has.
CREATE OR REPLACE FUNCTION fedb.stand_in() RETURNS boolean
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    RAISE feature_not_supported USING MESSAGE = 'this view reads confidential columns, so only FEDB can run it';
END $$;

-- Fails unless a view's query, run with the user's own rights, does what PostgreSQL would do with the view.
CREATE OR REPLACE FUNCTION fedb.use_view(used regclass, privilege text) RETURNS void
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    part record;
BEGIN
    IF NOT has_table_privilege(used, privilege) THEN
        RAISE insufficient_privilege USING MESSAGE = format('permission denied for view %s', used);
    END IF;
    FOR part IN
        WITH RECURSIVE below (relation, reader) AS (
            SELECT used::oid, current_user::text
            UNION
            SELECT d.refobjid, CASE WHEN v.reloptions::text ~* 'security_invoker=(t|y|on|1)' THEN current_user::text
                                    ELSE pg_get_userbyid(v.relowner)::text END
            FROM below JOIN pg_class v ON v.oid = relation AND v.relkind = 'v'
            JOIN pg_rewrite r ON r.ev_class = v.oid
            JOIN pg_depend d ON d.classid = r.tableoid AND d.objid = r.oid
                AND d.refclassid = v.tableoid AND d.refobjid <> v.oid)
        SELECT c.oid::regclass AS name, c.relkind, c.relrowsecurity, c.reloptions, reader
        FROM below JOIN pg_class c ON c.oid = relation
    LOOP
        IF part.relrowsecurity AND part.reader <> current_user THEN
            RAISE feature_not_supported USING MESSAGE = format(
                'view %s reads confidential columns, so it cannot apply its owner''s row security on %s', used, part.name);
        ELSIF part.relkind IN ('r', 'p') AND NOT has_any_column_privilege(part.name, 'SELECT, INSERT, UPDATE')
            AND NOT has_table_privilege(part.name, 'DELETE')
        THEN
            RAISE insufficient_privilege USING MESSAGE = format(
                'view %s reads confidential columns, so its user also needs privileges on table %s', used, part.name);
        ELSIF part.relkind = 'v' AND privilege <> 'SELECT' AND (
            privilege <> 'DELETE' AND part.reloptions::text ~ 'check_option'
            OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = part.name)
            OR EXISTS (SELECT FROM pg_attrdef WHERE adrelid = part.name)
            OR EXISTS (SELECT FROM pg_rewrite WHERE ev_class = part.name AND ev_type <> '1'))
        THEN
            RAISE feature_not_supported USING MESSAGE = format(
                'a write to confidential columns is not supported with the triggers, rules, defaults or CHECK OPTION of view %s',
                part.name);
        END IF;
    END LOOP;
END $$;

-- Whether row security lets two commands, named as in pg_policy.polcmd, find the same rows.
CREATE OR REPLACE FUNCTION fedb.policies_agree(relation regclass, one "char", other "char") RETURNS boolean
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
    SELECT NOT relrowsecurity OR NOT EXISTS (
        SELECT FROM pg_policy WHERE polrelid = relation AND polcmd IN (one, other)
        GROUP BY polpermissive, polroles, pg_get_expr(polqual, polrelid) HAVING count(DISTINCT polcmd::text) = 1)
    FROM pg_class WHERE oid = relation
$$;

GRANT EXECUTE ON FUNCTION fedb.stand_in, fedb.use_view, fedb.policies_agree TO PUBLIC;
