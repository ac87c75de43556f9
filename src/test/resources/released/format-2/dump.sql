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
INSERT INTO fedb.catalog VALUES (true, 5, '\xd0d424c05ed8602e317b911d929015be6d8f556f342f7c26c557fea12263a4ba67a0e8c11124df5438e9bde0bb342773c581f2d6f55b46ab9cc7132688386e262fbdd964feb344795ee0cbe705449f763bee8ab14df48ecb743e64fe5ae3e5f67fca794dbeb6a9bf2481dffba2eea3563ef59686c29778856be963aadf0abbf9860c9c10f251928beabeb2466e7b562f59e3de4ff6c6f72499e1cf33d37ee9d3043cd8931ace9d7ac7085a347bb0fa2be10dd7af71f8e74d006a725c4875b6c28d9f1d5d95c5c2f4aada39b08b22d42d1d58362911d1075c30dffcd311c11e896fe7d0c99b1e8effe93516d62f25f681e0f8c4df7a6cff62d0a182322a95559ab3142a8062fd3b77314642d17569b18ddcb539d50b716d98b3b2941f5715eb6ff522a298ab920ef08785e4ad00215f1705aaffbcf689a1e16fe11c4d18227b854bdb4d27cc819fc0de2370091f4b073dd20e6976b5b35aca9c147da28179040e59ccc54f7b571a330656a0fa824fed6579ba42855068a342d580fda8fb262da282fb5a64dad6dd0f38f92558503b5d4c0218e21fa132cce1312eebaac64af850fc4c0d2c40eae4700ef3ebf95281fa10d3a65187c8b2b2c95ef23fc5e4f775e9595151c24b8931bb654047b493583fe992ec48c8828d120c1c986265af45712c095b335b71fcb2428616bf33c0aafc243ba54e747b49ad28569bd28524d1a670ba7b427b579a1ba3f223af1fde925ff2274e0b17697d189bdee97262d7a17f6bcea859d37466462672fcf4bf6d68ff1c509b1a5ac00295325e4004bd40daa22f6f94b5ba0b634b2a1baa78e5637125e71e77856a273cac4fa7eed35b30a9d82b2966b69417bd6666462ed494d5d0095c8848cca48a0fa2ceb9d1a691a01808567abb39f7056909d67b4f02e1330bc01c9f39a0b4c5253555b9dd3cfa8e06e14fdb453b153072c0826e72740c4df7b7640d8d4b1eab2e11130051dcd2c92809ef1c3541316f337927b406a4ebb615db82d8d7d54b9c2bb5ab8f808a5795135a9d2907aebd92768a06d59aa3505fb9cb9ebf9623ac32a56e9d786f20518822d2056463c1a00aee16e4a4982e0cd2783e5cd5b87badddcf19ae40d44a9d803962ffc290479691d65216f8dda08a85f99406b036a9a0d06d3b3d055a78cf570d27e96b38b6de0d1b56f337b3af5d21e70402d3d0e0cc6f64e8041953f0d6caa0f18e528ae83a6bfba8f5114fe7695f090bb7ae082004c3e62879bd766351c76ec7992d59bf402f68a8cc26f99535f16010eeba48202a224b5bd375021c7ed0e86f0b53fd1e4663747402891d3a87be82acb9b09355d342b0461285b0cd5c3c2f88b3d1f6bb248dc6d98764c259d1d769d7176ddf9da512d59eae6b8a5dd0b290eb37ace12b98922c569677f399c3ca45273c7c1bb3217b4da3de12b033735807474d60d3a8b534b8f0b706b90260d14e131c935477216f0cc1e9bc3d23a601f370ce937cbf1bd8025bdd2233b2f63e0b13a8c6354c5f6781d12c6625a60e6e45c1b74451f22f1032db9869c76903e3484e10e9ff9b23fcc8b4c065509ee0');
INSERT INTO fedb.catalog_change VALUES (0, '{}');
INSERT INTO fedb.catalog_change VALUES (1, '{}');
INSERT INTO fedb.catalog_change VALUES (2, '{}');
INSERT INTO fedb.catalog_change VALUES (3, '{18,19}');
INSERT INTO fedb.catalog_change VALUES (4, '{18}');
INSERT INTO fedb.catalog_change VALUES (5, '{}');
INSERT INTO fedb.collection VALUES (true, 1, 1, NULL, '2027-01-02 19:24:46.906649+00', 6, '{}');
INSERT INTO fedb.fence_time VALUES (20, '750', '2027-01-02 19:24:46.002751+00', '2027-01-02 19:24:45.829359+00', 32);
INSERT INTO fedb.log VALUES ('\x3ef6a0b8e853046e4485b28fc43f971e010000000000000006170b3cfc58004592ea2575cefa65695cafc56c2d4937f40b790e4d8f2976d30362ae6e8ecd908082d1d4e74dda966d07742ef4283edbf0cc8cce2f1d290cbb9eb4286f59b41e8131df1c6bb556a4100b2fb1021b490ac34a5d4b5d044100c848e0f77727753faa3b4a6f4d0b7103322ac2c9bb8eda0a90c6f33e599a1cd2a096b28cb44609400696be869eeb84c31122');
INSERT INTO fedb.manifest VALUES (true, 821462041076666476, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7906c2d32eebc0d8a4678402c614d67a8dda02853aaf9cbe1db94d93df9229c4c1b57161bd210aa6442510cebff765a563273f9556ba59df9b8ef9c0e9d7f78e5f55806e9d3ad6b4e4ad38606a0bb057b7e13a6bd51f8ff9f0496842b4e1c090b78e49173a0079eac6e4fc19b6cf463cf0b94002ad0ebec42b7bf7c1ec506e73d03cadf3976129b5d9e7d4aa40f296e93316954463af32ba177e74e803567c35b36f6560e9aae6b3e975c1bc7e16cb1357639e78ad97f642c759f0bb9e39b5b5ae125a8266fa1807712a3a6935e638c494420c252e0f716864db40f5d160bb8dd94a1cb6e2ab09c3c760ab602fd46d225f78d90b99477323dbf0fd3debf8f690f7ac5d0204d185242e12d9eeb7ed37b21d391356b613ed1eff6ba8803f8b398aec80d491c78a5c06fb4213561fecdd04d8f281d2c0f601ed50d32e2fdd28b672602ef7eca85573a72d3636f89e61f043471ff20176536fa8904ecc941b26f762e21ccdc28587eef189ccc8f820d38db270d6e63e72e986d4772f786128544152ca55821f7b3159d110d1fdc002da6b5086c60a04170458c8d4e9d3869be6be315f4f249d70d539d6760f9d99ce89bf5f006087166a028c0bfa4e12518b4ef9b19f13cd0a27f157a48562035ac94ba40856a5ebcf07f815efbe9596ed3f71c78bb0a5759d226257e90bd8493b6884bb47777332a421659365d68f0893459110fb55e2d4e8568fbdccc0b7ccefeea56faf5f3e0e56b32235b1f441d753d21d51f893228b43c4c4db53a07b5795cd902caed2958910fa9b70502cac622be564032f01d5956624a192993149951785d30021bd80b823f44ce626d9d781bedcddba532f76db2eb7987aac01b58347a4c92c3db5106b5906d60dde524de2e80dfa2025434379b97fa9ab98aa3a2bab7527fb73e55c499b616c6ee9d57262f31096fd70dab7185bad705438fc0a12bb83153f7210ceb3c5e5a6ae64f5781407094d619508ad8dc454fb09730af5487c1426666e0e42baf35be04eafe20a05ed2a42540af2901fce1bb7a507706d8f150c40e79e43dbd06ae079d2f693e5e0ccd78ae666a8dbe88092c5b3e11d999175824fbf16e6ca15e96f2e508447dfaf76311edda823c1ad43d0acb86e6fa428f9b8953e8d55aa38ed709ec37e35ea4a1789e74c19e899df13fc7b29929e96648197add3b69a9c3734f393aed4f1104686d62a4097e5c3ad7606fcfa3586a7a27700bd8567012a56bf5a75ee1723d1c1f02696fd97281b89c3b7267130dbe97bf61b06e3281f63e7c4b9fd9edc6cbdbb24906fe1c3695cbc2d1bed3d01b665cd2702f4e7192a9af34ce0b550486a480129433c55cd2c4a4a1ee1a875bbb5457016365da1f4dd33c619bc130926b8b9fce3850c7fd71730a9878aae006a435a1842eb5ce038fae69b8b2be7598d216206c53791c609d65889583f784193ce4c25c27085202773dc7', '2027-01-02 19:24:46.845367+00');
INSERT INTO fedb.origin VALUES (true, '16385 16508 736', 0, '-infinity');
INSERT INTO fedb.page VALUES (821462041076666433, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d790415bdedb1e4528477822c8f0a35d469854604c3c7f1eb2aa3366ed8799de4bd78f2a78156a357315022528836aada10afce7a250d0a6e2019e3b234de209799b118731b00eff7b6ab8cc7c630d86f2bf057f71c62e07f132e0679dc5a48e5b1329537303eda2c4785f50a8439505eb24f4d5dbcc82d68c61bba5eeb9fb69925034eba8abb308dee76a7211570448119202837212bf92f6567a20f539961e4b47284428c5b609fd5cae9f1aa287535ce1cb054dc794c0c9f1e0d1edfc5d85d4928479a9263a3c6a8cc1b1a364e3a8432542e02576b083539237f2377b55534a50ce7ecdd8f74fa6d50c60df18a8ecdd7c3336a07fb5253517b16cf79da8d5dbaac2c3d059fae86e2e275614feba07f776c7');
INSERT INTO fedb.page VALUES (821462041076666434, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d790422a780c4ee4b1a8cc2ffe822c311233e6495aa925f964d427cc5350956e7f7f7fb79cc18b4e13fa3aa54fe2240e58bd90009f579960b7f33a8b47547236033c7053a0c4229b7d4895fe2dafe0839e949a436fb46459f37627b9cff6b0c1b71587a1a31bb02d39f441b6e65f71bc05a6b2b3a297d339f50fd9b390204324ba11afc352f2c8995b9cd346caa28a1668d9cd');
INSERT INTO fedb.page VALUES (821462041076666435, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d79043a1f947a4cd712a1c1ee55b4edb1233332715de5425970fc087d3c1d89a18fb3e6b25231fb35f425b2f0657b330bf70b2ce17fb3edc60670bbfe84114fcf1c90167f6d25b24a1c986920842880cc9a4e99502836feb199ade22228525b29e0a2fdb72a7c7c1877b05af73a073c08fb72f058cc11038e81d994ec1ca6902b91676ccc75eed6eb25725d47422270bad535a98528a470ea7156120a85a94313ff800b4a343e43c2e612a86b184c4db402cf84775ffb58d7f2132de2f2b6aaefc4fea5911696acff8a9b50cef2f26eee343a24bdc27e79c6c18d65ae2526d4c2263f0b478cf0e9fd5a8144b0562d5f59f112c8b9dc5a316dda25c3831d1f6406e1e2783d0c65a16f59d41a64bfc9bf24ad56a');
INSERT INTO fedb.page VALUES (821462041076666436, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d79044c3f090b55898ee1014c671cc63c02e1030a1218181e428656290c1737bbd8fe0cd7d7e33ae0f9a4656963b6035578bbd38fc4a27472987c100df455d676e6bdd5e9b2deed077d37e2baed0c3028d0d759fae6b61c3329d54ad5e7bd2e4833377271ac7e46d6639c4c539ee1f9069b78fd1f5c8dae06500e896e7dcc09c5cd9fe85a2a7f779496a4fb99a5096406bb19a');
INSERT INTO fedb.page VALUES (821462041076666439, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d79047fee890b4cc65f4487b87d9a60110e829decb69a1e84bf6a345993f9a3ef328061ed4375d526562394a3531972435679705b989654afdb9fc0074272371e73a9b710594b31d2fedada487e4363d9496db8bdfef7c4e4c7cd7158607d976abfeb97e4fdd6ccf70f4767f063463f80c20154ab52521e725d43d5794f48691dc4c037489ed013793cdd183e5cb81128805735d049cfeac29012e8a5dfd75cf6fd237f870bbb4f0be812efd7d14901dc1051210b377af1f149d9efde23ad7effdcfbd5f3449ac8f0e52586b7a50997f2c9d806e7bde49786ed2a4ca91d97f9e2fdb497f518dc0410997360eac90de403e0f89bc85636be08ad554d059b3bad8db6e6c17b514bf672b8f16bea873d77b433907');
INSERT INTO fedb.page VALUES (821462041076666440, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7904851262ab3c9081a153abdb1113565b5faa35c221517ed0798635bd476779a828c6c5641cdb7d91b3e562a8cc034b3dbe32e0f1062e6f4a4086ee454ad235175d371293f09a201552fea080d17b59ae0bac33a035f840d9f2cfc2b0214e77b8573d0342d70d4ad74a97bcc34732077707fbe1bace9a7dbc21b00845e0f2bde0367318781bbc0f8063087604fba9811ee54');
INSERT INTO fedb.page VALUES (821462041076666441, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d79049dabd3d36023c2b900f7a2eacb171a5131de33cd3689c5d0035b6b35d3d8a6a214890d4558faf683f76f5d8aec0e40cc285965b2115bb44671205671fcbbf956067773e9950479b7d72a34cdc19b56a0d49ffe5d34064d28a5a06766c8da81537a55303ab5d9adf2b8f024ef53ee027fb01814c1ff9d193a97f37713dab0b705c7a9334ef5f9bc8d3bb2a4ec5600d52bdde3f1281c180843505f8346ad163e1c997ee21137765e153848ba9ae03f5af832a7bc395acb945b4347c685a55a6ba1fbbac9c73671916e2648e66b237590067e9605dadd3b25f1d8b93c11d5007a3e89972621538ceab0ce77d60b6f74e2241d98bfc6544ef464357644c7522397a611e64620189354259d7563d2aa7603f26');
INSERT INTO fedb.page VALUES (821462041076666442, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7904ab18177aea0788fb982d5a47759d1646edc61fd5f3802d3e102762e5c5cf04a300f6dd40271cd352a480b66b69643c2b4fefa65124817222975fb741545ceae69bb55e7eec84c7dc57fa3081e19520c1c8ea2df49a6d86cc5cc2026affe5bf04626f10792b7cba2c027c75c043200e8d5f786606d34958f84a3a7e0d141af88ee9f8e4d5db44fcce9fde5861ed6ef6688');
INSERT INTO fedb.page VALUES (821462041076666443, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7904bc9a27881518049d770a5ef57222458d2205c16057f18f688947d10a1da0fb51f61482cfdc76de0d7105306012817796d71c70e8d43ff7a1972026ef6d01f6aecb24af515a82fd79237166fdb03faa8785f14d56fe045a58ffee370b77d1f421aa3a1fcf027a162072fc67b629a32a1b42539492f3016ed220212ae86a6ee6ca6ac3cdb6cf068bfafc7028d13fa40ac19312468ab266f9d183469cc531ef0818c5a4ce43cb939149002c5b9adfd4a384e4569653c49c3a6ae5e7089f5d7bed0c9bd6d4bcfe1b5bc0acd043d93e64394f73cc53d4d8f9e5e44faeb1fbf145e19f7200c092652987b1ed10a743451eea6e059ffca2e27178cff8fc832e2cde4fb205a439f47b6581be50f544bb1399d870e');
INSERT INTO fedb.page VALUES (821462041076666444, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7904c3ef26afe753350ad6eab7f17532b1bfa59a3723dd07f23c73131712b696cd4e9a6db18c03705113fb2550927a5b6f3876075a3394dd1765a564490fcb27bd9470a462ff6ca1174c52b508e2cbb0f49262db3e12333aa80694dabcff72c16d91fe174f9b4efe939dda23a1d6c529dd4642812284929fbd246bf11820de2d30cf1aed5352f4395453c75784641eed14304');
INSERT INTO fedb.page VALUES (821462041076666445, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7904dcbe86ae97ac0a8087c4bf919e08ed105ec395847f1a7e97d6a6603febb7aef39d619972195593976763b6ac30197927555cae6ccb5c10981c1bd2fe73f5939148054bfdb710e5d3b04d463ae37ecb7c2d452b98c7e92948747550390a42a047b9df4e14e0e28ec6e3b2e33e28e0ebbd46be7ddde318250059a970024891f92a0261a02abb9a7fd336e638eb742bd2a3347ea6891f6ba5114c8a006cb007ff1d03f0de850f333724788764e09a1f7008c618a1d3240d3f527339ffb855909d9331a58362de03222249082b59b9457594ad50e39be1f7c60fd18e0ab7b034967e56cb628d64b3509f943be155296edf9813870c24ce540045786aa5c9fc14a6852b0af09f33a8c3fc740f3ff754ee6e91c');
INSERT INTO fedb.page VALUES (821462041076666446, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7904e2298dddeb4b8a59255a9be4d5dc5f4a445cd43f303d2bbcb88a31fc73075c6aca6d209efbb91f4db3995d4034db1d7ec503ad45a7735dc800c75c01806ec2b9ec25d6eea6fcb35f461a61e0270c74d2604ec737d32dd324b33aaf48bd8f46a318bcc0805458619a6c80c6a21aca26ffb7422da2b7803a0fa0a25e6801bc8d0ed4d1c6dffb1af9cd04ea83541e57ebd0a');
INSERT INTO fedb.page VALUES (821462041076666447, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7904fa9a6cd7c5d2abe309516bc68f28da7300b7b6d55c4e3e144ce1e5b80ebdf9b77f4a884f317b1e81b4f71855c934ceea53058b363904a8b9171a04cfc1aa4c9248e305558b373c1f3c61824969e9ab148bd89a8d9276abc7b4ff455536acef5a90a74ef8606c13e35ab248c23297e3c9100ec6a659e77796f106b8e49a9f5135ad868f1300021f26e366dedd502c1bd7d1f5fdb546414f4f729b5ede11480fc5bee908599f85e2d8466e7dcf143a4b92b98e697640b98756c699ae8238e757fd20410a3af7444d3f41b9009c8a8a1d995d93f69501bea264e59faa90f251a5691d2b30e4ed6e7c1f5d54cb5808d2a54e57170586f40f132d28473338ab16899b480eb115503b449996255d6442b17e819');
INSERT INTO fedb.page VALUES (821462041076666448, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7905007f120bb6eab13b463373ccad857dc14ad1cb627150e89ee3f09660ae1e18e3d44ea01f3cb005261e416b84dae0d862feb823923f8b3a23eadd34fad3df093f8e4ec22457c4e61fada0058fcfae7ba50049fde819e70c1d5030220d2c48bbc0699be9a2203f67662466d5f505c2015bd8710b9f3aea005887810486ba86373e9d78dac65eedca64978fb398a8f11a720');
INSERT INTO fedb.page VALUES (821462041076666449, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d79051a0110ae0b1c35f69bbd029578fc77c42f5d1c1bbfd81a030ccdf0ad4fb66d1d26c0d3cced71bcf2683199d72e368aeb1bf970e25aecbf256725be66d972bc7e2580af00ac723f53c03f317ac4ce18b0ec61eccbaea91893cb2b6b21964344c71d5645228bcbf714928b61080a7a6017b473d5efd32740678b70cb0fb14e38ac02f72ea87feb25e65d84d3fa033f998f9af6c5823362d878092b0699964b4c7833671c693fc4d778a57821d423008ac1d3d98f897a8858873283fefbe42adb771a91de191e0ecb706d455a6b6e1b042a757bd0b87667988866f85c5d8dbbb334fa6a7af6451230e1d485ff5c38cb81fc8ad37b097da5d0b28572810ebd89856e78ba292ffd8bf0abc2485a71d61758cfb');
INSERT INTO fedb.page VALUES (821462041076666450, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d790522d482dc3f6a6908965c422a1c4f46b253501925bd01d55dccffe8007a59cdb5833c8f2a3a80456ebdf85bfa5f95ea33b255b206293546a7a094542826aec6d0fe2362ea28b662615b7d33ec00954cf7f95c6a7189a672b6e8980d722b492f54bb1937f47a97a8ae41ebc8dc34739f112f7900083e76a41f1e9188da8fc5af14975742833ec2b95bf29b165edf729ff04');
INSERT INTO fedb.page VALUES (821462041076666451, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d790532f0bb219d0f6ac1d1f9ea8ba293ab37d96fa713ced5144a0d6c2fa5d02bca7c874f4ab489639b077756f022c096e74aa6bbab43c27481857b3b9be976e8e06c3fe1d36a8cd850db08eec8b450d6cf59108242515df473243ca005877e73b33c5434b12aec27ae39f59d3d3a6566acaace0185445591a0843870d7e02029574fad68b6e41b8b164db6743c3d261ca1825decf094252b76796ee470ac6abc9e39d36413b804a70c444e6fc593d0af705252f3323e53ea20003753c3fd79358ea1184a440490da1ced1cff2c57258256a9e6cc08d6ad0761d9685fc1f4838dae885c5c72f1bdeef66af2df2dc4c51b316f13cf6441be744861a08692acf01a7899a2d4ee05d2394638f25efeb2fae10c3f0');
INSERT INTO fedb.page VALUES (821462041076666452, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d790547a074107464c88b0784abf5afb5005c5ebda03256e106bb58b77b294757ec4a5541f5b53570e9f78648dc8219e8cff2440c515740e748b7f95ef1f28602c749068b08841c22d500ec687b74cefb1468c9fd6915aacbb37b9f14f21ca0ef61cd109a2a48386a9d869b2a93440ddfc0d5a5f346996c46ba9a9aac5b75f1bad9abcb31b37abc94075dc0b63faf0cd073eaf');
INSERT INTO fedb.page VALUES (821462041076666453, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7905544f58df17f49cef12a298a7fb6ec583601e9357722dc1a29217f5b040650e388aefa9ebc68640e28bac5de346ec8e8f3047903ddc679de659332bad05473e94447f69086f77a244685f00b52d8c89e88f25e0d5ba2f7d2fa075802e36c54e132acfdb6d4078e76e36c88191170f76fc8c887efa971663c73f2b981dd23e0f447df457761042ba3cf59e4a649850b3fe2b28508cdc409d7013d79ffc708ebb871e4c8ddb5a5737481f352ffafa2c288aee362e0c3765c1f0915525e943ec1d91c84894dc8c344cc57c71220b9de03ec2f97dd115139ddd015a9425ab5a70efbb3a4ccaecce4aa3d23be6c2beede6186a6a7740fc6157651951972a5b712f9f94c4004c234a5028658a89dced1774b50df');
INSERT INTO fedb.page VALUES (821462041076666454, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d79056a69e2f23c7424d7d149cd27ed6204a96f4d8e6d10c5a8b10d79cb258af55fd646bf13da205eaabf4d062bda18e9371df6b3e7c5c7a4ec5ecdfaa21f190e5cfc3011c916d54139b888bd1597ad43f2bee614ac83beef9c13cfe41a7f8b5d3f9630ae0aa014556ac8e116244b6e4471ca91e96add501956b1bb01ade273a39897020ba57f42eef3c257dbeb83672aa0324');
INSERT INTO fedb.page VALUES (821462041076666455, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d79057ea4f58ee2675b8807605c3073f3cfbd35198e43d5a14a937026aa8f937f42bc16d541fdc555bf8b10037ffa96a1a1c8e8bbb27b18b6e3219e4f50c59a1bb0f2c07b37ef6d31e2c677882820bcd3850235ff1b5fb59b8820b2509775b3d6f88f9d9a12c9f3135943248e70fd2cf1a125ae6f0d1f531d5f5b49dbf4c7d965372748f2bd02abc9b059fe51775af31135bccc4a85a02beab58e3b99efc7070d0bde11baca18fd8e45afd06c0a1a166b9e18689e49c591fac8cd50c4ae3b42344baac9d4f1fe87a86b8e00d3450eb800b59e1d25cb3f05d05500abf448d146afd62cc88e06e296b1c4927178951dda2f06babc966845ee3fe0a9d2ff2bc1b3f460ef2bd578ce6ccd5648082042a52d13e7d84');
INSERT INTO fedb.page VALUES (821462041076666456, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d790580dee242ccb7be92c8ea5de102ec401525e88cc1e308a8506112812f8c9db71f607d12203893dc0eaf8f33847a99517e0cbb543d6c145283f24885382b9f8e49e8398c709a978ea46ccbffe8805c3506cee1285c537dcb9ce81475e50cce3a2b752632fb2706ffd126dc2bf85d04ee6d47def9563a40a0332fd172b842ade9f9f49ddef46ba04bde40d1e58a30ec734aa');
INSERT INTO fedb.page VALUES (821462041076666457, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7905914cd4e1961c28c98906b236ef92987d5ee4f463124c43529e67b02f625a7eefc6fc6574773a2135dcd06741afd3b6c98e689db914b485020e9182e0ea6b39675f044a3cf8a0f026b57ff49560652173e7003965936cd0a85a6cc31b9685610a8f38a5deafc0f1024c6f6dbe2006c629a98ed6d22bc8080fb46b87bd5c9c9f94d41e60699e13b35d0582f42d86552dcb7001df12ba43c5a4bfeedd83bc17745faa4ee4b51221f92cdb8cceaf3b8a7e87ef4a7d2bd311d55c03de79d4ac840e7c3f8fd324035b5c0f2d48ddbfdbed5f53d31756768cb17c76705158c2ee7a002059f5b15015c1468a04a691bf161213354c5fafdb5fa9aebf90afc76921e2a7f4b9669b56141f7486ef9deb2ed6d5bb091');
INSERT INTO fedb.page VALUES (821462041076666458, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7905a0c65b26936ab00ea00dd225bd378aac587591d8d909ba40794ff09ce052d139ffc8a37ec81376dd8039fe789b8789a411cdece4a0afb7dc322abec7626f93115a0784cebfffdff55456574ed08cbf014bcb06c5840d81c7cbd6c2e5c19d1ed21e5198fad65e3b66da6dd4ed741b17a7beb41c2df916bbd6a0106564eb6ccf4c472aa8f9439d1d21489de9079e50257fb');
INSERT INTO fedb.page VALUES (821462041076666459, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7905b1ccc9f55d399b1e26cdedb3857f05435ddadfdebf35b3635430453dd6d86658073baf420ade283411dca0054adaee4dae55ffeb63f86ae768040aef2881dd469d27279459b8b6dba429effa314271fdc26a49194a1ab469c7313323715aaa4a74966b7e71eca9efe4a94a00f4bc2914bd843d2835615d7df4301fb44563fb76ab3b054fdd9b619bcdbc6d995ceb1a39898a80b4b8c666557f1d3918a9cb49506dd5315b9835136aa91e6cbefd75c2c015591ded4334563103512916063305376976829797acd2d786ab1dbe54e9c5bad285dda5fe0e60916a8f2bea04c53c8c2a2280a8df68ab28f2b0b38fa212402359fea60d94d76bf688e195ca94c100f220431e0827b597f253ea0c705a1410fca');
INSERT INTO fedb.page VALUES (821462041076666460, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7905cc2fa53b5b31813320bda888ee8f75e7c1a6bf2b2b87dbe095039d66ee17449badbafe257d460c6e18dc0398c1c3e037adf7cf1e1c21060d82e5dafd1e2a7ba68beac13044ac4f5b01f024579570076979ead75335f982710881ad82cc77e7377dcff4d83d260f50194d9bd5af9b5cd28ad760cd2e20a7fc7bfbd9d7135d7d5d71251a6b27b9941805220a6c68f1de16f');
INSERT INTO fedb.page VALUES (821462041076666461, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7905dd722391cf2c43e0d8936e923600e37c8bfd0d65618a20d7b49d4e38100571d785b2e97a9c7133d5d92dceeec3a968c1e9ad43e255ad391df7a972a4d6901495802d7509d909e6839fee0fbe3652ed3852473cee66032e375830ee15198901f1a0baf87b87a3c3e0556e3eee42dee767fcb65c3c38f12098b240df1568e0fd13e1495f1e30bf65036515b7fecf5bc1966ec48d5ef023b4683f0b27ff5afc4591dec04b3ccaf45c1efa3df7ffddeb9f4d091157a9f2c6309c6edfc86d9786fab40ff84c9a849b66fe95179eea7607de1d2193c8c3c193d2664f7f7ee8ee9e7ba2dac12b1bdda8f94c9dd019e154159b77a3bcfe587a956b437a30315525ca5b2fb228faed8bceb1855e131602a5ba2324b');
INSERT INTO fedb.page VALUES (821462041076666462, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7905eb4bc244a7852765b80cf7730d2f533735b3c39bbdd870c636da8965c2096912899df7792328c4d65a4d38229c725c9330546aa39d367875745a1386226b06c153cc3cb5ec764507e80519b78b1d482d58b62cb20c12302a1928942653998cd21958381a951a735a7a5cfc9387ad432844106c768fde0fb0753c672798cdd3056970539c60d9fad9f992543b9722c4ec0');
INSERT INTO fedb.page VALUES (821462041076666463, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7905fc454e1aa4cd86e26508101f7179716f6e7ae8d332504beeb3cf8405f45f2edc13212865f28580fc22d08a214024f4e2d2915f8559e254fe769b63ba4ff5f6e7242ad86833d6c401a734af512d2fdac7ef3dde0ac66c905e852097294a3d9a197bff13f920cfdc9cfd345059cd9b202ab4005c5d669a9192ad59a5e77ff552b9f5370d51e94c869fad0712d5b53babbdbb72316b25590fdcc3853a85f9ef03512c6df93696f902c10390234bf60ccded9fe71de55db09ef998b1fdecc829776f62c21753a037668eb9b46ade4744acb4ec4b70f4521886a48cce052f37c6149f3b42d598c437b336f8f9a6c29b89164793317e15fc20030fc3028b00f58f6bc44eeaf20ed88ca6477d905554a1e3bc3d56be4831fff082f10b2c7ffc20e6075b8c94cbb66196a7adc517e7b47ad829520c8bc40c2c68ef41fbbc6732fd7da9b9008c9d513c66a15b800072576e40116d5e493a3095b216d1482b54f7f5bf4165bfbaf65bd55f302c4176d00a0091ad95ede3a10e7ed75dbab8a5a660cd7a116d0511ef0bc57263f673d7b947c701a563abfa92509154b64dd1ba15b67f793f528c5b621a8b8f38918058a46ebf4205bc0d5797028dec6895d184ddca238e5c200e97ce1d5399ebf468433e3bf0a2c664dca1152f6cd4ab0e5b5e91cd5d934352d5f46505c8f0b30fc4b8f0dbaf7e1097d22782197a5e7c9eac0f2dc47dfe903ba93ae9c66b6584d6aec6d1fabd2d31924d8086d90d4efc48fcbc98ac97c6fef6cbe4020badea0c17497c4291e70d80489e16aab23df084879275387153cbe5602b96c9890d5e9821f07ec727b60d65ddd41a1efcea46c333ae1382233f71b8770b59bfaee10bd62687bb61d242b3b85be8befb7e3f73afc968d41f1de938d574d3129a88a568909d30297ab4d3a9da7090c88359e7f22195627fa03a838caccb2c688bb0c6e5d38c40cb68eb22f3574fc4b9de3e93f1bdff52a81750fa8363b66652dd07cc4f1c0f6fd4786cb85b40ac34167960ec7ef8a10d3869ea6cc38f5c5c30de6d28993e661a9f2e68380f2a0a4e09d7513b748f761b2aa6ff10da466909edadb8a092dbaf88ce7441326e60a23f9b14b7c0ef003df577784fd4c125d1420cce62ff9fb4ed1b2d6c5be65294ceb9e503874396e389320ea8314125ea243d3a48699105aa2a83391008e042e535a797ac7e54c5a668aa19d0cbb281c5f88cb0e7a948c7859443cc5707913808aeb25da3b4e317caac9d7ff88d26e962a2373ab55add2d33e9f36c542344349d65ba60628bc3258114885b50c54a2a74f70dfe0147e5fa3ac841236676d617ee67edba6e9ac2ccb7d6a2bb9d8fe4a1daf67b3c72ea87160f6e41c05bb137aa4b345b265ea72a99136e7db754881ccd900a991a89ef6c5d4dd9cf24f17d3dadb0c9a32f71508ce32ec759a047693af79923eab106545882d81ebfec904d6e92c49bec593d3cedfd332834fcb7600b69d53f60466d0d7adac6d0d409485e47b6a01cfafd20ddccf80be572247712bcf6525cdd9ffb0744b9abb06061dc7e268e32b7b511d7ebcf1110289526d087742e7fbac6090e321c3e5bc2ba91c00fdd67de12ed2b1ae3aa8f3baf7ea7363c09056145f7cdc940a72a3ccb9d17f0bf81e462a9fec8dba8e8aa90922798fea79dcc339f0b279456bfbb11dee8f56bf51dae0b520cde6c62a765837d6a46ac152434d17e5e87f5e9b306a00d7de423e59819ecd12c436b1a4f7162b45a9fa50bcab482015c8e306b6211db15ca9a67f5b7120ebe8a65fdadcca95de30d1e82a47751d0ae295392af5ceae3e93518e7cde55a96bb482f67375fb2e668b8aaf44bea6a50b62400df0ee48be65debb8bb6d398187673377b0feb039a46969169dde4d72a711c5465418133ebcf4decb7e124e7cf9610177e1c1cabaf0b763fec696a670bfe377b52931f72f9e581d9c931a517e476ad28c848967448295bab31473f93ff574c36dd9e91dc8bf82a66832a226a94e909cf32d667237e6ead26b5385a2a4245c80cd745bc1deb153bf2fb8728543e10b228bd95745d0fc989c8c83b4d7d2ec7c1018a777e83c9ec4342ae866b2d20633f4b9980489462912d7e93195ef43cf34e924ea65f693d9102400190b44156ee56976fe0fdd0b49a746fb041da99a2770616eaeb7bf1eaaf5394bbcbac4ba41a8df68e143210cabab1dbf4f618b60d9234b45691146b2742e54844cda682532fe896fd7e0bd46a1a278f554340f8f40f6ebfb6e28e527f13153ddceddbfdcb36fb5caaaca68cfd047b6244f8667a2c8df7259f9f5c897367fa385185bf8771b530e6fec0b6a0675da1766c485fcf074f48eae91bc0c54b464bfb245d2dabbfa5ecf7961c19c7ffaec62d3fa354a0e6b2810880c5a1e087bbd9b27ce7342983723895fd22b88ecf7dbd0dee1519f5b4d4c118e24a944f7d97ba5dbb4dad20736b3cacb8c8e344627a7a498c0e2ff7fa959053cb9da1da840669997dfe1ad71c4b9d3ffef34cea31bb14bcd5985d62690a07e4ce1b048c8d0b66fadc98f2f19db3f003d0216a23a185bbb1736c16b82dfb65c0d1061f5278e28a3aa262889995a57b39303aa99315eaf171374d5f5ebfe529b4bc0a697bbf672052268eb0df82f4d169a8a916f76c564409480f0b081b7be4e29437da1071c7c3983e90b24584fd552ecf53d2a2303849237f8ac5883ba1357ee2fdf37ef0fda7f75dce0930f36791dabae5818525a220492b24d8d64470c1f733c3efa763996ee4bb0b41709a0b9749700c8e7ac4a989f475db16b8c9356f2576337178506ec1adf0db851b32604affc51039922a3ba61ecd59fc811afffe3ff98082c65b188040f992bfb1e74d6c7de364454cf3a2a2f4f6ec48e57b78796c60426bf677bbf189417affa5e82e77');
INSERT INTO fedb.page VALUES (821462041076666464, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d79060c16d4994c711cbdda650b55f682e5e34d3ad4a6973502f2342185019bb6e452690fe4365780c4c448e47dbadaf1eb2fc75168027d9076b39c5a4e2f62bf2b8509ee6dddc7560903dd3e0bc5f9bafe84f533bb5600749b013130c6ac5e1edf6e65412191c6602357130381991417411cce093de3e17c90ba1348819add96e412aea69faf76cefb06a72a13c50ac08aa70');
INSERT INTO fedb.page VALUES (821462041076666465, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d79061312ca1f9e3602d683dbd0d526c01ec78437a710cd877aa55f1352ba0ea8016b54590a89750a57c5f92081d3d1224483064004f8f032cba85ab728945c3ba717c8bde68d98b285bcf84d35d58a59c53da6b6164b44ae23e3dd4632eafbe2a9c4367e5cd201f049cc68531d3e2481871167387094a03b61a4080b81fab7b9c7bedaf3bcd7fd9b338731b2fb777d8a773dc89a0444eda9582d53006af47aa297c5f7afd694da04a4ae2ae7b55545db675427d798f47a7a51b6f55dd06459ecc65b7ac5d18948fc8092a5db4f90cf62ae50eb95d49d355e39aefb915b81ae3600615434ec3f94b69d8588d57ccc28931710280f9ba8a58e32b5a780bf5972496410766743e5722659fbbaf4c848a1b5783a7');
INSERT INTO fedb.page VALUES (821462041076666466, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7906201f25fb2ddb43d2a2b83c7c9db1831043c2a71e01dad2087063ed53547b96df4e72fbadf04810344ae10af31811d43ec1754b09cde46b0b1330062a34bd3d1fa589cd15741fd02cc997b2b25b83e9cd0087b3ff10854ceffdeffa92b45d5623163b427bf167bd41d8e5c8ed64f4018091c9eb507ef6f4301c43b1987cf02c6233b1dea7dc14a5f6458b89bf8f156c140');
INSERT INTO fedb.page VALUES (821462041076666469, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d79065e67f24544635ad27ec7ca7e87cd0f08b763dfc0a340328c140a88574f69220b01cc5aa4f4d19d5f6d06d9787a94288331f27ede5fa02826a73847566016a30480de47492792575a27290d3e1f7a265ae7a0c05f4d706d61da88eea979c96a9ee1a25e408484ec5f908592a16c0318c949254d0897de70651fb5acc106fb37ff4f57ebaae0558ac50b2e4a2c9581af2daf7d3ffee9155617873d0c0ddd236e8a3eed1799fc8153f24d4d4ae8b3e3749c28116990e19bc1d7a7ec38be097de401b29f3b8a2cc2ef6d778601dc03c37fc1282f9769a9672d5beb0d482c6cc31580409948d6723d3c938df07b8b19667789498afa4e10dddc29c8105e3961bb8c6a6511cbcafaf0f0f65948f08dcfe28166f');
INSERT INTO fedb.page VALUES (821462041076666470, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7906626e24aa10bc670d9037e43a9c0c9f6283c53577ce1d1ab84cf6ec158bf5bd844bb29138b29c12c07384444aa7e52023b5119104e1ff0a7edcee56f3ee0a538fd860e04ebf6ac1d5b6ca039c61c9228bf316e89d770bf80fbdef872b81059d8184da4e5d06c165a5b738d8edc507ba9056b042d9c47840a11cd4b1a9d005aec12c2723294004156170f73a52f8d9b63c3');
INSERT INTO fedb.page VALUES (821462041076666472, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7906800ef2bd4a46c4ea9577ff2613c090e2d5d879468145b2c53153f2fa6fe8d27fb2a80795fc26859d46888170284b4406aaa371e94a8402572193743409e74899dd0c40fe737ac1e153165d31bdbf88996435ae092de870e323336699305a254283f42bad941cfef35e12e87b8d2273fc39bdd005fab01f94345fd74305e510b27a4ee62720c6156a05a7c2f935af7acafd10ebdb39b600c748b828fa5eaacbed06afa33cca3488a0831c3097e51a1ce7d4a5ebf3a6e07568620944dad525faaf40a845456b577365ca63300882f14b2e8a713dc91312bb52ef71225933e9dc41c488292425a7162e0075043724098bd8d488be2ef42d73cd63a1911886a6b8cbb22f6dbba6a723b8676f5c6ff248ad885');
INSERT INTO fedb.page VALUES (821462041076666473, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d790690d9216a305321de3f1c5e7ec0a441df4d60d7160d3786380fd6c695a8869725a514855e0e4e5a119d159bb2617d12bf90461d6918896d892bccf138542ad58936cbd1e03d94c59db12533c177424b1db57affa73dbe329ce3502f75ee793d3763040b9722cdbf444eaa4390aa7a9ba04a8656daaa8f6ffeb0cc72302bdbe852b4df876e3c3043f026cb6929aa0d5dd40');
INSERT INTO fedb.page VALUES (821462041076666474, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7906a8197567c02305d5d8436e7d5d6c4c51edb541c332267e09a5d41a8b3d3d92f71570e7ef3574acdae615a066620d86f37bfbd991043b5243ea0ef73cdbf1122c12723faed2c0c0409c6ec16f0067c6b8f76becae301973baa7911d7219fe95073c39efebececcf807275d1d9a37033eea581b9431206155ace7101c9a8478d0cfff7e92496b0b9f524b90aff4270f822f81d4a9d1e4c9dca394ae3e9242f22fc3ef3301f9ab0d194ddd7a284715bb4ae6a4e909c8d133ccfd11ba76890a679cfddb52d596765bad19d38d5ab8c132747bcea02829e32d55c04bcc37e0617b9b6ef9778b3b43af7aef35b5c881b65f3d7e41d9c1e912079b21812fc3f461bd5207e40b690a7b1807c25dac610a36a1f73d');
INSERT INTO fedb.page VALUES (821462041076666475, '\x62e51ad6a3be2c6708d5859b6ce0cc92010b666b5fc2d7906bab3162a83940543547abfc21623bd16f62666ad95d2dc0edf49f404f2d71358b1c83c5c8a15f0932b6bd793a1a6c8f485d61517e3b5ad3ce4c9853ca52e666647b704abd66bcd3fe55c081bfca4cb11a386718b1624c386ecfe5b91619e1da976dff44facc4ccdd5b88f43f3223f6266c2b04b99a5ae6e81e715e2ae43b33cb40a7d736602b2dbecc1aafec6c892b745');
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
INSERT INTO fedb.store VALUES (true, 2, '\x164054644edaf52893e2a47b19606bb49332970e4d29e1cfa67c01e9c00ea8bf', 4096);
INSERT INTO fedb.unbroken VALUES (true);
INSERT INTO fedb.wrapping VALUES ('\xb01acee940217b5cfa331ad02047b94f3fa667e9d599ce9f663f34ffec37f05a9121287a32ad1f30');
INSERT INTO public.kept VALUES (2, 'a', 281474976710907, 562949953421563, 844424930132219, 1125899906843377, 1407374883553531, 1688849860264187, 1970324836974843, 2251799813685499, 2533274790396155, 2814749767106811, 3096224743817467, 3377699720528123, 3659174697238779, NULL, NULL, 4503599627370747, 4785074604081403, '16804f0e-fbb6-2821-2c54-112465230593', 'e9649f0d-fa32-8f89-8d48-5595a2b536bb');
INSERT INTO public.kept VALUES (3, 'b', 281474976711158, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.kept VALUES (1, 'a', 281474976711660, 562949953421312, 844424930131968, 1125899906843628, 1407374883553280, 1688849860263936, 1970324836974592, 2251799813685248, 2533274790395904, 2814749767106560, 3096224743817216, 3377699720527872, 3659174697238528, 3940649673949184, 4222124650659840, 4503599627370496, 4785074604081152, '5595aa16-0dbe-5a64-1552-73e67d8d8d6c', '6cf3a55e-7298-d7c6-7ea6-0e522b07dc02');
SELECT pg_catalog.setval('fedb.epoch', 5813662332650064806, true);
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
