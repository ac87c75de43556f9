-- The relations that hold FIDs, with their confidential columns, and all the columns of their confidential keys.
CREATE OR REPLACE FUNCTION fedb.holding() RETURNS TABLE (name name, columns name[], key_columns name[])
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
    SELECT relname, array_agg(attname), ARRAY(
        SELECT k.attname FROM pg_constraint JOIN pg_attribute k ON k.attrelid = conrelid AND k.attnum = ANY (conkey)
        WHERE conrelid = c.oid AND conname ~ '^fedb_tag_')
    FROM pg_type t
    JOIN pg_depend d ON d.refclassid = t.tableoid AND d.refobjid = t.oid
    JOIN pg_class c ON d.classid = c.tableoid AND d.objid = c.oid AND relkind NOT IN ('i', 'I')
    JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = d.objsubid
    WHERE t.typnamespace = 'fedb'::regnamespace AND t.typtype = 'd'
    GROUP BY c.oid, relname
$$;

-- The relations and routines whose use would have PostgreSQL compute on FIDs. The driver refuses to make them, but they
-- can be made past it. Their names are not sealed, as they only ever make the driver refuse more.
CREATE OR REPLACE FUNCTION fedb.computing() RETURNS SETOF name
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp SET jit = off SET standard_conforming_strings = on AS $$
WITH RECURSIVE holder AS MATERIALIZED (
    SELECT *, lower(name) AS word, lower(columns::text)::text[] AS column_words, lower(key_columns::text)::text[] AS key_words
    FROM fedb.holding()
), dependency AS NOT MATERIALIZED (
    SELECT classid, objid, coalesce(p.proname, c.relname) AS used, attname
    FROM pg_depend d
    LEFT JOIN pg_proc p ON d.refclassid = p.tableoid AND d.refobjid = p.oid
    LEFT JOIN pg_class c ON d.refclassid = c.tableoid AND d.refobjid = c.oid
    LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = d.refobjsubid
), routine AS MATERIALIZED (
    -- PostgreSQL records what a body depends on only for BEGIN ATOMIC. In any other, every word counts.
    SELECT proname AS name, prorettype = 'trigger'::regtype AS is_trigger, ARRAY(
        SELECT word[1] FROM regexp_matches(lower(prosrc), '[a-z0-9_$\u0080-\U0010FFFF]+', 'g') word
        UNION SELECT word[1] FROM regexp_matches(lower(prosrc), '"([^"]+)(?=")', 'g') word
        UNION SELECT lower(used) FROM dependency WHERE classid = p.tableoid AND objid = p.oid AND used IS NOT NULL) AS words
    FROM pg_proc p
    WHERE p.oid >= 16384 AND pronamespace <> 'fedb'::regnamespace
        AND prolang NOT IN (SELECT oid FROM pg_language WHERE lanname IN ('c', 'internal'))
        AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = p.tableoid AND objid = p.oid AND deptype = 'e')
), expression AS MATERIALIZED (
    SELECT used, attname, relname AS owner, class = 'pg_rewrite'::regclass AS is_query
    FROM (SELECT tableoid, oid, ev_class FROM pg_rewrite
          UNION ALL SELECT tableoid, oid, polrelid FROM pg_policy
          UNION ALL SELECT tableoid, oid, adrelid FROM pg_attrdef
          WHERE oid NOT IN (SELECT objid FROM pg_depend WHERE refobjid = to_regproc('fedb.sealed_default'))
          UNION ALL SELECT tableoid, oid, conrelid FROM pg_constraint WHERE contype = 'c' AND conname !~ '^fedb_tag_'
          UNION ALL SELECT tableoid, oid, tgrelid FROM pg_trigger WHERE NOT tgisinternal AND tgqual IS NOT NULL
    ) part (class, id, relation)
    JOIN dependency ON classid = class AND objid = id
    JOIN pg_class c ON c.oid = relation AND c.oid >= 16384
), fired AS MATERIALIZED (
    SELECT proname AS used, relname AS owner, tgtype & 3 = 3 AS before_row
    FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid JOIN pg_class c ON c.oid = tgrelid WHERE NOT tgisinternal
), runs (owner, word) AS MATERIALIZED (
    SELECT owner, lower(used) FROM expression
    UNION SELECT owner, lower(used) FROM fired
    UNION SELECT name, unnest(words) FROM routine
    UNION SELECT parent.relname, lower(child.relname)
    FROM (SELECT inhrelid, inhparent FROM pg_inherits
          UNION ALL SELECT conrelid, confrelid FROM pg_constraint
          WHERE contype = 'f' AND (confupdtype NOT IN ('a', 'r') OR confdeltype NOT IN ('a', 'r'))) link (below, above)
    JOIN pg_class child ON child.oid = below JOIN pg_class parent ON parent.oid = above
), computing (name) AS (
    SELECT owner FROM holder JOIN expression ON used = name AND (is_query OR attname = ANY (columns))
    -- A trigger takes no arguments that could be secrets, so one that keeps to plain columns is left alone.
    UNION SELECT r.name FROM holder JOIN routine r ON word = ANY (words) AND (NOT is_trigger OR words && column_words)
    UNION SELECT owner FROM holder h JOIN fired ON owner = h.name JOIN routine r ON r.name = used
    WHERE words && column_words OR before_row AND words && key_words
    UNION SELECT owner FROM computing JOIN runs ON word = lower(name)
)
SELECT name FROM computing ORDER BY name
$$;

GRANT EXECUTE ON FUNCTION fedb.holding(), fedb.computing() TO PUBLIC;
