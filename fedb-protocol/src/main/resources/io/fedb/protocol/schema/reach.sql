-- The relations that hold FIDs, with their confidential columns, and the columns of their confidential keys and CHECKs.
CREATE OR REPLACE FUNCTION fedb.holding() RETURNS TABLE (name name, columns name[], key_columns name[])
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT relname, array_agg(attname), ARRAY(
        SELECT k.attname FROM pg_constraint JOIN pg_attribute k ON k.attrelid = conrelid AND k.attnum = ANY (conkey)
        WHERE conrelid = c.oid AND conname ~ '^fedb_tag_') || max(checked)
    FROM pg_type t LEFT JOIN fedb.partition_type ON domain_name = t.typname
    JOIN pg_depend d ON d.refclassid = t.tableoid AND d.refobjid = t.oid
    JOIN pg_class c ON d.classid = c.tableoid AND d.objid = c.oid AND relkind NOT IN ('i', 'I')
    JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = d.objsubid
    WHERE t.typnamespace = 'fedb'::regnamespace AND t.typtype = 'd'
    GROUP BY c.oid, relname
$$;

-- Whether code has a name where a value stands: after a keyword or an operator, or in a list other than one of tables.
CREATE OR REPLACE FUNCTION fedb.has_value(code text, name text) RETURNS boolean
LANGUAGE sql IMMUTABLE SET search_path = pg_catalog, pg_temp SET standard_conforming_strings = on AS $$
    SELECT code ~ (
        '(\m(select|distinct|all|perform|returning|where|having|by|and|or|not|case|when|then|else)\s+|[-+/<>=|[]\s*'
        -- From the start of a clause, past parentheses that close up to three deep.
        || '|\m(select|perform|returning|where|having|by|set)\M((?!\m(from|using|join|of)\M)[^;)]'
        || '|\(([^()]|\(([^()]|\([^()]*\))*\))*\))*[,(]\s*)"?' || name || '(?!\w|"?\s*\.)')
$$;

-- Whether code, in lower case and without strings and comments, may do more with a table than use its plain columns.
-- It judges the code that is in the database. The driver's PlainCode judges new code before it is sent, and refuses more.
-- A name among other_columns means that column, where PostgreSQL could also take it for a row.
DROP FUNCTION IF EXISTS fedb.reaches(text, text, boolean, boolean);
CREATE OR REPLACE FUNCTION fedb.reaches(code text, word text, names_columns boolean, names_keys boolean, other_columns text[])
RETURNS boolean
LANGUAGE sql IMMUTABLE SET search_path = pg_catalog, pg_temp SET standard_conforming_strings = on AS $$
    SELECT code ~ ('(\minto\s+|\mcopy\s+|(?<!lock |truncate )\mtable\s+|::\s*)' || name) OR code ~ (name || '\s*%\s*rowtype')
        OR code ~ listed AND (
            names_columns OR names_keys AND code ~ '(?<!for |key )\mupdate\M'
            OR regexp_replace(code, '\mexists\s*\(\s*select\s*\*', '', 'g')
                ~ '(\m(select|distinct|all|returning|perform)|[,.])\s*\*|\)\s*\*\s*(,|(from|into)\M)|\mnatural\M'
            -- PostgreSQL reads p.to_json as to_json(p).
            OR code ~ ('\.\s*((row_)?to_jsonb?|(jsonb?|array)_agg|jsonb?_build_array|concat|quote_(literal|nullable)|hstore)'
                || '\M(?!\s*\()')
            -- A name of the table's rows, once the places that give it and its columns are taken out.
            OR EXISTS (
                -- OFFSET keeps the tests out of the subquery, where they would read all the code again for each mention.
                SELECT FROM (
                    SELECT DISTINCT unnest(ARRAY[found[1], bare]) FROM regexp_matches(code, name || '\s+(?:as\s+)?"?(\w+)', 'g') found
                    OFFSET 0) names (alias)
                WHERE alias !~ ('^(where|set|join|inner|left|right|full|cross|on|using|group|order|having|limit|offset'
                        || '|fetch|for|union|intersect|except|returning|into|loop|window|with|in|and|or|not|case|when|select)$')
                    AND (regexp_replace(code, name || '(\s+as)?\s+' || alias || '\M(?!\s*\()', ' ', 'g')
                            ~ ('(\mselect\s+|[(=]\s*|,\s*(?=\w+\s*(\)|::|from\M)))' || alias || '\M(?!\s*\.)|\m' || alias || '\s*(::|\()')
                        OR alias <> ALL (other_columns || '{from}') AND fedb.has_value(code, alias)))
            OR word <> ALL (other_columns) AND fedb.has_value(code, bare)
            OR code ~ ('[(,]\s*' || bare || '\s*\)|\mselect\s+' || bare || '\M(?!\s*\.)'))
    FROM (SELECT regexp_replace(word, '(\W)', '\\\1', 'g')) escaped (bare),
        LATERAL (SELECT '(?:[\w"]+\.)?"?(?<!\w)' || bare || '(?!\w)"?') qualified (name),
        LATERAL (SELECT '(\m(from|join|update|using|only)\s+|\m(from|using|join)\M[^;]*[,(]\s*)' || name) in_from (listed)
$$;

-- The relations and routines whose use would have PostgreSQL compute on FIDs. The driver refuses to make them, but they
-- can be made past it. Their names are not sealed, as they only ever make the driver refuse more.
-- Given tables, this supposes that they hold FIDs in further columns, and leaves out what a conversion would take over.
CREATE OR REPLACE FUNCTION fedb.computing_if(supposed name[], supposed_columns name[], supposed_keys name[]) RETURNS SETOF name
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp SET jit = off SET standard_conforming_strings = on AS $$
WITH RECURSIVE holder AS MATERIALIZED (
    SELECT *, lower(name) AS word, lower(columns::text)::text[] AS column_words, lower(key_columns::text)::text[] AS key_words
    FROM (SELECT * FROM fedb.holding() UNION ALL SELECT unnest(supposed), supposed_columns, supposed_keys) held
), dependency AS NOT MATERIALIZED (
    SELECT classid, objid, coalesce(p.proname, c.relname) AS used, attname, attnum
    FROM pg_depend d
    LEFT JOIN pg_proc p ON d.refclassid = p.tableoid AND d.refobjid = p.oid
    LEFT JOIN pg_class c ON d.refclassid = c.tableoid AND d.refobjid = c.oid
    LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = d.refobjsubid
), routine AS MATERIALIZED (
    -- PostgreSQL records what a body depends on only for BEGIN ATOMIC. In any other, every word of the code counts.
    SELECT proname AS name, prorettype = 'trigger'::regtype AS is_trigger, code, is_opaque, ARRAY(
        SELECT word[1] FROM regexp_matches(code, '[a-z0-9_$\u0080-\U0010FFFF]+', 'g') word
        UNION SELECT word[1] FROM regexp_matches(code, '"([^"]+)(?=")', 'g') word
        UNION SELECT lower(used) FROM dependency WHERE classid = p.tableoid AND objid = p.oid AND used IS NOT NULL) AS words
    FROM pg_proc p,
        -- Printing such a body would wait for locks, so words stand for what its tree does.
        LATERAL (SELECT lower(CASE WHEN prosqlbody IS NULL THEN prosrc ELSE concat(
            (SELECT string_agg(format('from %I where %I;', used, coalesce(attname, 'true')), ' ')
             FROM dependency WHERE classid = p.tableoid AND objid = p.oid AND used IS NOT NULL),
            CASE WHEN prosqlbody::text ~ ':varattno 0 |:commandType [35]' THEN ' select *' END,
            CASE WHEN prosqlbody::text ~ ':commandType 2' THEN ' update' END) END)) body (source),
        LATERAL (SELECT source ~ '\mexecute\M|_to_xml\M|\$\w*\$|\\''|"[^"\s]*(''|--|/\*)'
            OR prolang NOT IN (SELECT oid FROM pg_language WHERE lanname IN ('sql', 'plpgsql'))) kind (is_opaque),
        LATERAL (SELECT CASE WHEN is_opaque THEN source
            ELSE regexp_replace(source, '''[^'']*''|--[^\n]*|/\*([^*]|\*+[^*/])*\*+/', ' ', 'g') END) bare (code)
    WHERE p.oid >= 16384 AND pronamespace <> 'fedb'::regnamespace
        AND prolang NOT IN (SELECT oid FROM pg_language WHERE lanname IN ('c', 'internal'))
        AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = p.tableoid AND objid = p.oid AND deptype = 'e')
), expression AS MATERIALIZED (
    SELECT used, attname, relname AS owner, is_rule OR tree::text ~ ':varattno 0 ' AS takes_rows,
        CASE WHEN relkind = 'v' THEN tree END AS view_tree
    FROM (SELECT tableoid, oid, ev_class, ev_type <> '1', ev_action::text FROM pg_rewrite
          UNION ALL SELECT tableoid, oid, polrelid, false, concat(polqual, polwithcheck) FROM pg_policy
          UNION ALL SELECT tableoid, oid, adrelid, false, '' FROM pg_attrdef
          WHERE oid NOT IN (SELECT objid FROM pg_depend WHERE refobjid = to_regproc('fedb.sealed_default'))
          UNION ALL SELECT tableoid, oid, conrelid, false, '' FROM pg_constraint
          WHERE contype = 'c' AND conname !~ '^fedb_tag_'
          UNION ALL SELECT tableoid, oid, tgrelid, false, tgqual::text FROM pg_trigger
          WHERE NOT tgisinternal AND tgqual IS NOT NULL AND tgname !~ '^fedb_tag_public_'
    ) part (class, id, relation, is_rule, tree)
    JOIN dependency ON classid = class AND objid = id
    JOIN pg_class c ON c.oid = relation AND c.oid >= 16384
    -- A trigger also depends on the columns after UPDATE OF, which it does not read.
    WHERE (class <> 'pg_trigger'::regclass OR attnum IS NULL OR tree ~ (':varattno ' || attnum || ' '))
        AND NOT (relname = ANY (supposed) AND attnum IS NOT NULL AND class IN ('pg_attrdef'::regclass, 'pg_constraint'::regclass))
), fired AS MATERIALIZED (
    SELECT proname AS used, relname AS owner, tgtype & 3 = 3 AS before_row,
        coalesce(tgoldtable, tgnewtable) IS NOT NULL OR tgqual::text ~ ':varattno 0 ' AS takes_rows
    FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid JOIN pg_class c ON c.oid = tgrelid
    WHERE NOT tgisinternal AND tgname !~ '^fedb_tag_'
), runs (owner, word, code) AS MATERIALIZED (
    SELECT owner, lower(used), NULL FROM expression
    UNION ALL SELECT owner, lower(used), NULL::text FROM fired
    UNION ALL SELECT name, unnest(words), CASE WHEN NOT is_opaque THEN code END FROM routine
    UNION ALL SELECT parent.relname, lower(child.relname), NULL
    FROM (SELECT inhrelid, inhparent FROM pg_inherits
          UNION ALL SELECT conrelid, confrelid FROM pg_constraint
          WHERE contype = 'f' AND (confupdtype NOT IN ('a', 'r') OR confdeltype NOT IN ('a', 'r'))) link (below, above)
    JOIN pg_class child ON child.oid = below JOIN pg_class parent ON parent.oid = above
), writable (name) AS (
    -- A write through these views would miss the keys, CHECKs and DEFAULTs that only FEDB knows.
    SELECT name FROM holder
    UNION SELECT owner FROM writable JOIN expression ON used = name
    -- The query's tree is read as text because pg_relation_is_updatable would wait for locks.
    WHERE split_part(view_tree, ':quals', 1) ~ ':fromlist \(\{RANGETBLREF :rtindex \d+\}\) $'
        AND split_part(view_tree, ':quals', 1) !~ ':rtekind 1|:has(Aggs|WindowFuncs|TargetSRFs) true|:cteList \('
        AND split_part(view_tree, ':groupClause', -1) !~ '^ \(|:distinctClause \(|:limit(Count|Offset) \{'
), computing (name) AS (
    SELECT owner FROM holder JOIN expression ON used = name AND (takes_rows OR attname = ANY (columns))
    UNION SELECT r.name FROM holder JOIN routine r ON word = ANY (words)
    WHERE CASE WHEN is_opaque THEN NOT is_trigger OR words && column_words
               ELSE fedb.reaches(code, word, words && column_words, words && key_words, ARRAY(
                   SELECT attname::text FROM pg_class c JOIN pg_attribute ON attrelid = c.oid
                   WHERE relname = ANY (words::name[]) AND attname = ANY (words::name[]))) END
    UNION SELECT owner FROM holder h JOIN fired ON owner = h.name LEFT JOIN routine r ON r.name = used
    WHERE takes_rows OR words && column_words OR before_row AND words && key_words
        OR regexp_replace(code, '\mreturn\s+(new|old|coalesce\s*\(\s*(new|old)\s*,\s*(new|old)\s*\)'
            || '|case(\s+(when|tg_op|=|<>|(then|else)\s+(new|old|null)))+\s+end)\s*;', '', 'g')
            ~ '\m(new|old)\M(?!\s*\.\s*[^\s*])'
    UNION SELECT owner FROM computing JOIN runs ON word = lower(name)
    -- In readable code, a word counts only where it is called or could name a table.
    WHERE code IS NULL OR code ~ format(
        '(\m(from|join|update|into|using|only|table|copy|truncate)\s+|\m(from|using|join|truncate)\M[^;]*[,(]\s*)'
            || '([\w"]+\.)?"?%1$s(?!\w)|(?<!\w)%1$s"?\s*\(',
        regexp_replace(word, '(\W)', '\\\1', 'g'))
)
SELECT name FROM computing
UNION SELECT name FROM writable WHERE supposed = '{}' AND name NOT IN (SELECT name FROM holder) ORDER BY name
$$;

CREATE OR REPLACE FUNCTION fedb.computing() RETURNS SETOF name LANGUAGE sql STABLE AS $$
    SELECT * FROM fedb.computing_if('{}', '{}', '{}')
$$;

GRANT EXECUTE ON FUNCTION fedb.holding(), fedb.has_value, fedb.reaches, fedb.computing(), fedb.computing_if TO PUBLIC;
