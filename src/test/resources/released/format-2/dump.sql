SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA "Old Schema";
CREATE SCHEMA fedb;
CREATE DOMAIN fedb.p1 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 1) AND ((VALUE % (251)::bigint) = 63)));
CREATE DOMAIN fedb.p10 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 10) AND ((VALUE % (251)::bigint) = 128)));
CREATE DOMAIN fedb.p11 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 11) AND ((VALUE % (251)::bigint) = 191)));
CREATE DOMAIN fedb.p12 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 12) AND ((VALUE % (251)::bigint) = 3)));
CREATE DOMAIN fedb.p13 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 13) AND ((VALUE % (251)::bigint) = 66)));
CREATE DOMAIN fedb.p14 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 14) AND ((VALUE % (251)::bigint) = 129)));
CREATE DOMAIN fedb.p15 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 15) AND ((VALUE % (251)::bigint) = 192)));
CREATE DOMAIN fedb.p16 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 16) AND ((VALUE % (251)::bigint) = 4)));
CREATE DOMAIN fedb.p17 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 17) AND ((VALUE % (251)::bigint) = 67)));
CREATE DOMAIN fedb.p18 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 18) AND ((VALUE % (251)::bigint) = 130)));
CREATE DOMAIN fedb.p2 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 2) AND ((VALUE % (251)::bigint) = 126)));
CREATE DOMAIN fedb.p20 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 20) AND ((VALUE % (251)::bigint) = 5)));
CREATE DOMAIN fedb.p3 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 3) AND ((VALUE % (251)::bigint) = 189)));
CREATE DOMAIN fedb.p4 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 4) AND ((VALUE % (251)::bigint) = 1)));
CREATE DOMAIN fedb.p5 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 5) AND ((VALUE % (251)::bigint) = 64)));
CREATE DOMAIN fedb.p6 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 6) AND ((VALUE % (251)::bigint) = 127)));
CREATE DOMAIN fedb.p7 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 7) AND ((VALUE % (251)::bigint) = 190)));
CREATE DOMAIN fedb.p8 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 8) AND ((VALUE % (251)::bigint) = 2)));
CREATE DOMAIN fedb.p9 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 9) AND ((VALUE % (251)::bigint) = 65)));
CREATE FUNCTION fedb.allow_collection() RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    AS $$
DECLARE
    server oid := (SELECT nspowner FROM pg_namespace WHERE nspname = 'fedb');
    held record;
BEGIN
    IF current_user = pg_get_userbyid(server) THEN
        RETURN;
    END IF;
    FOR held IN
        SELECT table_name, relnamespace, string_agg(quote_ident(column_name), ', ') AS columns,
            bool_and(has_column_privilege(server, relation, column_name, 'SELECT')
                     AND has_column_privilege(server, relation, 'ctid', 'SELECT')) AS readable
        FROM fedb.holders(ARRAY(SELECT typname FROM pg_type WHERE typnamespace = 'fedb'::regnamespace AND typtype = 'd'))
        JOIN pg_class c ON c.oid = relation
        WHERE bare AND relpersistence <> 't' AND relkind <> 'f'
            AND pg_has_role(relowner, 'USAGE') AND has_schema_privilege(relnamespace, 'USAGE')
        GROUP BY table_name, relnamespace
    LOOP
        IF NOT held.readable THEN
            EXECUTE format('GRANT SELECT (ctid, %s) ON %s TO %s', held.columns, held.table_name, server::regrole);
        END IF;
        IF NOT has_schema_privilege(server, held.relnamespace, 'USAGE')
            AND has_schema_privilege(held.relnamespace, 'USAGE WITH GRANT OPTION')
        THEN
            EXECUTE format('GRANT USAGE ON SCHEMA %s TO %s', held.relnamespace::regnamespace, server::regrole);
        END IF;
    END LOOP;
END $$;
CREATE FUNCTION fedb.append(epoch bigint, sealed bytea) RETURNS boolean
    LANGUAGE plpgsql SECURITY DEFINER
    AS $$
DECLARE
    locked pg_catalog.bool := pg_catalog.pg_advisory_xact_lock_shared(1178944578, 1) IS NULL;
BEGIN
    IF (epoch OPERATOR(pg_catalog.=) pg_catalog.pg_sequence_last_value('fedb.epoch')) IS NOT TRUE THEN
        RAISE 'another FEDB server has taken over this database; connect again' USING ERRCODE = '08006';
    END IF;
    IF sealed IS NOT NULL THEN
        INSERT INTO fedb.log VALUES (sealed);
    END IF;
    RETURN pg_catalog.current_setting('synchronous_commit') OPERATOR(pg_catalog.<>) 'off';
END $$;
CREATE FUNCTION fedb.computing() RETURNS SETOF name
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    SET standard_conforming_strings TO 'on'
    AS $_$
WITH RECURSIVE holder AS MATERIALIZED (
    SELECT *, lower(name) AS word, lower(columns::text)::text[] AS column_words, lower(key_columns::text)::text[] AS key_words
    FROM fedb.holding()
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
          WHERE NOT tgisinternal AND tgqual IS NOT NULL
    ) part (class, id, relation, is_rule, tree)
    JOIN dependency ON classid = class AND objid = id
    JOIN pg_class c ON c.oid = relation AND c.oid >= 16384
    -- A trigger also depends on the columns after UPDATE OF, which it does not read.
    WHERE class <> 'pg_trigger'::regclass OR attnum IS NULL OR tree ~ (':varattno ' || attnum || ' ')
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
               ELSE fedb.reaches(code, word, words && column_words, words && key_words) END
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
SELECT name FROM computing UNION SELECT name FROM writable WHERE name NOT IN (SELECT name FROM holder) ORDER BY name
$_$;
CREATE FUNCTION fedb.confirm_restore() RETURNS void
    LANGUAGE sql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT fedb.notice_restore() WHERE pg_try_advisory_xact_lock(1178944578, 0);
    UPDATE fedb.origin SET stamp = fedb.stamp(pg_current_xact_id()::xid), spared_until = '-infinity'
    WHERE stamp = fedb.stamp(xmin)
$$;
CREATE FUNCTION fedb.create_partition(type_oid oid, type_modifier integer) RETURNS integer
    LANGUAGE plpgsql STRICT SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    id bigint := nextval('fedb.partition_id');
BEGIN
    IF id > 32766 THEN
        RAISE program_limit_exceeded USING
            MESSAGE = 'this database has used all of its 32766 confidential columns',
            HINT = 'Dropped columns count too. Copy the data through FEDB into a new database.';
    END IF;
    EXECUTE format(
        'CREATE DOMAIN fedb.%I AS bigint CONSTRAINT written_through_fedb CHECK (VALUE >> 48 = %s AND VALUE %% 251 = %s)',
        'p' || id, id, (id << 48) % 251);
    EXECUTE format('GRANT USAGE ON DOMAIN fedb.%I TO PUBLIC', 'p' || id);
    INSERT INTO fedb.partition_type VALUES ('p' || id, type_oid, type_modifier);
    RETURN id;
END $$;
CREATE FUNCTION fedb.drop_partition(id integer) RETURNS void
    LANGUAGE plpgsql STRICT SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    EXECUTE format('DROP DOMAIN fedb.%I', 'p' || id);
    DELETE FROM fedb.partition_type WHERE domain_name = 'p' || id;
EXCEPTION WHEN dependent_objects_still_exist OR undefined_object THEN
    RETURN;
END $$;
CREATE FUNCTION fedb.fence(partition integer) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    AS $$
BEGIN
    IF fedb.is_fenced_off(partition) THEN
        RAISE 'a column became confidential after this transaction began; run it again' USING ERRCODE = '26000';
    END IF;
    RETURN false;
END $$;
CREATE FUNCTION fedb.has_pg_restore() RETURNS boolean
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'pg_restore')
$$;
CREATE FUNCTION fedb.holders(domains name[]) RETURNS TABLE(domain_name name, relation oid, table_name text, column_name name, bare boolean, obstacle text)
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    AS $$
WITH RECURSIVE embedding (domain_name, type, bare) AS (
    SELECT typname, oid, true FROM pg_type WHERE typname = ANY (domains) AND typnamespace = 'fedb'::regnamespace
    UNION
    SELECT domain_name, coalesce(c.reltype, objid), false
    FROM embedding
    JOIN pg_depend ON refclassid = 'pg_type'::regclass AND refobjid = type
    LEFT JOIN pg_class c ON classid = c.tableoid AND objid = c.oid
    WHERE classid = refclassid OR c.reltype <> 0
)
SELECT domain_name, c.oid, format('%I.%I', nspname, relname), attname, bare,
    CASE
        WHEN relkind = 'f' THEN 'is a foreign table'
        WHEN relpersistence = 't' THEN 'is another session''s temporary table'
        WHEN relam <> (SELECT oid FROM pg_am WHERE amname = 'heap') THEN 'is not a heap table'
        WHEN NOT (has_schema_privilege(n.oid, 'USAGE') AND has_column_privilege(c.oid, attnum, 'SELECT')
                  AND has_column_privilege(c.oid, 'ctid', 'SELECT'))
            THEN format('cannot be read by the role %I; its owner can run %s', current_user, CASE
                WHEN bare THEN 'SELECT fedb.allow_collection()' ELSE 'GRANT SELECT' END)
        WHEN row_security_active(c.oid) THEN format('has row security, which the role %I does not bypass', current_user)
    END
FROM embedding
JOIN pg_depend ON refclassid = 'pg_type'::regclass AND refobjid = type
JOIN pg_class c ON classid = c.tableoid AND objid = c.oid AND relkind IN ('r', 'm', 'f') AND relispopulated
JOIN pg_namespace n ON n.oid = relnamespace
JOIN pg_attribute ON attrelid = c.oid AND attnum = objsubid
$$;
CREATE FUNCTION fedb.holding() RETURNS TABLE(name name, columns name[], key_columns name[])
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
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
CREATE FUNCTION fedb.is_before(newer bigint) RETURNS boolean
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT max(version) < newer AND current_setting('transaction_isolation') <> 'read committed' FROM fedb.catalog_change
$$;
CREATE FUNCTION fedb.is_current(partition integer, planned bigint) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    AS $$
        BEGIN
            IF planned < -27 OR planned < 3 AND partition = ANY ('{18,19}') OR planned < 4 AND partition = ANY ('{18}') THEN
                RAISE 'a table changed while the statement waited; run it again' USING ERRCODE = '26000';
            END IF;
            RETURN true;
        END $$;
CREATE FUNCTION fedb.is_fenced_off(partition integer) RETURNS boolean
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT coalesce(
        (SELECT (raised BETWEEN transaction_timestamp() AND clock_timestamp()) IS TRUE
                AND raiser IS DISTINCT FROM pg_current_xact_id_if_assigned()
         FROM fedb.fence_time WHERE id = partition),
        current_setting('transaction_isolation') NOT LIKE 'read %')
$$;
CREATE FUNCTION fedb.lock_catalog() RETURNS void
    LANGUAGE sql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$SELECT pg_advisory_xact_lock(1178944578, 2)$$;
CREATE FUNCTION fedb.logical_indexdef(index_oid oid, place integer, pretty boolean) RETURNS text
    LANGUAGE sql STABLE STRICT
    AS $$
    SELECT coalesce(
        (SELECT pg_catalog.quote_ident(a.attname)
         FROM fedb.logical_index i JOIN pg_catalog.pg_attribute a ON a.attrelid OPERATOR(pg_catalog.=) i.indrelid
         WHERE i.indexrelid OPERATOR(pg_catalog.=) index_oid AND i.tagged
           AND a.attnum OPERATOR(pg_catalog.=) i.indkey[place]),
        pg_catalog.pg_get_indexdef(index_oid, place, pretty))
$$;
CREATE FUNCTION fedb.note_change(new_version bigint, changed integer[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $_$
DECLARE
    oldest bigint := new_version - 32;
BEGIN
    DELETE FROM fedb.catalog_change WHERE version <= oldest;
    INSERT INTO fedb.catalog_change VALUES (new_version, changed);
    EXECUTE format($function$
        CREATE OR REPLACE FUNCTION fedb.is_current(partition integer, planned bigint) RETURNS boolean
        LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $body$
        BEGIN
            IF planned < %s %s THEN
                RAISE 'a table changed while the statement waited; run it again' USING ERRCODE = '26000';
            END IF;
            RETURN true;
        END $body$ $function$,
        oldest,
        (SELECT string_agg(format('OR planned < %s AND partition = ANY (%L)', version, partitions), ' ')
         FROM fedb.catalog_change WHERE partitions <> '{}'));
END
$_$;
CREATE FUNCTION fedb.note_checked(domains name[], plain name[]) RETURNS void
    LANGUAGE sql STRICT SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    UPDATE fedb.partition_type SET checked = plain
    WHERE domain_name = ANY (domains) AND checked <> plain AND fedb.owns_column_of(domain_name)
$$;
CREATE FUNCTION fedb.notice_restore() RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    dumped boolean := (SELECT stamp <> fedb.stamp(xmin) FROM fedb.origin);
BEGIN
    IF dumped IS NULL THEN
        RAISE 'the schema fedb lacks data; let the restore finish' USING ERRCODE = 'XX001';
    END IF;
    -- In a parallel restore the log and the pages may come last.
    IF dumped AND fedb.has_pg_restore() THEN
        RAISE 'pg_restore is connected to this database; let the restore finish' USING ERRCODE = '57P03';
    END IF;
    IF dumped OR NOT EXISTS (SELECT FROM fedb.unbroken) THEN
        UPDATE fedb.store SET slot_ceiling = slot_ceiling + (greatest(2 ^ 39 - slot_ceiling, 0) / 256 * (1 + random()))::bigint;
        INSERT INTO fedb.unbroken SELECT WHERE NOT EXISTS (SELECT FROM fedb.unbroken);
    END IF;
    IF dumped THEN
        UPDATE fedb.origin SET stamp = fedb.stamp(pg_current_xact_id()::xid),
            restored_below = (SELECT slot_ceiling FROM fedb.store), spared_until = now() + interval '24 hours';
    END IF;
    RETURN (SELECT spared_until > now() FROM fedb.origin);
END $$;
CREATE FUNCTION fedb.owns_column_of(domain_name name) RETURNS boolean
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT EXISTS (
        SELECT FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid
        WHERE a.atttypid = to_regtype('fedb.' || domain_name) AND pg_has_role(session_user, c.relowner, 'MEMBER'))
$$;
CREATE FUNCTION fedb.policies_agree(relation regclass, one "char", other "char") RETURNS boolean
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT NOT relrowsecurity OR NOT EXISTS (
        SELECT FROM pg_policy WHERE polrelid = relation AND polcmd IN (one, other)
        GROUP BY polpermissive, polroles, pg_get_expr(polqual, polrelid) HAVING count(DISTINCT polcmd::text) = 1)
    FROM pg_class WHERE oid = relation
$$;
CREATE FUNCTION fedb.raise_fence(partition integer) RETURNS void
    LANGUAGE sql STRICT SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SET CONSTRAINTS fedb.stamp DEFERRED;
    INSERT INTO fedb.fence_time SELECT partition, pg_current_xact_id() FROM fedb.partition_type WHERE domain_name = 'p' || partition
$$;
CREATE FUNCTION fedb.reaches(code text, word text, names_columns boolean, names_keys boolean) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET standard_conforming_strings TO 'on'
    AS $_$
    SELECT code ~ ('(\minto\s+|\mcopy\s+|(?<!lock |truncate )\mtable\s+|::\s*)' || name) OR code ~ (name || '\s*%\s*rowtype')
        OR code ~ listed AND (
            names_columns OR names_keys AND code ~ '(?<!for |key )\mupdate\M'
            OR regexp_replace(code, '\mexists\s*\(\s*select\s*\*', '', 'g')
                ~ '(\m(select|distinct|all|returning|perform)|[,.])\s*\*|\mnatural\M'
            -- A name of the table's rows, once the places that give it and its columns are taken out.
            OR EXISTS (
                SELECT FROM regexp_matches(code, name || '\s+(?:as\s+)?(\w+)', 'g') found, unnest(ARRAY[found[1], bare]) alias
                WHERE alias !~ ('^(where|set|join|inner|left|right|full|cross|on|using|group|order|having|limit|offset'
                        || '|fetch|for|union|intersect|except|returning|into|loop|window|with|in|and|or)$')
                    AND regexp_replace(code, name || '(\s+as)?\s+' || alias || '\M(?!\s*\()', ' ', 'g')
                        ~ ('(\mselect\s+|[(=]\s*|,\s*(?=\w+\s*(\)|::|from\M)))' || alias || '\M(?!\s*\.)|\m' || alias || '\s*(::|\()'))
            OR code ~ ('[(,]\s*' || bare || '\s*\)|\mselect\s+' || bare || '\M(?!\s*\.)'))
    FROM (SELECT regexp_replace(word, '(\W)', '\\\1', 'g')) escaped (bare),
        LATERAL (SELECT '(?:[\w"]+\.)?"?(?<!\w)' || bare || '(?!\w)"?') qualified (name),
        LATERAL (SELECT '(\m(from|join|update|using|only)\s+|\m(from|using|join)\M[^;]*[,(]\s*)' || name) in_from (listed)
$_$;
CREATE FUNCTION fedb.read_catalog() RETURNS bytea
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$SELECT sealed FROM fedb.catalog$$;
CREATE FUNCTION fedb.reject_stale_tag() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE check_violation USING MESSAGE = pg_catalog.format(
        'a column of table %I that shares a key with a confidential one can be changed only through FEDB', TG_TABLE_NAME);
END $$;
CREATE FUNCTION fedb.report(fields bytea) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE INFO USING ERRCODE = '01FED', MESSAGE = pg_catalog.encode(fields, 'hex');
    RETURN false;
END
$$;
CREATE FUNCTION fedb.request_collection() RETURNS bigint
    LANGUAGE sql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    NOTIFY fedb_collection;
    UPDATE fedb.collection SET requested = requested + 1 RETURNING requested
$$;
CREATE FUNCTION fedb.restore_sign() RETURNS text
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT CASE
        WHEN NOT EXISTS (SELECT FROM fedb.origin WHERE stamp = fedb.stamp(xmin))
            THEN 'the schema fedb was restored while the server ran'
        WHEN NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = 'fedb.origin'::regclass AND contype = 'p')
            THEN 'the restore of this database has not finished'
        WHEN fedb.has_pg_restore() THEN 'pg_restore is connected to this database'
    END
$$;
CREATE FUNCTION fedb.retype_partition(id integer, new_oid oid, new_modifier integer) RETURNS void
    LANGUAGE sql STRICT SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    UPDATE fedb.partition_type SET type_oid = new_oid, type_modifier = new_modifier
    WHERE domain_name = 'p' || id AND fedb.owns_column_of(domain_name)
$$;
CREATE FUNCTION fedb.sealed_default() RETURNS bigint
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE 'a confidential column has a DEFAULT that only FEDB can supply; run the statement again through FEDB'
        USING ERRCODE = '26000';
END $$;
CREATE FUNCTION fedb.shape(relation regclass) RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT left(encode(sha256(convert_to(
               coalesce(string_agg(format('%I %s %s %s', attname, atttypid, atttypmod, d.oid), ',' ORDER BY attnum), ''),
               'UTF8')), 'hex'), 16)
    FROM pg_attribute LEFT JOIN pg_attrdef d ON adrelid = attrelid AND adnum = attnum
    WHERE attrelid = relation AND attnum > 0 AND NOT attisdropped
$$;
CREATE FUNCTION fedb.stamp(writer xid) RETURNS text
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT concat_ws(' ', oid, 'fedb.origin'::regclass::oid, writer) FROM pg_database WHERE datname = current_database()
$$;
CREATE FUNCTION fedb.stamp_fence() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    so_far integer := CASE WHEN NEW.deferred_in = statement_timestamp() THEN NEW.deferrals ELSE 0 END;
BEGIN
    IF so_far < 32 THEN
        SET CONSTRAINTS fedb.stamp DEFERRED;
        DELETE FROM fedb.fence_time WHERE id = NEW.id;
        INSERT INTO fedb.fence_time VALUES (NEW.id, NEW.raiser, NULL, statement_timestamp(), so_far + 1);
    ELSE
        UPDATE fedb.fence_time SET raised = clock_timestamp() WHERE id = NEW.id;
    END IF;
    RETURN NULL;
END $$;
CREATE FUNCTION fedb.stand_in() RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    AS $$
BEGIN
    RAISE feature_not_supported USING MESSAGE = 'this view reads confidential columns, so only FEDB can run it';
END $$;
CREATE FUNCTION fedb.store_catalog(epoch bigint, next_version bigint, next_sealed bytea, changed text) RETURNS boolean
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    PERFORM fedb.lock_catalog(), fedb.append(epoch, NULL);
    UPDATE fedb.catalog SET version = next_version, sealed = next_sealed WHERE version = next_version - 1;
    IF NOT FOUND THEN
        RAISE 'the catalog of confidential columns was changed concurrently' USING ERRCODE = '40001';
    END IF;
    PERFORM fedb.note_change(next_version, changed::integer[]);
    RETURN true;
END $$;
CREATE FUNCTION fedb.unchanged(relation regclass, expected oid, shape text) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    IF expected <> 0 AND relation::oid <> expected OR shape <> '' AND shape IS DISTINCT FROM fedb.shape(relation)
        -- A snapshot from before a wait for the table's lock lacks a new column, but this function sees it.
        OR shape <> '' AND has_column_privilege(
            relation, (SELECT relnatts + 1 FROM pg_class WHERE oid = relation)::smallint, 'SELECT') IS NOT NULL
    THEN
        RAISE EXCEPTION 'the plan for table % is out of date', relation USING ERRCODE = '26000';
    END IF;
    RETURN true;
END
$$;
CREATE FUNCTION fedb.updates_once(again boolean[]) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    IF true OPERATOR(pg_catalog.=) ANY (again) THEN
        RAISE 'ON CONFLICT DO UPDATE command cannot affect row a second time' USING ERRCODE = '21000';
    END IF;
    RETURN true;
END
$$;
CREATE FUNCTION fedb.use_view(used regclass, privilege text) RETURNS void
    LANGUAGE plpgsql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    AS $$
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
CREATE FUNCTION fedb.violates(message text) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE USING MESSAGE = message, ERRCODE = '23514';
END
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE "Old Schema"."Kept" (
    id integer NOT NULL,
    "Word" fedb.p18,
    added fedb.p20 DEFAULT fedb.sealed_default()
);
CREATE TABLE fedb.catalog (
    only_row boolean DEFAULT true NOT NULL,
    version bigint NOT NULL,
    sealed bytea NOT NULL,
    CONSTRAINT catalog_only_row_check CHECK (only_row)
);
CREATE TABLE fedb.catalog_change (
    version bigint NOT NULL,
    partitions integer[] NOT NULL
);
CREATE TABLE fedb.collection (
    only_row boolean DEFAULT true NOT NULL,
    requested bigint DEFAULT 0 NOT NULL,
    served bigint DEFAULT 0 NOT NULL,
    waiting_for text,
    finished timestamp with time zone DEFAULT now() NOT NULL,
    ever_finished boolean DEFAULT false NOT NULL,
    freed bigint DEFAULT 0 NOT NULL,
    doubts text[] DEFAULT '{}'::text[] NOT NULL,
    CONSTRAINT collection_only_row_check CHECK (only_row)
);
CREATE SEQUENCE fedb.epoch
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE fedb.fence_time (
    id integer NOT NULL,
    raiser xid8,
    raised timestamp with time zone,
    deferred_in timestamp with time zone,
    deferrals integer
);
CREATE UNLOGGED TABLE fedb.inquiry (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    asked timestamp with time zone DEFAULT now() NOT NULL,
    answer text
);
CREATE SEQUENCE fedb.key_id
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE fedb.log (
    record bytea NOT NULL
);
ALTER TABLE ONLY fedb.log ALTER COLUMN record SET STORAGE EXTERNAL;
ALTER TABLE ONLY fedb.log REPLICA IDENTITY FULL;
CREATE VIEW fedb.logical_attrdef AS
 SELECT d.adrelid,
    d.adnum,
    d.adbin
   FROM pg_attrdef d
  WHERE (NOT (EXISTS ( SELECT
           FROM pg_depend
          WHERE ((pg_depend.classid = d.tableoid) AND (pg_depend.objid = d.oid) AND (pg_depend.refobjid = ('fedb.sealed_default'::regproc)::oid)))));
CREATE TABLE fedb.partition_type (
    domain_name name NOT NULL,
    type_oid oid NOT NULL,
    type_modifier integer NOT NULL,
    checked name[] DEFAULT '{}'::name[] NOT NULL
);
CREATE VIEW fedb.logical_attribute AS
 SELECT a.attrelid,
    a.attname,
    a.attnum,
    a.attnotnull,
    a.attisdropped,
    a.attidentity,
    a.attgenerated,
    a.attacl,
    COALESCE(p.type_oid, a.atttypid) AS atttypid,
    COALESCE(p.type_modifier, a.atttypmod) AS atttypmod,
    COALESCE(declared.typlen, a.attlen) AS attlen
   FROM (pg_attribute a
     LEFT JOIN (((fedb.partition_type p
     JOIN pg_type stored ON ((stored.typname = p.domain_name)))
     JOIN pg_namespace n ON (((n.oid = stored.typnamespace) AND (n.nspname = 'fedb'::name))))
     JOIN pg_type declared ON ((declared.oid = p.type_oid))) ON ((stored.oid = a.atttypid)))
  WHERE (a.attname !~~ like_escape('fedb#_tag#_%'::text, '#'::text));
CREATE VIEW fedb.logical_index AS
 SELECT i.indexrelid,
    i.indrelid,
    i.indisunique,
    i.indisprimary,
    i.indisclustered,
    i.indisvalid,
    i.indpred,
    i.indexprs,
    (i.indoption)::smallint[] AS indoption,
        CASE
            WHEN (tag.oid IS NULL) THEN (i.indkey)::smallint[]
            ELSE (tag.conkey[1:place.members] || ((i.indkey)::smallint[])[i.indnkeyatts:])
        END AS indkey,
    (tag.oid IS NOT NULL) AS tagged,
    COALESCE((place.members)::smallint, i.indnkeyatts) AS indnkeyatts
   FROM (((pg_index i
     LEFT JOIN pg_attribute a ON (((a.attrelid = i.indrelid) AND (a.attnum = i.indkey[0]) AND (a.attname ~~ like_escape('fedb#_tag#_%'::text, '#'::text)))))
     LEFT JOIN pg_constraint tag ON (((tag.conrelid = i.indrelid) AND (tag.contype = 'c'::"char") AND (tag.conname = a.attname))))
     CROSS JOIN LATERAL ( SELECT (array_position(tag.conkey, i.indkey[0]) - 1) AS "?column?") place(members))
  WHERE (NOT (EXISTS ( SELECT
           FROM pg_depend
          WHERE ((pg_depend.classid = ('pg_class'::regclass)::oid) AND (pg_depend.objid = i.indexrelid) AND (pg_depend.refobjid = ('fedb.fence'::regproc)::oid)))));
CREATE VIEW fedb.logical_constraint AS
 SELECT c.conrelid,
    c.conname,
    c.contype,
    COALESCE(i.indkey[1:i.indnkeyatts], c.conkey) AS conkey
   FROM (pg_constraint c
     LEFT JOIN fedb.logical_index i ON (((i.indexrelid = c.conindid) AND i.tagged AND (c.contype = ANY (ARRAY['p'::"char", 'u'::"char"])))));
CREATE TABLE fedb.manifest (
    only_row boolean DEFAULT true NOT NULL,
    id bigint,
    sealed bytea,
    written timestamp with time zone,
    CONSTRAINT manifest_only_row_check CHECK (only_row)
);
CREATE TABLE fedb.origin (
    only_row boolean DEFAULT true NOT NULL,
    stamp text DEFAULT ''::text NOT NULL,
    restored_below bigint DEFAULT 0 NOT NULL,
    spared_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    CONSTRAINT origin_only_row_check CHECK (only_row)
);
CREATE TABLE fedb.page (
    id bigint NOT NULL,
    sealed bytea NOT NULL
);
ALTER TABLE ONLY fedb.page ALTER COLUMN sealed SET STORAGE EXTERNAL;
CREATE SEQUENCE fedb.partition_id
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE fedb.store (
    only_row boolean DEFAULT true NOT NULL,
    format integer NOT NULL,
    key_check bytea NOT NULL,
    slot_ceiling bigint DEFAULT 0 NOT NULL,
    CONSTRAINT store_only_row_check CHECK (only_row)
);
CREATE UNLOGGED TABLE fedb.unbroken (
    present boolean DEFAULT true NOT NULL
);
CREATE TABLE fedb.wrapping (
    wrapped bytea NOT NULL
);
CREATE TABLE public.kept (
    id bigint NOT NULL,
    team text,
    name fedb.p1 DEFAULT fedb.sealed_default() NOT NULL,
    email fedb.p2,
    code fedb.p3,
    pay fedb.p4,
    age fedb.p5,
    kids fedb.p6,
    badge fedb.p7,
    score fedb.p8,
    ratio fedb.p9,
    active fedb.p10,
    born fedb.p11,
    starts fedb.p12,
    seen fedb.p13,
    paid fedb.p14,
    token fedb.p15,
    photo fedb.p16,
    note fedb.p17,
    fedb_tag_1 uuid,
    fedb_tag_2 uuid,
    CONSTRAINT fedb_tag_1 CHECK (((email IS NULL) = (fedb_tag_1 IS NULL))),
    CONSTRAINT fedb_tag_2 CHECK ((((team IS NULL) OR (badge IS NULL)) = (fedb_tag_2 IS NULL)))
);
ALTER TABLE public.kept ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.kept_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
INSERT INTO "Old Schema"."Kept" VALUES (1, 5066549580791808, 5629499534213120);
INSERT INTO "Old Schema"."Kept" VALUES (2, 5066549580792059, 5629499534213371);
INSERT INTO "Old Schema"."Kept" VALUES (3, NULL, 5629499534213622);
INSERT INTO fedb.catalog VALUES (true, 5, '\x8576f5b257bdd45307a81992ee968f27542bd443b21ad63c4f13e10a954d053ea32192ec930b1f4f3b1425ec6523e54936de8126e2383f37c4c2c3bc5a2441c7212e88ed5eadd758bdd5a3113453d36049f706c0988a91ef524e9c687764e8b77f8af8b7b9c532eff721795ef23faf161d4ec37043e86219b616f8e1a94e98e2640480e424a5eb34bb78f1d526b8e9770a9cb1196f3eaf2d02b19ae6b98b52dad3eba93530faacc72d3c6944ad726dba43634f158125f0923ba4f2567053e0044e487e8a10bb81a6724fce4fb434ef318246f7ace727fafcc653fbbae490d31aba7ef4d06e4004e476132b7dfddfa10816b8e84e6fc189d4c0c345afb81dbaf7a7d73a86d60b8d0143ba5b1aef9f8d53dd7dbcd594079342ebdf2e714df0ea67c7175f451a8994d69dddc181d68b4b29a8553485726b475922c7d6ab006dfbc766faba3bb97751d19251127af6c101a8ff9e5dfd66639cafdbf49dd7f57c8d3b1ae9ae2a695a2d0cc1f1c23dad39fa6746f5fa28ebbb7c28a2a78e83581abc3cb7d440f6a7e6a8e8f56dea51de0b0d5bec75a055f035500bc5fdc3610d5a4816101399f72445aacac995a0e3981e60c5864a0db9c3e51807ae7c905db2f6ad09fe50ec360176d67412cbb60e56012f9382125484a0aa1b25ae13b59ce5ec47d391432311e1577d38b349bf0a51f99dac543dc2f0a00c82ec6d97d3b20a58e90496d357c8cf548e2f95c05b9cc2184f254d1dadd58d53f2ac8fae0d220f2f93d4c4961c6c8e1863c0abc69c8093c0f5dc71dc8314d66c35bc84411cc7f9097a2be38e8d24d7af80f0ee9c4e75c79bd036c558f73817a25c4cb3c52c8fa1953427c9753f131feb05ddefd43679a22444f888bb5280dfdaee8e72dd2430ccc6f7426ef1b0de874a0fe3ef0a4c8b6d31f68ebc8304083eee2c3b44424d82f392b1221f83cdc54a905017503cd890c4d2410704b17fc4a466c416db9b5b3a9757fa554a72889048c9200f34f8fc6a797dc671a159131da9bb89be88abfba98e2f4333f3b18735eba08fa93fcd75a56a2bf2001d9d7712f10f1c9fa6b12ba31bbcef6f639a817640232c7f737618c235a04257239f10e5f809cc107c3cceea9e13103c8fd56189baff9ae30b9b0a47a5ae4d9d191aec927abdf64c495139763a728dfe58b51e6ec9bd645c9930f0a243cd379e25088792d69dcf6f79a6fce333ea8f4dce800dfe69eb56e49545d7c4b96266f3ae7933b3e7eb37e09d69f3160d8a287b1fbebe03a2d1b3f53716067a1b318af88165b0a3ee0fd213746a400f1fd4a8b7be19b25a2981bedc1a9329517ba949d0434816599ec49d917323abbec1150cad7b3f6b7e71b51b76a456801bcfa05cce439b0d660476485f0d68ffc33d66301527371b6f9e552e57be2c190558620aa9ee51af346f43f64230034e0371148dbe0d2090562451386a4e47938e8029040a3816d97fc4785a5d20f4bf931b2bf6b9ff125f7f8e12830e3022f1c780902b54407294a1fcde162af54157d1a143f7307abc754a69b1082e411dba7d3a6fd065943d3578e63643cc40dd1bee');
INSERT INTO fedb.catalog_change VALUES (0, '{}');
INSERT INTO fedb.catalog_change VALUES (1, '{}');
INSERT INTO fedb.catalog_change VALUES (2, '{}');
INSERT INTO fedb.catalog_change VALUES (3, '{18,19}');
INSERT INTO fedb.catalog_change VALUES (4, '{18}');
INSERT INTO fedb.catalog_change VALUES (5, '{}');
INSERT INTO fedb.collection VALUES (true, 1, 1, NULL, '2027-01-04 12:46:14.840529+00', true, 6, '{}');
INSERT INTO fedb.fence_time VALUES (20, '751', '2027-01-04 12:46:13.56781+00', '2027-01-04 12:46:13.382093+00', 32);
INSERT INTO fedb.log VALUES ('\x2ab2938e943ccbe8c9cd2946cd776f140100000000000000069a7cb7c9b3d01dea188d3d227fb321d8aa3efeb9d222944293914ac039b5c91be75b91153ea026939b3c991c55830ea14aa72f888a81884349a2c02476d1bf92ba252452b34eb165bda88ecaf236d70a3dac133810e37be4cb7b0e901b573b5aa6fe4738a6deff3bed2b1fc0ba9fd22811a22eb0dbf8a270e8048e87a872ca0e02351c9ce192cce07357654c3354ae8c');
INSERT INTO fedb.manifest VALUES (true, 2132556299259254938, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de989afe94f0b18983b55f9964d2cb241618fecdcae1025c657ef3fbe4ffd80eac95698365faa967c6b7e72a5acfc871eb458f47ca9d54bdf71795f937614effd329530c2e46eb64039cc63e374f828c93a02cd362d578c3517e862a158b477c43996bd8261fcd1f8d5a5d8a57a15a47090227c5b83ef8c81644347f83d6f74eeb701422236225862752851bb9c66777ce0222681896a861ee56c82c6cf1d7bacf3636f4dfb3fd785a4a7ea30f22ccf3615f61754335ab5352b100ee5d0f27654e00a9561a4ead538fd82815969b248e8282d3d6b79d14d197159fd80d3998914a6830c49440f59b11c49ec0490b2cecdab2497257937aacb396e7c9744d80a8a454beeee9a654b6daed2f996fc842804ccd93c83a1eaf3c35227cba3d57c295d3e94e8a8b259a90025457ac2c009d01cebb169ea616f89b19b52b894142203da2e13b473cc9faaaef0f8f98ef69d34c9c9b7db556a76af08d86abf02d9316bc39678ea168d630b8840b80fa742326e048686954725896bd1f77c4500b4b1bb8aeb2d58afd5771916c1294442e6ec568a035e8b7eccb66c1a17c6401e2c89ffc240423227c496087ad2f93a6d600d724beb2a4352e52cd6cc2934eb34e7217f1d7bd05e5af64a237e3fe139234705acb7da961b5c105092ddfa4a30b02178c3556f78da066d5b6a5f35f2ea4f121f2f84cb84a5c6a5200b857910d1060a0a644693e9b0a2fa8d168c3ae73512a71f3a9c19b0f797dc5a7ff33ce5870f289ec1a031f702445ddd0e17f61b35a74e089ac8916bb55614cd30409a5c5c1886fa171e05c51d978189d2f7520083834ef94a8cfaafb4323fea5eccf374ed8c11db4252ea1311e0ff36d4e2a5c44e4e19dc33d59fc23fa1b7dc3c8e98eb0564732363a7843eee2f17f81cc6c7b1b8c004bd9583ad20297ad97696983eb11c10108c8d4bbef39a3ef4f8727aee2c54d77ade17fc95ca1fc40608b2f932a8466e899bda10093ba3da9c18130f85dd3dbba25784cbcd8b1e4bb5ca880a3651096ac92f7229aca10b3e885b4f9adf1158ecac9d7ae0b289c6dd011a53ad11907445cf2cc0665632b5325accd3a37498a884741f9d4f6e2180b84f2ee27735ba8ac993c7f83d78679af2cc685a4228a62d7980196f1aec65cad78dd87cc95e5931941b30441f80d29736238cc41016bb8edc78bea1e0549ecee77154976b7e931cc23600bc35a2b77b72419e211778a0b8ab0731d45c895b6772a08add3dd97f4b329c28ea76e064545406af514a4f8e9351c4716b90f02127379f6584306226e6b1991260112782eec6076d61cc77a6056a2d6ba4dbef06b7a14bc6f5421553f0f41e62ffb2a70d3aa600cd97e3e70659602c8d20b8488b2ac5bd89e049465109125fde2cbe0f476d70e478d8cae84bcc4a0a4e4bd54e82197a980e9112804d530c9cf8737bcf79862a808029a3960d9d157f6ea9225ad17', '2027-01-04 12:46:14.69196+00');
INSERT INTO fedb.origin VALUES (true, '16385 16508 736', 0, '-infinity');
INSERT INTO fedb.page VALUES (2132556299259254895, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de986f15d522d534b570b7de353193c4a7a3374745ea4b67fc79d187b4098419cffea9d501a30064e47083289d10cb3211b4fa7110d63112dcda3d01004e3b35d7b14b02f58ce8a493e080b9bc765a4c8351cf15b10370f6ec0eb1303fe19a58ba6948f687fd884e90b2b965db962164d4db8f461453e192342522f9d4f601cda5a7ea78015a4dcda818f9b00b07a0a6e0f2ff7a6ae11daf1ac893dd0c58c2f7a666fe5cb76c3816cfc72fd40b68735e9bed08f45a8bddca36f5824e5100d7b1ba2f102f5c1a683d1b24be7dbbd04ed394899adaaa406848e85efc18682ca8d9df596d56d59beea6273221b743d2ccc1a9f33de0bcf2df77dcd040753ee0413fc99c049bbc839c2d51b1f14c93cdc52692fae6');
INSERT INTO fedb.page VALUES (2132556299259254896, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de9870640e6b20a740e39242be4797773f70df33f305c73aca2bee3b3d5aa74193674b4a31fe16bb034275c20be144b4dc76be2f2d6de28e4ebc3b4faa7cf3f7b88a220047fd429ec498b7c25f7cf125ae6faeb3fe2f7efda2844ad98204c4c4356616282197f89d81e1bed9aa95b5360bb91fb8112a427cc27fb7816290cbce756b1908c9c94ad4329bf65e8b76f16b0afb89');
INSERT INTO fedb.page VALUES (2132556299259254897, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de9871b31f2c4d3612a5e284abe84f4e1b8609a3ed1562dea76740cc822aa94714f8e950f7d506c91991397d5ede6e0e31f4c89df7a28757a9400501ed8ece857d804edb287c29254bee30b1509f8d58e6610a3f94df04e0341fe4fd4f550e8c5ec9757adaf8c88df4378b7b5ad587df3131f4f502540bc702f2aeabe35afa763627d8e296bd2c37a9abe1f1fd41828a7857d891df2837b95f8b6a35e7e847aaf35e5cd488749a8ebd4583ed7d76a972a45df58a8c9fe7680686fbb67540564b6a29b5ea63db889ae942246ba0ecc1637657ec7df2bf19242b675b61ae95e7be905e49aab39e8ec04989eebffc9ae698f1963d66fda404123f57172ebf87c674fe27f2d3d97751cf46f1ca8e0d4f512c71967d');
INSERT INTO fedb.page VALUES (2132556299259254898, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de98720c5b53eb2fb89958d9504d2721474a11e36dfac2a86c5ff781058b2711eb81f49a71c26652e8aa91b3a9dfde0910c93d2df78b93ce9543269643c6d88bf69dc3a4e9a389576109a4e5bc64405b13ae2cd17675d5589c8d55f6246e1a11a055e2e3e81d45163945128267472bf5e993e46f8a84b6fc6a18e4abffb59ae67b14803137d56d0607a1213c6a5e1ec729fcfd');
INSERT INTO fedb.page VALUES (2132556299259254901, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de9875b301dabd080ca93499910decf670b5927c97672ab360b599348bb66f2f760349e79083433e41f163e729e5d52a91b5abfb0511a170fbbd55d64e21625e341f2f965934d4dc5a3a5f9663872ff614a73e236e7603efae5259e30da5c813015b77e4a9b2507b8c1302dfa606d9f4345af3643a7cede4a3e44e56a91060aaa489152cb47c5ca769ed67ca6135b7e2c84ca31093d33fd0c7753b7d2886b84c7ce64e2fa8c4d6772a66f43bc7599c2a6d21b771672d9d613cc1d355c1afae58f30b62dea66583330c6fdfde808f80f5f3abd29e110fa0c8862700e796111c94ff467ccd55363b5021f29366816991c130d5b404467aace7dacaaf802e0da5e2ff88b5a1ea7e0d209d43b8ad9029a71a53cf6c');
INSERT INTO fedb.page VALUES (2132556299259254902, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de987680a091eddab8d8a94d5a72bc807b5fc3a363975d8debc855b0d65632ef8a70b9cda6e4d4379723cea85c920994fec135da563793e38b66dc7364cc1316e1f0f68fee7404858171f0269188fc0ddf04356e71a0606ed8b9c32380abbdf0465d0569375fdf2b488ff3a5ed6b7d008c46e4a78f1d2df23988497c96a3c13d631e8a6a3e4128cbacdc8e7689eb4cf832687e');
INSERT INTO fedb.page VALUES (2132556299259254903, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de98770e6ca240db7ab703c9b334882714ed7a9bb83e0db93c9eefa3b82838f0e567cb80e648451929376dd165216722302a42d4b93418cdab0442d26d3f9997a31402ad5401a869d25d644804f33da926f7261ea610dcfe9e5fa3cd478b5a72088ed507253e61825eda6361012ab9b6f2aefc9fceb40ba47e16b27b756a3ed750efba1f1927e4f43e15606f18fabe52cd85b0641ecd3e14f60dfdd1851275d8df1e638c3eb58518895e70bb782c436652505e16ff350eadc71ac4c2eac8f52fa66971ba3f84ced1bd090860904b6166cecbe4fdadadc3260791f693b6f9352f51355689457b87c7f27924c98c72bf7005761c3254cc65c6a38b1ef437e9c80369a1927c701a3f9cb496a787486b240e10efd3');
INSERT INTO fedb.page VALUES (2132556299259254904, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de98789790817748d6fb8b3edf3e2980c074604b4fbca47bdaedf7f77afac8b3b8c28b252826afc95ded83bddb45702ca776993c34d2cca056deca0a851f944c5c91be65dd3918929a270a54b471d132c1f4069392921cab088117e7c0fc9539e554779c55ddbe6cbb0bfca0ac39bdfc46d8716a3cca070693b6ad384a4f31041a21e4cc3dffb61c774c02b63b51155c4d2103');
INSERT INTO fedb.page VALUES (2132556299259254905, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de98797c6d3ab0c04a3e3fcb7507a81d131208f1c6f8c6ea3db18888786fe6fba7d84f8877aeb7db22e9c0ff60c80ffeff4ef4b79faf1902c97b0444e22493694986938d1a77f002e9e3ab2133e021b31a8a6f54c7e6f4ee1f8a1c3b691a48fffeac43eb5058e99fa9ec85e2b0b93dcd6ff0318d2b4aea852162f04e6052eba075457ad7363056445a455621125b058e42dbd305817727d5656e9d7abffda0f24889aead29773fe2d4bdafae10d4990c281de666f7d1eb9d45d024aa6a88d5f362632cb7cd920a9f4c1bb60f5b01f4a3165c2bb2c63f3f060288100e42c1f87d7457b4276aec582442fcd960eca53d6ab7d780f88b269fa9cca06ea37792bdf066c541ffd61bd59fe7db37134e96628c23ab45');
INSERT INTO fedb.page VALUES (2132556299259254906, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de987a69fe7a4a40429c410487c48694e79fdeab174381ccec8313e6bc2609dc4b5b05356eff1668ed84ed85216b0842cf8ea4b510a639fa91e42e528d63d607fb3cdbe9d7b4cd2b0611fb27ccd238b916526c2727b7f5f83ad7f34b0729ef69a6ea5db4a2be4efa096b8e612ea3eb5aec615942d471201e6477f95e185a13e5752dd2bae6e80070791818915a16fb7f3ce469');
INSERT INTO fedb.page VALUES (2132556299259254907, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de987b530baa01879d947a62ebb6c41d818237aa822bf788033ccfc4cc3c859e44760039254be63452eb5363829247bcc05fc172ae8ca0bc863440e480ed094903b52fb8e6ab06d97a049e6ba8e765c72cadcbba5cb4debe05be15bc6dca757a6a6e81eaa8caec88ebdee439b9fc3cbf81dc6788d27fc38b0b8f131b04a97303c69ee02544f336a17991a5e8b1382adbe6d1d3c05fe593fe9772fd565670f363cd5e265cb5dea1aad46beb5818556aa2bbff81ca94f30b008c96ae543a939b0945c8838b6dbc933cf6c371ca842cff732b06f806f8afe69a6b3910119bc8f084f931c7f515134a91a300b6eae91fd31d42625031f3e8b2c8c6c2ac8060b0b2ba3d1d47468b9bc9795ae96b0c16a7434b7f5804');
INSERT INTO fedb.page VALUES (2132556299259254908, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de987c883daa3430fd991a42973043fe8761c7f4d878860c0797964412a0c7a0ad8ff146bebe404f21c93515f286e55a62e27b99f705049e9a2049145512db51905c2ef6c30532e9522ee16d6ef81ffa9b98e81fdd41bab06aa4187d7c99d4851a7ca1c36f2bee5fb252f418ee12718d20d488311bf9a89c66df9d14a5504b853e1460727f70f350238c102ed524fb9b4d7796');
INSERT INTO fedb.page VALUES (2132556299259254909, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de987d5ad6925dfbf83e4c391362aff20988c57dc7bdb6c701666d32ca705ddc3374a0fe7c173f324ccb0e8579d1aa1f9cbe1cab086a8022d5c421e639c8c1bf8fca2540f9e353e2fc3b8cc82190c13e97f3d778f895ba5a5d059da87266aacce1daa118a5c28b061283ca1c9f575cc8358fd88b81a2cbbbb2febaa5e93313b11c28b0252804be76b25fbfb659e0720bb88526513307ba1d497d753bd90f666febc3f073dc8ecf71e5edb89ba6f6af77f109987a9e09467e93767eb41d4c631f87c9eadea453b6cff0f33414c73dafafed55667deb3a11bbc53adf1127ab36999e82cb88e0dd49e30b1addded7df5bf661e30853d6bc4a6dec49ef39b489988d1c0baa3cdc8664d46bdbaaa1fe3ccaa41f21df');
INSERT INTO fedb.page VALUES (2132556299259254910, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de987eb408ff52cd028822b3756c6ec99c8d25f3a3111c88c5b0ca7427c09c8d38c441b37d7ac38c110092be026ee33e90e15524e822fd54952c5633e109be4f9307e1f2a7c4cc86399ccdf7ba268390e890e08b2e95e43e0d0a3ff96ad8fb9ddb858063fee4cf9148bbc5fe9e812c8641ff2afb95882f25dfb2bb36f76f880ff6d988de85bf7d31cd361ecdec61dd0776c2cb');
INSERT INTO fedb.page VALUES (2132556299259254911, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de987ffed5c501898bf05ebc6a4e044934aa380faaaa99b9b757996b089c2bfa509d838fee9190b717e874f2a3f2d7f6bb5b99cafb64f43c876870da65a0c1318d755dfa97947686aedd3ae3fdc588f5120bec7286316d593eae2f1fbe7a948e151705461831deb2879daab3ed6a1004d8ba96dc590f5845ecedd65130f3f803cf7d2c6ff646172030f9efc1e3c8eb5a6023b73070f95d8452fbc36fad34e10ec9272dd584bb2ad1a3b6ab29e4ef11fd185e3935e7f0c42cb4888c8bd0613f5412ed1e6d9a8de7c60de2cd35c97f37a1b2ebdeaf930b10f508f02c51abd5c9b5590bfcd304ac3c4a7843b1d99aa9fe06803809bbf8fd7814df1578bdf29dead81d15e94c52d969089aef15136f31b5d1c68a00');
INSERT INTO fedb.page VALUES (2132556299259254912, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de98808a725720e33934ef15fe8925bfb605c4405f2a3547b0d11096fad1730a7258bf5e640d9fcf560009b4523589a7c3ad28839a44ef7ac2ce196b89691e1e1e075656f83b32a7fe95e748027e768311549083d8304e330246f3a194c5ba56672a62130666940e13292423a6dd9d8913df308a57f02bdb8b100739cbb2bcd81b79d121e481cc8860470396d9dae410d3071b');
INSERT INTO fedb.page VALUES (2132556299259254913, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de988163e6702b690147bf9d1ae7f043b70b951d1591dc3432660799044b3e3bb9288314af142d48abeadca37c31837f651bdd10cdef9053eeea5e9745fcdbc855d04ea42f67ce8bd0aed3f489b6e2b9e1bbf09e2af4d18ab9c32d704d9636949bdc6d2b904c6c1e0e4c4690416aad781f3502ab95e74eedb75f22133f211b2696d792d59f3973db6bc0a462d3be674fcefad56df4cad56be9783fd9440c2474ccf6148ccea64fd2cd879acb09a08e01b5b2b4663c2ab0b04808befdbd12386bca74050b8c89911140a83e1af2435d14c292f159731a32585470bdc44bac4d4dfb0aa6eb791509eac70af20f1b14c799f4cef6d56beb7ea9bd002c7f3e1b8ec97231759325bc5d8c73acbc2f9b108dc16c9cad');
INSERT INTO fedb.page VALUES (2132556299259254914, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de98822c0698a1fd12e3eab18f9b05c8ca9129ae1dfbf70fc9ae65c6a6dc7f0cd3ec187a495849f8fc4cb02aa1f21f7b37d83b96c57df902d9be205ad41718d338974605db66bd06a1cbed9c10616484c517d02924c6dcc571f7c9e7a0747544240fef9c79abc36faeaf5acadfaf6782e23edd67a5bdaf195c82e9b6acdc8ef32c2aa019cc1e472aef6d0ffcf8f175341691ac');
INSERT INTO fedb.page VALUES (2132556299259254915, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de98838675a2357772f34fd48153c5b401253293864e0f1ac281eb843abf0c5733d173cf6ad0023027282470a01e4278519b870e17d8ef34cfd3a220fec4daaaa8d834b7f348693bd1a8cf9d49266ec5a7475eafdb00ae65b68570f0964dda33bc292bc9d8c29c51caa853fe2c95e895c259ab483ffbf9a821bf682bb7f953ae10d04dfb6fa6486c1d37a751f0a2c8ed0e9b241a40bc73d1c263f2ec0dbc0c41fd4f6f4250e93e78383d5a7d436afa4f31ad800789c5752232c461dc0a6676b6a0a4cbdf41a749a012b8ea6349acef60878990dd2bbc84880c9ec4b525564e237865bbce12e28c0c154e5b9c57000359e00acaba315342298715350f3ca5b3976291f313a7b62ebb7369fcd4c7d731e6d8c0d0');
INSERT INTO fedb.page VALUES (2132556299259254916, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de9884fdb629f6e5353346a70539e0998a31a8413184593a83ce2dbe5e2b371d3d0a8b3dfcd4226f324d777f456dffa783a15aad1330437e63cf0b11ab452e86dabc7e1754dbc54dc58a26e47b98ebb7b07c36732e369886538e36af3e3933557584a45d77b46c477998b095bc43a6626c45b5b4d6b4938b93f128621be58a5dbddd42b4d944cfee852c8e78e5253752ba3adc');
INSERT INTO fedb.page VALUES (2132556299259254917, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de988583e915c3ec6c965d500e329ca76df5a964d79658f0221fd51f8b5ea6fddc76749f5743d7968fe5ecd696469f7a162e8f92f7a30a7283a07e6cb5fe69fa08bba902bfcbe2cebea18d0bc1f8525dee8d28dfce0f8b48d5e115e46d1c0b020045085db5d694dfc2bab1678ad08769bc82903c188f5a129ca110954c8eb4d0c8bb377354325767204e3e9b04c907a5fa266c5cb8ebe3b51afb8705e3307b52aaf86412464c2ec1a219d3545c683d3c25a836df5b17808d1ca6cc0ae5c99e9a7c1061ccd36e7d6f93d1cb4192d08c2557e3303164aa3b97d7f7dfd30059edf7ce248547a2fc2febaf892040f5dc9cc8a7cbbc7328465aa6bd7f504b47c0ea9d78781f38d0ad2de82cb11c810e2d20b4991088');
INSERT INTO fedb.page VALUES (2132556299259254918, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de9886c7ed0b3615fd756c10f87b1411897d87946390f4ecf1d69c931f3c75b820ce2aa67c6a10a8407e94e52a91e46a4439a587a15787e6146247d830020b4538294a91caaa91405be14f41c22649004ab90fdda9fc46e088fd1c133f36355afc8899a8dc7ae5975080c9e3b3e3fd0f367e5aa5ed9b40dac26cf9c10f17ae26ccc2938ae39e6b20eeecfe9147b872dda81ef4');
INSERT INTO fedb.page VALUES (2132556299259254919, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de988717b8d80982c515a5e71f5f2e0c415a977f1ac606a36e35900dc2d97b9480a4aff0349cc8686307ef721a5610e608d72e2422310a8e0aa7b5dfb0c19c68169af0603f03f73457bba501d7f5a0e214c87a91dbbf16a7842eeddba19146446504d3563e544fd60ba438ba373c8f0de6df6204d0524f0c6832ba5eaa3008e54a69446d2ed068020eda6f6592a651b1112a05922e273e35d16180a4c405cef2533714b1faa56e73d7889f458b99670ae3c00b7d6c4b5dddb1c71527848cd317c2fe8498712f46bf2a95b2218ef4e2e082793ad31262315887d7e28233d9fbb0ce8fd28815ff4553944dc322f330968e4b1ba2ca0b7654b8a8cb86c6c65b307d08042384a8ef49ef2654c5b20188faba1e64ea');
INSERT INTO fedb.page VALUES (2132556299259254920, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de9888ab6a2b7d798df9a1e3fb9ff2ad120970ad7d1166ea0f4666f8eca02649ca6a02bfef74298b33bbf07f2c9e8d10049f212fc7835b1d7b89fa2f32280491eab20d89226c60b08dee8a30ac456e5717b6ae3273dc853446ba5e8458762ecd15beee8cadf6ef9714e4786b8660be16f107070bfaf9367560d017a3dd67e7232d71da57d4ed2ba7ba4058e37f3628f20da822');
INSERT INTO fedb.page VALUES (2132556299259254921, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de988985d93e4de8a5f1e6d76c32d1260012a3541d2eaa217ea83bd8fe3f8ebf43ccefb1bf7f2ee2b18271b49dc41b08cdf46ce177c5844298d72e6bdc5ff5d95926aceebec781844fbaf47eb2cf4233f8b1bc2b01ea4409079cf9133e1a1952707e86d944bb8082278b20111f45a0dbdd2f0727b36b1d6500682b298cb43c62795ce93272ae025c610c393a457b7567590a8bc607daed8b8cceeb38214d589b7bcc0be77e857a7ce4e6fcb29bd5dcf18c786b88441b2623f7efede8bf820bae02fdb93ef4eca95cb0a9f70886055c7fce6f7337a388ce65f1a1a8d1deffb7edf0dc461675c0957408e22e178356aab97b5fa560d830285493d939627b6466593cdb63de6c6bcd33e9581995464cbd0b78bc6d');
INSERT INTO fedb.page VALUES (2132556299259254922, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de988ac45d68cc83c537224427561c7a7885ed984c11a31f14c9faea244958f9743f24ff595acf4c02dc5d11eded03b0c5f238a11b198a55d414c8352cc76750b52ed42d10c54439212aed2418383c8bfbf1d66938f889727a4230d808cd9a22c6a3cfe7ec22c48fbaed7c3e4d9dd8cedd36a3039c25a69edc077ebc4757a25c787389dbf738e5272742721dcbe9fbbf6e0fa1');
INSERT INTO fedb.page VALUES (2132556299259254923, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de988b4f2afc4d695e4ea382f6c90b4d344fdc597ab43ea4ece7dfb64090d26ddf6501f531b75f1bb3edaf334f4b43e2106b4439bb49cb6bb0b4ed3110952756840bb8daa4d42195341ff58540fc3f5b64e6ef2c4e957ab66bd2b2b7e3d5ef9d411e45b8fd46609d15e6827b37a595e41c789ac1a81b76f22ec8554671f395475d688e732248a63276fbd6ef2300768a928b6148b9e8056e1bd8f494452b699ea8659a12bbbc34a5090a22146b4620bc592ece7630122291c4eb999010f53619bfd2d120b81f8681fdb5522ea0355d756d848c5f72beeb2e6144cdf46efac56109bdf3abab02dc8fa460d27e0c67327e26bf1af0c4d3d9e8e4743609f71e769354128018f346e00a7382317453fd08ffe0bab2');
INSERT INTO fedb.page VALUES (2132556299259254924, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de988c072c8165dc9a4b0efc6b1400b0c8441c9eefcd0270cca9fd97cdc4f80fa5b9ef618a479c4dc4e9d1d7fc5b683c1c646fb93d2c3098a8c6bd772b864f4254429352fc2df81034ae9bb641d3c1b160b1f9f42c05ff3a51b3406f1ed0ce2aee261f08a9d22211be9e76131c5c7798259cbdc99b3230c9c23fe4aa8c96cada56e993e25d1367eb5a497e93415c94938f4c63');
INSERT INTO fedb.page VALUES (2132556299259254925, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de988dc8e83390ce487038c9ba4a582f198e71776c40491879bb6788e0db0cb5e0ee2d899326fba55e3f8f175e681025da8203172bcd2f731f20afba1902b83e4b7db337bf4c0fae3ea1d2d9018f837dca0929ae9b327de21532b5522d68031d6f59ccc6744ca7882c0c13986190f3824602583c477e8a8bff694296e96897fc7c2be77751c17031d2e15961f19b1d88923c07201e59c8f16e237be206b6378a94651a0cd5c80f1c3e5a9bc81d1b56d26ea6a4dba4f546d678e2ffa6c68b2463ba1cd9621cc1f31378fae0301088eeb5d7751677652b64c8522ea95ac8071259e02ebac90599e86386c25bfab9771392017335470466c4f200140ebd2c846418ab50170c873c6044751229e526cfe85cbe5d5484e6a5ab86bf4cac15138e29fe90971e30839d4f5b059599de5c7c566abc7d7f60f7625e6e9ea1139eff10696792e5a17c8a4e52ff85c4679886899427630f66e14575ee86db3041c0add3a477b88b91b8064b73e0b3fefc6d28e65292693a9e7de8f7e7ad195008aafabe4cbcb571de0b72c12e47935dca9af6380811dc5ad8fd09f90556a3f893e9f7e9a4a25398d66c57c432fc664303df8c385cded7721c2b8048ee64dc5b22973c181aa6f96942dccb9145ceeec8fac88e8f4e51aff3fc2de9b6fd4076a0a7decb223ec3265ead6469612a9f5538c2bf47cca8139626bb5da6260324d64c3827ff1d3b1be31f9b2183e01cec274287e3c134d39da9437de37c13a536b3a80eb4b912cec50b1e394a7d5ae8834e62c6eb399a92dba9ced845a4bfa078edba7651b09bfc9962d2eaba25403c689522d7c8a8218a214936dda1ef8ed84824629b75a9b3d7f0e831eb41087177d97762c08d2e7aa37038f82c77622763077fb5e7955f0554ec711c2f82e28dd48685c1fe193e6ae6dbb521a7521915f2104e1b9a1f00a2cb572f5487d1382cc54b87d94a16aecb085a344b0f4216fdac8ecbfd1b182d3002c06611f17a276c1288af6bdac5c0635383413bc89cb9198ef3ced3f3644d44e84c39444324050a93c8e6318c8a8fc925dde3aadc85e0fbcdc9da43baeb554779d66102272ccf40eca7eaa59146412bdfee9bd0f707b72f09bc9e7f099102788461d42deff9c0968a70366b19d7eba0679bc6f6cbfd06cbb5e017fcb90c072d4d2e4428f7cfee63c325ed2d0559e1b349b1e17a8a6b7953677b3da8f7ba6724bedf44ca51bc19f097708a63294b011389c1205a12ed3ae7edd130aaa8caa2664ce08aa8e25f793eaf8d2cca811b913205c8d0f88ef77e86fcd96f2914456d1d153ec124b8614f784c8664a305bfe64a15664cc380cdcd91822b1e5e3fc0897fbe3cb545a8cdcf2fd4c308b459a7d5ab507073d619925cf961f8ca7dbe3515b153e3ff43585e019f59c1052dba7d95f7e2b53196ed3701558ceb403537788e883f730e3c776f3354a7e33f6865c08548c69c366aa721cc31d9665c5943a4a106f9681682973374b5d39be566e326fb9fdf023fb879be4542c9d33a8f09378767976211cf6f6f5de0e6c84b7bf01330a7b58d6696c1963a0f354543bb326e6473c86d61a04b3fe9e18a38757e7d5283567a925784333a4bdc5dba4d80342c02da8e49ca85b1c8dccd90674d25152c10710c78e43143243f96f735f2493b10e62b763ceb4ab31ab9c0d02f4645a4562160d87609e799e9e568aea1666d436624bcf93b28eb0ff40db4a3fb2ab431216bc3c4fca38e0a048318e0ac86ddd65653e19fc4421adbaf414140d36290528d0633a28984faf465a1bfb3d8307d498fc32be48fe086d76612bbb129953f01d4aa17845b8de7fa7cce68a36f54656e9af15b273158474e6620e33b468f051b38b34ec477859df3c8c2ecb53d85a59ed382fdb08241815329751e2848ec7c2bd73bccec7452b9edf09eb4f65f6d644f2a26e51102e310c28b121dc471db569945b7c640192602f26354562e33c8f696e200bf681963c144cb3561f6098e0dd19e4e020eaa3422934584a0068bf2801c8d820373fd515abd2f0aedd0175ea9226616e4cdf12fd72434bc8e11f5ab9df71901bd5a753a7a917612e1be332ac80f8d734c5475b9ec42218b06293bc2d7308ed2fc6d8893bd08bb69975e6887ee3ce0e3ddb1b2dffdf5b034a2e15818786ecec82c20d0cadec29291e3496854bcefcbf5ae9f6dc98f55f7344a5bdac9f335c094874e04bc30dee98f28a6b9451614dcb88f65b6815db9acb88a051825923f1989572f01141e5423eb887e7a46f052d107d3c6fa6aead8389465c9fa7252f15c67e1429f8835fd0cfd6eedfc4433cb4a1698f0a64d045298467dafb6ceebd3480d8be5521ced378218cfd592b5dadec8e80ee3c6d2d81c009d34c8d5e8b04f31f1ebb3ed788cd65745c92fb5c4c7e39a6109647a07fb5a6de64c3f5f30aacc872c5231512413ef2c2cef7ffe48e9a51bf51a37355a675fb27596598cf04078c9964c14ab35f80e28c58ec3a4fd7cfe3badc627a9c50affd69d787e28bac1412164463070209e6d45ee4eb04548283dc54b43b63875c1972081d33dd89eecab5ef87047fff82a7822952f7652f7b3e6a1d655fa70dafe5a1444058269d5aeed60aab03706334d8c168a1ad019782faa860c48c93609ebb7880430fd55ffaa70817b4579b64c8297e1ac32fc7acb3a50af53943735b38c20c713784e711bf202a9dcaa242eb8369784ae9ac29123d1beebdf28b3d41d412a90ea2564450e0d06c8ef90dccb91bf689b4e9a4e0d138efa65c8ad9b14031834696d1b3bd1e562b4a39d1c11221cad4fbbab945c076845b9c475de1c01fb0d12d9ce62e6a0093d856569261e33a462d8d7ace40f8ef8c63fa1c4de2da18637fee6c028f74306c521578b36dd38637cc700eed876efe5595719bcc475c8c6d9ce');
INSERT INTO fedb.page VALUES (2132556299259254926, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de988e2d89530f8919dd68b865d6f8b613d97171acc9d9456b7add7e4a65fd5e9507d53ed043d533dba764a3cee5bb68696be4a33538f4d89c85ed5a3c9ef313ab5c794017e295f27425ee868edd09023567cfeeaceba18d9e6bdcc3ee55ae2773f19e988635f3b2c51c4afb112cd65104ae1b60eadcf6760c35730c48fdda90ecf3ea56aac4755ddadb5670704be953322012');
INSERT INTO fedb.page VALUES (2132556299259254927, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de988f2b412fdac4b75c112c4d15399a4b8e2f89f33e84c96711f0aba0b233cdbee5b19d3f004f3e44fbd4fe6dd461e21598ee414c8ab3f8d727c087ef66a5708cea6513173eeb8e5daa12ef3dc2222d6c06f1c18dd5456d2059a696250d5f6ad8cb0a856829b5ddedfb83d612c58f94b78d85b2c36ba3a441195cab1ace7a9155a50f485aced70f7434ad2f3c5777b091f5091c017882732871dd0d2e09a4da5d1fd1392881c19c485264e57251cf12f899411e0b07757dfaf903f85e480a3d2a7e6bd2da22029a6b08c2d8c4e31ea309d1b9ea6cbd1d084bc6d8998c09d488f9bec75d848ab69317c4beec7829b4eef6f3e6292497be0129ef97fd9a0c5360bb634f8092778b3bdd258e0172c1cffe8465c1');
INSERT INTO fedb.page VALUES (2132556299259254928, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de98901dc36a24bc8b40bd363327cdafd320dc7ab73a3a7905f1d7d38191e9557aa8b3ac800674269815ee62869650db7a217a3ed632b8287fe006855e278b60646d8300f378a9d5cc70282873efaa756dd86bf7167b934a545d272fae8de1d14731116b3e60fa4a896ddbf754123ef4bfe8708e46b1c0eeefca34fa62bcb8bf27bcb6301965b4d342cf051ad60d9b87d8a715');
INSERT INTO fedb.page VALUES (2132556299259254931, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de98936b99a2889628eae7fad431911ceda2a6e38f6c51714600a0028f459701f7132a1ecc55c850f3fb15b1a9ff90311bacc2d813af6d1eaa21f5e4c7c59b3049a329b6a4595cee3395ddc39bc086da0ef8cdf73fa67149549cd59472c95ddb36ffe566418a379258a04f92f94bd881464eec24eb7e29aa6aa120b19a85019f383b926598ee087e3d0aa01d596010f76e77d9dea5054463b1526c52837e0da168720e44d23e0e1e05084d5ead67419caa8e586f87e7ff9614f84fa62d2867de94bdd37aaa079ad07dcc693066c3f477be384815b87512a2ce552c9e93bafc913721cd01309d8387fc76d9da1ba60e04ed6957af725b69dda408ee2baa2b304aec2d9ad26aae9e4cafbdcae4c09d801d811bab');
INSERT INTO fedb.page VALUES (2132556299259254932, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de98944d101490f71ca053b39160c22b44b293253a099aff2a59f2b8f4d21eda5b5e2bf57b38a41183f7e3bcd66d832f47007c0960477b5707d841bdbaf02c857af32ed807d3c12913c28d8973428c57ea3461789e4d49c186ff8e9854609c5158628486be59a036208ebc787f0124df9e7e9a2537856619f8bdec5ea7429bb143e4dd372b4298bcd2bffaa22dea717eede3f1');
INSERT INTO fedb.page VALUES (2132556299259254934, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de9896440f29c455da9b540fa0c57582416457f272856b704b0b2487449241d3fb1d007eaf2150322a202022a2ea7b0cdb545dbafe77c8e43a2a1d26256e4c7b7d10dbe6937e23c55609e8a640754eaef11fc208fa2a07725aaa19aa758833b7e7e9f1a49dd594fe6761ab41fc877396e1a5dd1b751c63e61e912c61ea2e09595326e68e1d423d307bc9dc7eb7f71cc15b267b0e735ea375d3306f65415e70311727a47883d58bdf72c712aacdb143a4c7fcdd503cc0f8dea91e46f9e5860ddb20888453d8ba6d5cb69a8ed35cd8b55d10887c11a44e9b9e7a2f00db97f1f60848ce2d4d655b282394529b3e04160f5b506a575c84f4a12ea5a0cc81d682a9edccfddef61a3989bd69f9d1a44af4c226832eb9');
INSERT INTO fedb.page VALUES (2132556299259254935, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de98976010016cf4ebfc1f55cf29804167a63926f2f263e6351054a3588b4504ba2067e4e7c1a8695fcd323b368058d51f3734b4605a5a482b8d86a227c27d34ff9c5c62e6d5599c59ca2d1275c47cee12292a7860853733fa265c4719279d00a1687da6132e1ed3a19d5148abdbf0285a60fbad6e97c8d843e56e8970ccbeec87ebe0cf220e86ecc5dad2bce1d5d099d7dbeb');
INSERT INTO fedb.page VALUES (2132556299259254936, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de98985a31ad7ec56930923a79cf5a5bd0075d11363dada85a29f86367f3c0524c7fd6cef2a875fcde58d1b0a3cbbe9daca0ef82b60042d848a14f8b3bf53d04021be065e3ec74b82ca8e30491502c02fe3c39db774c83bdab40c6ac4c656fe045a4d1b9dec35c985dd0e04d0fcbd357464fd6f22b775a286f17e5bccaac9c9d553c0f5fd1b9cd5b0f685a7f89b09b64df16e59b90e2e289f9b3093f1c0d3e6a617faa9057d97db7d7df78f801d2719c42aaecbb66c8ac02d78248283de3cbd688548a7ffdf6051216d258ff23c116287888d65b24744fcb01fcc8a3473e3b5036e3d0cbc6896513fe998715a38ac63ad5a83114e873ea673fc4092847a6c1a1e088708c5e9338f724031528c4677a47a26728');
INSERT INTO fedb.page VALUES (2132556299259254937, '\x69d506eaccf7913d8675a705e744f23a011d985ca7c8de9899adf9d6ce0c7aad555e8ce70d227ce8ff19a550d8962ec199c090e1de068bdce132d7e2a0f88d3a0dd36ebffc87a2a47df48c78daff803c3479b4d3d34f14a6564384eb39ccdc60d59b8eefe7222699ee04e2591c704dbbd29992c62acb27f1fe30cc39ebc910bd00f7dc238923ee57152c2b6f1b1b7161cb9994c877d6228f0923d61062691fb3c60db02fc91ae5f627');
INSERT INTO fedb.partition_type VALUES ('p1', 1043, 44, '{}');
INSERT INTO fedb.partition_type VALUES ('p2', 1043, 84, '{}');
INSERT INTO fedb.partition_type VALUES ('p3', 1042, 9, '{}');
INSERT INTO fedb.partition_type VALUES ('p4', 1700, 786438, '{}');
INSERT INTO fedb.partition_type VALUES ('p5', 23, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p6', 21, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p7', 20, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p8', 701, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p9', 700, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p10', 16, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p11', 1082, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p12', 1083, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p13', 1114, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p14', 1184, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p15', 2950, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p16', 17, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p17', 25, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p18', 25, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p20', 1700, -1, '{}');
INSERT INTO fedb.store VALUES (true, 2, '\xf0effd8303715b2fb745a63499daec867501d4a8e39a460751e9f0db3ecb72df', 4096);
INSERT INTO fedb.unbroken VALUES (true);
INSERT INTO fedb.wrapping VALUES ('\x3054ee33be2cdf5c04b804d11d3fdd0d4861a64c092db5ef486bd613f9d88da20214150f31ed17bf');
INSERT INTO public.kept VALUES (2, 'a', 281474976710907, 562949953421563, 844424930132219, 1125899906843377, 1407374883553531, 1688849860264187, 1970324836974843, 2251799813685499, 2533274790396155, 2814749767106811, 3096224743817467, 3377699720528123, 3659174697238779, NULL, NULL, 4503599627370747, 4785074604081403, '51551dc3-5aee-5ec7-00e1-0199f04edb3f', '95c89231-4930-a907-c6d2-999e252e5954');
INSERT INTO public.kept VALUES (3, 'b', 281474976711158, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.kept VALUES (1, 'a', 281474976711660, 562949953421312, 844424930131968, 1125899906843628, 1407374883553280, 1688849860263936, 1970324836974592, 2251799813685248, 2533274790395904, 2814749767106560, 3096224743817216, 3377699720527872, 3659174697238528, 3940649673949184, 4222124650659840, 4503599627370496, 4785074604081152, '724bc1ac-5b6e-7cb0-9e1e-a64d435ac451', 'c01998f1-6a51-4b2e-eccc-244c3a83d836');
SELECT pg_catalog.setval('fedb.epoch', 1954793659672340378, true);
SELECT pg_catalog.setval('fedb.key_id', 2, true);
SELECT pg_catalog.setval('fedb.partition_id', 20, true);
SELECT pg_catalog.setval('public.kept_id_seq', 4, true);
ALTER TABLE ONLY "Old Schema"."Kept"
    ADD CONSTRAINT "Kept_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY fedb.catalog_change
    ADD CONSTRAINT catalog_change_pkey PRIMARY KEY (version);
ALTER TABLE ONLY fedb.catalog
    ADD CONSTRAINT catalog_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY fedb.collection
    ADD CONSTRAINT collection_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY fedb.fence_time
    ADD CONSTRAINT fence_time_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fedb.manifest
    ADD CONSTRAINT manifest_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY fedb.origin
    ADD CONSTRAINT origin_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY fedb.page
    ADD CONSTRAINT page_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fedb.partition_type
    ADD CONSTRAINT partition_type_pkey PRIMARY KEY (domain_name);
ALTER TABLE ONLY fedb.store
    ADD CONSTRAINT store_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.kept
    ADD CONSTRAINT kept_email_key UNIQUE (fedb_tag_1);
ALTER TABLE ONLY public.kept
    ADD CONSTRAINT kept_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.kept
    ADD CONSTRAINT kept_team_badge_key UNIQUE (fedb_tag_2);
CREATE INDEX fedb_tag_fence_20 ON "Old Schema"."Kept" USING btree ((0)) WHERE fedb.fence(20);
CREATE INDEX kept_by_pay ON public.kept USING btree (pay);
CREATE CONSTRAINT TRIGGER stamp AFTER INSERT ON fedb.fence_time DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.raised IS NULL)) EXECUTE FUNCTION fedb.stamp_fence();
CREATE TRIGGER fedb_tag_2 AFTER UPDATE ON public.kept FOR EACH ROW WHEN (((new.fedb_tag_2 = old.fedb_tag_2) AND (new.team IS DISTINCT FROM old.team))) EXECUTE FUNCTION fedb.reject_stale_tag();
GRANT USAGE ON SCHEMA fedb TO PUBLIC;
REVOKE USAGE ON SCHEMA public FROM PUBLIC;
GRANT ALL ON SCHEMA public TO PUBLIC;
GRANT USAGE ON SEQUENCE fedb.key_id TO PUBLIC;
GRANT SELECT ON TABLE fedb.logical_attrdef TO PUBLIC;
GRANT SELECT ON TABLE fedb.logical_attribute TO PUBLIC;
GRANT SELECT ON TABLE fedb.logical_index TO PUBLIC;
GRANT SELECT ON TABLE fedb.logical_constraint TO PUBLIC;
