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
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$SELECT sealed FROM fedb.catalog$$;
CREATE FUNCTION fedb.read_key_ring() RETURNS bytea
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$SELECT key_ring FROM fedb.catalog$$;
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
    key_ring bytea NOT NULL,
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
CREATE TABLE fedb.resealing (
    only_row boolean DEFAULT true NOT NULL,
    data_key integer DEFAULT 1 NOT NULL,
    finished integer DEFAULT 1 NOT NULL,
    next_fid bigint,
    pages bigint DEFAULT 0 NOT NULL,
    waiting_for text,
    CONSTRAINT resealing_only_row_check CHECK (only_row)
);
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
INSERT INTO fedb.catalog VALUES (true, 5, '\xca838c17bcd3842d117bd8ad107f2f80ff7f425043e8742d644ba1891fbbe01c7aba76c17a5716dea65583902b29a6d751166a154c7d0e4123b56a5802595309e014c12ba7c30192383374598cdda809a458f848d9136f119a9304510557a803c1d2704a3b9f1c6f04176acee424a5d5261ed9186b390960d3b0edca3d259ce2362f45aa442d3e275ac0794db67d86c69981beb83de6bda9d0857f4cef68619d95bca4e8ef3be3b026f2bfce91c57e569a464b42347e4c6bf8858971b98dd6a6b13d129f5b37ae9a03ac9e8e9ffdae8558666d3907f383b921c9e7372795c74ad78e5e829005ca0fed0944fe1a153bb965437de4030a1939ad005cf2bd0dbed363737fb2bae7ecd1dae9c2d9304b18769719d567866bc9e31c24cb1aa879b038f5e81d7347ed036bb5c7b26c4d25df87c4a551a23e059ab306850ddb9bdf8d8200484ef745438e631ed087f67935a1f59b7bba25d03d6711d7dca11da64302332e364dbdb0f598e1867c09538e9fba9e4f72f780fd78c156b71713c1a63f50ba35fa72acc86050e72de1ff3c4bfca6315402dc3e1828ac4a4830dcbbf977ad0716e7bd87b3cd6c94977a9a9f7afe7e6056693a6aaf557fa69c44a263e1cacf24ed6764f62f82061d9fc08a3a81ff8e2c7bc6a08d420be5363f21d055fc0a5968d2bd3dec5ecafc84764bee9d6458c112c02e48be45779846a189f59c55a7d23d2137d284ff38791eba9b3c68675fa840bd0b2da33642faafe956113f5ae35cb057fe33acb0a95a6c1e58b5e711199a4655ad665c43cf6ba31af5c134937b59345f69fde588fc474021b6360b4f32b15c15e515b8403271c25ae50483434f93a20e10baadb3d553ce74dca9e67f9bbf86b6fbc0f989e4ddcbd7ebedfde509f952028a828e352c05983322d23691978f5c4500ee7482f255a2757bcd1fb7752e6491ab8f58a10b54867672a2450422b6405976c684aee4f94acbe75d8404ed237ced9bd967085a2a2973edecea2a7858cc50128221dc25c74008da4fde5a49f6b78680b940c60ec0d1b6ad03e0ae40c03869592ab745fd129c7e7a3bb490b421b2473c813f8befbf6687620765ae9825df91f631782495bc4d366880bcc3db373a5fb2a0ef1b3a5e7a76d9a6ee9e3d319e5f1c32ab2d59039ad737bd595a512e7881809cf936f6494b65ef79948761aa2a65afecd840a89e25ceddda7b71f64a15d602b3016c2e29c9669ad8b0c8638047b6a54fd8c9c762b8a6d12421fc7aa9dccab572617015034b16fdc75a40c8ebe3bf03fe5b321a5836ced32276edc03f24e292bd019544b23dc5fd7ec240fa797ba2dd2c056d3e22821c25869c244b7d4b3c92c6ba573d854927bbea0c382fd705367587e5a701f0873d441ab458b0f33a34a69f90c6c9e08b3fc47e5a31004ac7a1b3758df8717f4492c555746293bfe00260775d027710ff56bf01eeeb2daa704c1ae42836d13827577798224dc3ae099c552d0bfbc0535c60270133ac76f94d8369d64ea34d730992c94c509371b72a92e7c50be47c980dfd4c4612d2eb7a9f87321f3c7f1f3be5392c453b', '\x02000000010000004815b9df4fec8a1b384e246d22f0a276ab0729e90def50a19a1736e44c3632be46084a8b0d5520df9172f3965df7c818c8442456a22ae6b47be3746017e294b8d2f13d7bed698f5be100000020c9d3a366e21d7fdae4b19b015e794f66c428103e63385280cca070f776a3e35e00000030dfe62af9ca0746d5a1ba1c51e97f4b65e4af0ae11e05d1a6e57b376e5daa86078c723661f115d0cf98f0ddd90c4dfa748243b7caf3d31f1a54f34dbf4cdb46fc2dc5f30e9845afe46e73a8fe4a9a3f361441bcc940591df008a304f5966571366933f2d04084ebf584b73cf6e241cf299b23cff2704e6bd5894306cdb67b3ec4bcafb09bb78fbdf98e3ffb74b26858eb53fecd93652b32ae105f99113192b4fa45f09cc757570c503301896698c305b8682629ec1774fdb18736a4ef66cc29439c966c2472c045c35d52e45f6130292ab35ae455fdac4dca4e3282a18704d34ae7acf676e1ea7b61182be8fc64509e796c93dd3ef030e1a5e798ac503e78ae0e03cd27260264a96f0b6afa173839c21f615e95efde894c823f780f4e170f5287b9459c0f7e216e62f0f3c2d8ad6aae2b4771dc5e1f8ccc1c9ca19dde370981f0e50c97b7c37256205a3624c8646382aa0c95885ae965dfac5ad3718dcdc4080e9a25376d6f267ae348156b33965eeaecc866abb99988f24d5a2a82ecbc');
INSERT INTO fedb.catalog_change VALUES (0, '{}');
INSERT INTO fedb.catalog_change VALUES (1, '{}');
INSERT INTO fedb.catalog_change VALUES (2, '{}');
INSERT INTO fedb.catalog_change VALUES (3, '{18,19}');
INSERT INTO fedb.catalog_change VALUES (4, '{18}');
INSERT INTO fedb.catalog_change VALUES (5, '{}');
INSERT INTO fedb.collection VALUES (true, 1, 1, NULL, '2027-01-04 13:10:37.19278+00', true, 6, '{}');
INSERT INTO fedb.fence_time VALUES (20, '751', '2027-01-04 13:10:36.706826+00', '2027-01-04 13:10:36.5913+00', 32);
INSERT INTO fedb.log VALUES ('\xf904abde1fd1b06305e90e459f7f59ed010000000000000006e5f1c861ec5fdcedb4641c8ff4330b8a36d891405fb95b3766a6096d76505da05cf7a0b0f92c0d0149c10957d4377114991b8b7073be476eed5359cad0e587a7fabc7477d8d9abde4d9a1cc92f4f9d4d40220e53d848ec3a570927a3183760123e2b61dc9fa9b3d5f934a85f0a69be7cbf679ba4702affcea6147732c7fbd591bb7bbd956cdca01f0a84c568eff120e4');
INSERT INTO fedb.manifest VALUES (true, 2057357029085806768, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000b05107b150d951084874ccdbe6bc0efd1e89409be5a35f7e667f3e45996ce9bc27fa1c8f38e8372bc0d213b3fcb751eaf6916dc3f5064d81cb39716183db3711e5537d57d2e1ede9f0be424826054c66407cbc8ad98d2e84eaa19d1f1b27c8a37dabe2a1fe2a9446fd94282f834a082924c8a0f2df2a679134d5acdbce95c2fe3310b198f741f2945361e14ed3ed76df838c95855e540bf3eca6c4db3184c02355af4879366e42b854bf61f31088656ef7e0fd31922d9e38d178994d4fa963398f446ddf4a5aa83d2b3dd4f0a4d68c2150f3efcf51c0a4e2cbb475cf839e01f0017e9be0db3aeb9b7ae8316f77ab215d5ac3ef00be1c4e4a230f5a83b477339e5d250c489c35358820bbd070eff9e2f00f021d1de582af7eb2920ba59aed3bd35d8ebaad5f1d9420211c5a2406c21d87ebb5f37add8bbe73532a9b78518126f6e7470665d7ad5172a711f93a9401d54a26da7638bd9f8509360e41388752353002c7f8572c62a00c465aa4a3f6695513e7b8fefbcc293231abd52a0b0e463b4f5a3c111262dc0de8e92d1b33c3eec5c906defa3ecd6b7b120d8c3e710118519d4120b0a753699c7dda9687b9cb44e912849eb54f28c55f62237623289cf0c67f3c9f6d8753aaf08736647f90b1345976a4d849e2bbd730befa5bed4e98cf891b88885c9bc6f3eaaf08955b5e69519f1cf8634a437d68d0f1ed489474a1f9d929468405e8c18b246a3b46c4bc1d40531b57a080d5d7ebc4e0d22da5a63d2ef8e451f18835fff9e3931fc345a6fe24c74586db6dfd427465f6d85d54ea8261a5d09c881b1b3b0335b2559ef7a540bec2b0a994b3e9e517febf7aa50469f9a69236373cbfe4ab4125b9c1db26ec3f996f9fba8577bbddbd88ab72c5a60e5f7e7167e9d73dd3b640584d1d1d9cd67e771b34938d9c8d152555f1adecf6f45177aa153867bd560d0626ada8fbc48d7bc889ce403ccb48b16415a0903e6171276655c85941142277ef6d42590f6f5374a1b0dd924487d63555f75939e1d8dd4092b34d68b8de8a42e84f4ea8fde5cd524c55728051e56da8dcfa875d525e8f95c086128c2e7dde572cc621f42fd3190dcffdc8f37e6c085908a62e293027d0986e7cc995f6095298089b611126a93d16e6ec8808eb0af189b0f216b840036f5e6e08b24f671bec90796f9e6b0344fa5592cdc8108e007a9a9f9ae3e1c87fcb4feab9df8d5fe83fb420ea8bf7e38489d8d4551e88ebc28f7254524276a379757ed684a21a17e1d584f5c6e00a3733cf7a8c76f1883a7b6fecf6dabe3d86935dd150587f25620e9797a4272e7989ac1bf800825c2eb6d57b9cd71510dcef5be8c2a49c628b1711cf747ade71fe36d7559879f27f8725a0b8beed2c5a23ddcad96f43b9722dc2d17df24a07fffefc8b357b891e877765147e9d4c725bc44b75ae32cf97d8da391989a0138ca420a29a8d7867c51165', '2027-01-04 13:10:37.171505+00');
INSERT INTO fedb.origin VALUES (true, '16385 16516 736', 0, '-infinity');
INSERT INTO fedb.page VALUES (2057357029085806725, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0008582419dd6b29daa762a421d8b141b2c3624d8a4c4f96af8c41c78ea20a06675d445a36e6f1f985bd94cf3ebf4873aa246fe8a5042592698682966931eacd5550e2356b840563f8a41ff66d7cbb2f9a26929484c28479776caee3e0d3456ad4df2c1120f8045bd06ea8a4d7a3350560276ad1b9aaa7f52638c2827f7847acaff3ff1917c8a2238ce14cf9188111fbe7e296b6a17463af570ec40e8318ddcc899fe949d4a11d1d59eafe117f27566cdb49ee3c2d3e2f476714f1c9b79a166687ff18ec89adf39a3aa02a0ce511653fc0c5c971474483d638cb637715aa99f968666c975e15c81922e2bd556fe7856686064d08fce8813820520a55644630b05d528dbef2a96ac7c7bc2d41e88dbf6965ac7');
INSERT INTO fedb.page VALUES (2057357029085806726, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000869b27bcbcc56d2feee173fc6397d3473614d622a95abc91b06e2b7ab751c460009b15ecb598b2b82203bb83d02321289df1edc67e200441948a8e830a77490db17535b639269a132d149a1ce97ca12ec8afa98a7a71b46e7eeb0ccee59454d46e5dc8556efca48bf41dc5e97296ff5276dc8b390a5dcfc0a1e0b01d7ccf54ed80b62163086fd84e2ea800938ccc85af2b');
INSERT INTO fedb.page VALUES (2057357029085806727, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0008749835674a2a58fa9d98dedce18aa774eba92026cf87151d9a36cf47789a07aa3b6853ff0acf93d93dde630122f4cd16cf2d305196d4bfa164c0798a09dbae2232495f1543e6ebd4627148adf378c40dc2f5b9aed10aa79fe41d962b7f06dd7c06855aac1987f0da33b8124e51f6e4ecb7bc6e32c2b788ac4d8ececacc9053d3f28f480d8a15a09e8559385c1f7eab76fd1e91ed65e9894d44761b22006e1ae376b1fcb35119eb3088a14793a9a81a33556cb722fc70686bef3d98195c35eef851e1631de09d3ad37c9df6a27d1054195a73fbed622821aea6cc7e8dac28b41bfedb8649b17b209b86ce254bbbe3db13ab019d0ecff871dab12fe71a0c5b66cfa75c4441d2c1a7a8f0afac7b54e3539f6');
INSERT INTO fedb.page VALUES (2057357029085806728, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed00088a5c4cfe043d3b31c8c24900984b58998dcfd30a9448b6643cce8e0803dfb5ce76ec156ace0decd945d247e97a7f1a70c18bfa5564b7b3c08ea86ea0e3ba3797037bd7dfa21a3bf7de835d3a2396fa0a32ef8ca6fb1b30fd84ade36d14412e71615fb1b5cb79ad5f613ec4d36b8f782f6e0abc3a08e6574cc590989ccd1de6df21f2a3c170e8220433fafd499302f5512');
INSERT INTO fedb.page VALUES (2057357029085806731, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0008b380eb0cae3d13d56663b6d48a78ec1c2dadcc5b376c87b04ff5ce495b4d9cfa890d0c26c7f6affb0a802645126a6058ca8c2ccc6abe68514cb2d530e687a8a72223df2bd73f489936832269771008bd3acb6743d1564d8e14f86cc8b9ad7a467f8c94b3ae2543c8783c1fd6887af658755564fdfaac94bbeb98e77cb31fbc10730bcf11c653614693ac8ef0c46ad26a8c3af20648aca3726504550b0c0ef9092996dd1be3ab2c1df4c8c5bfc9340e2586ce85fde9f725fc8ef667266646dbd0043125fab9b4ab3de960fbfee59e2eacb5ea42e90156b621b5ba19d4e3269ecf1364ac566d3622568753737649432450487e4fc7b379fb999777cabc2ce783f98d00a9bbb79a69e898d5ad410c256a8a0');
INSERT INTO fedb.page VALUES (2057357029085806732, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0008c75e5269214c38c6942f0adc203fbba7eb1118e139588a0858fcaba8c5b766c99e632522fa772a0c4445dedad66625d7056d94e669d2315ddde636e9218f8d2a8abef9a37f6b87dc6cf5df4f3ac996c73b1b85e043fa26ebcefbf00600c5c968413fdafc88fd76ed8460ea5f78db4d43953c2d71368992354b24851eb49b6e0e6fd61c7e673d9980bc921d220c287a438');
INSERT INTO fedb.page VALUES (2057357029085806733, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0008d2f3bcbd2a3cc8daf0fb07fe77216efb54fda409ef6c76e050dad4d17cff8eb084a9d8da06c65212b2b01e7ebf8df64abe452a9cb7d56f89430764a899ef44277bf469d3cb7917deaaf8b54daf34aef1f7bb8465964d8929478fdbf6eb724fd94a59de6f2301537fd08c1f8b1a66d34517ce2366115826269b6aec76dcda072747b2b93434162cdee52f9d725aa30943702e16c3a64a436e0eabcee5daa6d981013c70c784bead1ce38afe921e8ad7147575a12572482b6d6564001db4388ab4801153fad0818ef90d080048863d226c339b1835e267d929c9d0235563f393b2e186a69ebbff4109de442e8db8eefc9f8478cd88f2f369ec50f7bd8ec81d0bed8ae4c6cd3e32159153cbfb9cc282501c9');
INSERT INTO fedb.page VALUES (2057357029085806734, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0008e8adfcac2d4539df06050489185ac85c185faad002792f84fbcb2e84dc6786d1a2547bfa59b8932e9d990edc30fcffd928459be8822ca614d8ebf493fcb8979ec270ee74163d8b3afc9265ef37de04866d20d44a379ec67baada4d2ab0212a4e3c293e1e5d318aa812247072abbf6aa1456f947c0cc2ab43c91d7072728684401f0b070d372eb2ddcb6ff87f3cdefb1d5');
INSERT INTO fedb.page VALUES (2057357029085806735, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0008f20ea68fce2a4e43c663cb78b90733cef13be60ed052589de974ad1688b1937c442ade6db2e31e36197711970d96cb7e00393097978479fb704b7d4dc8a491a608b7b5a5f012a062df001a13716af08e366a0842b391ecfedc5515364a6d96c28e7a0bc2a9ddeef35c0177bc52bb9985900fe1e26b99ad2b4079319d58cde51363374a323947e75f50d4069f025c56b4b247c346ee0c0bed130a9c6e2e7750d1ffc1416be8904e37feae285667eb4a2a5894e520792dd571e30cdb2320dec654272e0fef0d6776c30049e61546341f44179ac319539a0cc940cb12f90f0533822869e6ef8713967d4da215f8a21b3b9ca37ac74e4f9b989bd7304d4a8d8d735d31efab77af2931d5c9290605b7fed4601');
INSERT INTO fedb.page VALUES (2057357029085806736, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed00090868777d1c92e65b88fd43efd55f4f714516ae7889b9fdc0e3f4b926a6e5629119c657e3ff29d32d6db448ae7557b196f9f996274a375402bb7390077aba581ae0e6d6ca736851f15af613bc1c23b99ae3721f558bf5f1d52d1d19eea2db992f17aac30842605b229d23cdce9db09ec1d1de3badd2c24a61182f27933fdbbdfdeb7cddb28a75e95c20d37ba37b971f24c');
INSERT INTO fedb.page VALUES (2057357029085806737, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed00091ce5ece7c7de5b2d118729ddad70e382a7175e2069de1ace67cd71a05a4a80516516c7a1981b86dfed9950a687a8fe214ebf5bc5c68f5a7812a028515359eb988eebae3251a00b66f4e0f18624daf348cf6bbfc6136aaf09b1047287ba34cc5955bc5329e87317fc01cfff13d6f2d615403986456f4db49396ee19bf1bc858496dbbf0e4ead5761d07e1e71de7932c18d507bcea0303567bdbf9ae63d253cfb855a109deae73c0824df996bd1ec6d09c6bc9915f9e7df696c0a371327ae9297e34339a9e5f3fdcf0a7c4b33ec0a3a58d1f695c68b1e4b0be2e5e0bddbb26641ba3545c2b5c8c10188c6332f5fd2856b53e1b4aadef9c7262323201d469f4209d977a369eddd759575a966e0f42be35200');
INSERT INTO fedb.page VALUES (2057357029085806738, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0009247643c990a120fa7142858f9806e79d9bd4a73586208b308f6d7b7182a1a593577d846a5f1c521e2d9ff7c62bdd1706a4f8cc5a94bd089f6e78cdff3e578931fc51246c5b760802f3ab7d1ff5f94e4a942310b7e7992980ef6585e5e18db18ec464ebe9b1e2c72e6f2592d8355419cca3bf4e36db15d04390d8e192ffa08d6986fd2775bd052ccc14c93de746823225d');
INSERT INTO fedb.page VALUES (2057357029085806739, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000936b5cc6b8363a9220792759cad9bac15374eb218364816393f901f3eeaea8e3a95ab39fdfc5f07852d26b1738b678bbf2621e44f9c6f37ebef8493bc2beddc3c7d0e6c402a170cd47bc16c61087797718095a2449d63463bfbcc817dbcf545850957d8736fa605cddafdf2d807f4a3268cfd4f603af2bb6806ab903e15371ea90081b5d08978f20480f1ec244642b1191d63b0bf2f21f433cdd1ac156019861302e6b06c992a5c1c4b07200a49cc24b7cf0a35889263abc472f79b8c16e288445c545eb4cc20cdb69020f28466c4dc55ceb4719465215b97f4730d30f815cb39752c508e23116b0df390a85f1c1505456491300a19203d98369b6c2144f098e306307996acb220939994b661a650e2652');
INSERT INTO fedb.page VALUES (2057357029085806740, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000949eca897f8e4a74ebe467cdebf1160596d98aae79598f58a392d1f65438aa01bd99821e244c4ecf39d8701489f1bb5b1db09717df3bcfb02f4b8310b1ef056349f73b19847a6380d37b9911a5420b6f84de5cd93a50357f8679f1bad93faac0a669756a5b2dabe9ba8c00c719cd5fd758c28e2f0dfa58cb70e74f4291ffbeb366b05b628ff8b383193051ea5696eba4ba');
INSERT INTO fedb.page VALUES (2057357029085806741, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed00095363658473c2044c7383da75b5ad0506d1c28967c432bbd16624bc56f916bc982ce205f9c01792557189f7129c6ea4de59157439796e810824b7595d161dfa53cf9b7630e6ba564c55ef382c08c1df56fe4c6896eb7191235750ebea9fb5b6353532ef5036c474225af9a66bfa069b3b55811af27abdd4d859902afe44e9ff01a9f4290a2f77711b5149a675e3bf774c8a77a37fac35b76aa6fc9fc28f2c5b4c9a76a64ef116a3b9da54ab965f7fe480cdb6cc7fe62a853ad720b30286eae1dedc5f87d3c92c8517817975f2fa8beb42d5eec9c296c155b6f5921a648185d31abeaa66447fd90dfb3caff149d5e66a3dce2d91d9350fc93f96110ff259aeb14911ae0c882a92ebbee4f715ed052860867');
INSERT INTO fedb.page VALUES (2057357029085806742, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0009649642121c34f51b490ec59d615470f4c121bdc0f45ae27d76316a01293b19653652f5c95645796ed8861c3f81c6575395e587ec423f85d70fdb881d76cf36967be0502f2c211a31a536f3545a44ba40f0e2fb0668c4b61800c238885013333ab7d9dfe5b064ab0be7c95edd3bde59ea6a3e75062fe2cf256ecabf45d04f29425979e1e235264e05cb776971ab26fdb67');
INSERT INTO fedb.page VALUES (2057357029085806743, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000979616bf3a266c3761857ff16ec96eb56860ad6cadbb45e77504a8c4424b5f8440a131feef2a19a28cc3d613f94d3987cdfb6e08431be3bd27d3d7de5ea7e4f931a16ad9738796a27eb825c40e0e2427cfdeb496a0fa6b593229c945e521d00501334ba2b164edf60db562c6d776be2179fd4babd487aa4f95775a78ab86733807a2f3ee892fca88689c409adeb32611a7793180561e7c60d9176e663cbb98baef781cac834a5d32b9fb318a25b6c4fd134245a934169330866a9857affad88947cbc8f3f5cdd0a96a9c110fc34786eba4c06bae383e5817cd6be36d3bebfae9588c0c3edfec052e7fd7f44717adfa1155a31719e1e9dfabce8cf0800600fd533fb7f77b93c9eb8e45d5c3cadacf9cf54a');
INSERT INTO fedb.page VALUES (2057357029085806744, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000986b63e34971a2b22c18428f23d129e3d3e0c1b2b861e9d168abfeaf02dddb161c6cd6d21437abe2c51d3cb38362bddeaec962dd8b4c27ad0661689ce615f36649a1f76dde27af695368d07f34ddf1aeae9c74305c4d83c3c018e165a19cd0c16822251d56e8ba8ae3a5468d694728c85d8cf29cdaff4c7ff0c46d906c939cc7974d66bd6cfe8bd8c257d5edcbec148e70');
INSERT INTO fedb.page VALUES (2057357029085806745, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed00099c66d080f4aa146f86543b893fd70a9f2e4862482bab4b5d2c4e5a2fd78e4c486e5e3ebe71a6b13c2218613e55efcbf6c90c46704d4073b1ddce089f26c2390f5b0109b23787a720f6c298a028d1ab109ef8b1e68bf5eb16427d0cac5afd59e0c34eb3df5158d34046c03d389e7b4336d00b09fb5e167094dfa9985a7ebda033a8da4a8eac02201187f84409e618d722b9c7a1fdffe1983b176ab46c1f021ef2aaeb8da684ccb9a4d7f15ea320484c15eb42899c7950bf076b00a131666363d7047e25026f4c0b06e64e9af8f18632412a21e1a579f743f80f958d41798bca8b04cd54146ea3d1bb9e9cfbb40c0fbb2d0e6d00da4cfbed2bda66cb153eaf69628f48b4e322b5da794411a3a783960e3cc');
INSERT INTO fedb.page VALUES (2057357029085806746, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0009afa9c38b10b58ec2085fca7d5387d6b952522ad9094bd848e49028de641fc05f93429c0ad3d3116de960ab213544a7a5370370eabff6797816bd83301147754bfe6a03547544cbe4f4b94c315d94923b4c28bd81d83fb46d4f0e7361e0ea0b6b804835dbeed800c36b164c04ad26c3705f1ccd88e1bc37a9e9a9198aaa497bc50790a72b99d93032f7f1b61564df502e4');
INSERT INTO fedb.page VALUES (2057357029085806747, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0009b1a5ab982411d382d43c80239b902677e2914d94d14aeb89182c174754a78903333f4c6c448ba8d5bef6840ea2fcc75512c04c93b485e883d389efff3ce26c8cb5fa008488301aeb1bc4a1da3b9576e0412d980972b8f1d99c22e4fc09db8c968258c0564a104f6bc19b559d69a8a1098ed9df3986bbf6cf7b5f16552721735db16e3c130ead707f66ad3da3405228db47eddb2109527f534ead25ff9d0fff8d073698a1af893c6fdbb623cb6cd9157f4d364c5074961fe91eef2da86b0b16f30bd648922fa3568e9502084570dd3c4254dedd1bc34204159b7e3e6d2adc6eaa525bebf96b7109276280abd90c01a12cf7581ac4d43a3b728f7d31c756f58bb36cc778267238a91ca086b8d54807410db');
INSERT INTO fedb.page VALUES (2057357029085806748, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0009c3008cb199323185269a2e4fdd9a674fb3ade9d6c489328293c27d72b41e718c5a0e059213686f50df8bd67fc33fa145dafa84fcfc2f6bffab4ddff720eda541713e87d4b0c3d26cfa0b3c1110f0258387db2ba9863a36ccbd3297c8a82785910cca955ea7bcd9e008068f352f7425178f1f5986f76bf50cd544f9c3e02121e378e52ebe98e61f8445499b0c7f722b70a');
INSERT INTO fedb.page VALUES (2057357029085806749, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0009d8706f69547ca5bcec4fea0361507ccddbbb20f941341c95835afeaa8a68cdc390114f169a080b8d02cdc7a065418d48b35cbbb4d820935c2332c933743c6b2e2ee808c011a6e1e12ae6f522cacc5ea922a4955e4a08580f8fb01daba8eb440bb79f8bd37f9d322e7ef6e8f864d4d843cd5b8b187396b01a64fe9b8311489499f99b523aef5c811f15fa137cefebccbdf28eda23d1f8d3c5d3921fdca94da432df12bf41de108c3c7fc7f61b88dda825c20392643582458a0111257c9454acac7b25d2219e533df40ff0bb73484b9418fdb4949acd182208faf4fa4890888a106541a993d61ba8459ead79e104dc95dc72ebb6f61949e971d8f12e46b6a9e525f98b02cbe4058297b30d05c9f7f3e6bfa');
INSERT INTO fedb.page VALUES (2057357029085806750, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0009e2b3df55fa0f4387c2de55424636e2051001eb7bf2dff8edf2c5c403cc9404a533c8e85aeea27a374bd65b60d5c5c1a39c94f90b37ca80444821d766b0f5b71e8ab7c52543fb41860b02a9c4c3b0cc9a748a4a052e6afb45ac954a7bdf1b2b612906c55b6f38a0130a23d2d2684bb85be404112a6e4413a76a40ffe526cf4cd2a67b71c1f2eee4f16d76d50c2726b59ba');
INSERT INTO fedb.page VALUES (2057357029085806751, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed0009f1abb90843c843fab9a70655d73480d76da23b4b0cd4e6cef116ffc9feb265c7e352c48274c75b0ef19f7e1063981417194cf89a4d9c7496ba7df252109ba73a6ab9be6f57a1b97765385562ae81b76dfe90c19aacafbc45add02b856b138de049cdd931f702dcb0b933557cf415d856db0ba2d42350806d95f5d1dc41126314b8e63cfb56c270dbf8e8d4c2694bfcefe2cf148f8ae238f19635037ffad0e3b0d1a6f6caecaacf83946591a1d4293f2b72252aba556ce406967d96268ee24f695ca217a26067a5993561fff72d026bc83c669a709f5e08ecbb3dae423b0c811869c1967a03af99a494d205c7c5752d9a5337390d8ad288cf32dd4951348331e7404fbf8522667583f85d1a60d41c62cd2');
INSERT INTO fedb.page VALUES (2057357029085806752, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000a0dd74f3811af3cf8f5dbe99e7434c9590544ddf7d507ca12ff9fe041a56c4e475d2704f0a6c45be01f125d3f7dc368f250cb5b50174d3f88419ebf0ab332097a7b594602b53a77667a44f685582b5808f5bed23e7c997c137c15308033624099bd3bb1d50176eee89f85e6d77c286f49a443c5c11ecc78aed93718808a396183397bf63238ae5c7cf5b07f71c2ec2c42c');
INSERT INTO fedb.page VALUES (2057357029085806753, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000a105f77cad5717886f303c5cbeca196bae16f4fb2769890bbb391671415d7f5dc18346b9363e4aae2abcaa098838b4d32eec4d979b3c18524ae11dadd29b7d75096b57dbc410682056333d062b34062c0a49440dc370b82cf3636a4e018b02310efdb68d5bee8c3723a6b1477220368d4c02382df2093b5c15b09514ea5e7633fd46cf18f39f452c4933b77af119f9aa6fc8778e24ab815cd22705cf28dc71b1d914d480489a4b88a3c824e4859a6fe0df29da0a684068a7ac3160de0f262600f2cef251e9fd90641cf5dbddae170b8b74b9d0bd4a019235de3ee726535871901a7d93c0407763aeafd334419a79a6f90b64e39a6d47ed8cf3078eafdb6a4bb3b1b8a96b26e842dae43badaf4a42cb2714');
INSERT INTO fedb.page VALUES (2057357029085806754, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000a2246dd536f9ab7deef64578127c770d500b171a5c0811f06605fc13e866a7c519060d3f30298f450ffbcf017392ba9ac7214f43d713878b8b1577f20e035f332b0f3dbf5fb88c188aa3095dd9dfe7887c849460939616f98a441991d07ea93b889d171ae8637ac6ff6bf2884f6ddf391d9d7191f613b0a5d80feb44aeb0f30c09e65a6006481d5063644100128ced651a');
INSERT INTO fedb.page VALUES (2057357029085806755, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000a33d4b9766ece605958b7373e622e4e094e3d6bdf8a7da4950b9b9a0937195653167664a5a82817c0db85bbfa22247d4fdaf59075df19e6575f288eed2641b8da80bcbe13d6276bc010adf13af1f5c94ac7c88929f913794eee189ed43c2ee3f9d63451abf262085139f7f8fb5a5fa40db348b928bac09b9d3886532be14982b8b027be1281e8d637744fda1f868e5245b723dbb877480dc7deb4e8f225035def87fefbdb725f4f196057bf6b42c8b55dfb1ec6eb3d735deafc78719fc7e8c585d8402dfac4f076397836fbf3493698af60e9556e6ff9a3816e6861266fbe9b5c0e5fb441dd75a65a36f1ec43930291eba462b45637cb9ed45ce950dd181c3a7310ded7e3af80003ee604a9f525035db067d39cce4db5a98b73ec5a93c73285c4684e334c1ccf2c10c48fbc6902f726c63e00ab9b09bccbb7155d9350a66ebfcf6ef5460e6b1d687226aa76fe92daddaa0eae7f4200f851b3c0bffa1a9987d5e7dd02479f2d2af42e54649bbf28aa403333dd705f0641f4faa45878395f26930a63e829e7f8ca4e6677afa3bb41a08af812bea0a558d2ddc8097513656de61ac036855e334456a2339685609ecb4d221aaaf1d838f120129ae0f8f9c1345ae1aa3c8eb46215c323a82a4c132a4366c0f8cc91c0a3c26edcc1372f88440b2c6617fc7411b1b565fd3bd884d9adc9aa3888f0b59d3dd9ad6e1ae36a3f80618b79e6e8d1f5a5c73a959196438771e1c6c62d00f06b4af1512ca5fa39b7c68fcf8a0e9fa6444d4704c5cb9db05b7ec3389bd70345a45331a01ca3588b6657a7ea290bb87326dfca84d9e5917a1125434f6ecdf772492354c5910a8603c875bed1bc3483684e79b15914becf1aceede9bd11a9c600e97054fad13d0a772d2dd1022e6be00e583f5e57ac32b20117109dabed021214a63779763724dec0fd3ff8c9142f8aa1d39852ca77da283ee98a460ab7a8ba179e6e60c6da7a66695fd1dd6da7843134ab78fe53dfa269287471653ed8e32cf508d8aab47ee6e81ca02b7a5720e7ebe10a4a5cb208071d5e6caaee6cd334d5b7004300dd4259ee1e57ab58a9e52fce4a015cd02bd48031026d12cb6978fbb9957e1a91b7936013baaec13714e4b3130f9a6abb00fe721da300771684088e0d976235f8c88dc80493d2a0104a429111529f38d7bc5a13e5c6fd90550e663d305fe651d542a44d793804c13b361973f822af599664bc7cb15ba3c59e8afdc10be056ddce63d4a656a1e83b8067356fc31c650dbb79d75d8c15c902d1138c55b3cdc421a81129b884034240d7a8cd2a4067cd5bfe005783aa089e4c0a35264ae2f4050628e375a2fdb9c5fe6109656260f1338c7111e835ded25f10d0602f242712875985a7440b56129a489e6271da7b2b710e91787253bbe1abc119daeefb3c08e8f95f0261fb58363f925ef4dac6462c92a8f2586542e67d95c73b6e62710a88507bfaa8d3a654efcb7e2ca7fe1f0e22350a6f450a1ea7caa62e0fba991868542c40909a8990f2c952ddf6c986905a4f4fa9db54431607c1e38937364172e44d5c2ccecfff0b74bb8eacf5363e52053a1e64586c70605fef4ca3ab5756fe689f3bc4bcff685e4dea17aec7568bc368c195aa4f27dfb1a7018dcf1e41bc76ab6cea52bccbd21ac13045c1e937a857737d05f4c305606424ceda7e93bc9e9ac8516f2d4de1740aaba404ec05438485dc1cf5d375c04fd77e13ae29315714dca1ee90af17f3c611c47298ae0466ddda9ec7375b48a2843c3e6aa1daa9f77f5f10f2123371558ec8d3702302739fc0bff1040dfd74c03c1ca622a101fa2e2c3dd04702be978ea07468c49b53a1c96bee69011884e1867305650c90a02f795b0d74ba5c5ec8aa3a20b334d6417a1e394a5fca2fe0eb454600ad5ad22bf9a1ee979c666aac0a7540985a31a26ffd8703e3b2496ce6e4fc60da0ace85116ca3aefc438eef7675568323e6d99c748c8b47107b915277d334e1a1443551b6a52b98d5b442219f59f1d710e32d386852d129549fa6bbb3fc0f71d304c62ee753802e252682b3ca06ae191439ed49f3c04ddca7a087de335f74e9941cf750d4f9848032b48f4c9a79ec63a617f260adb49eae6d21efe34eee682f622d613e7a1bfb30536fc9b9a7607b49d819be1285c2be0436664683c09862ee4b4fb753596b6640bc3bf1bf993fa3a7e7ed82c4abf32d7b44fda5ef38b9a5da356c2a44325a687d2c0e818f1d97a232ba98dd12e44934bb1619f5de23839894e9d65a0e7eb2a88bd3e3c2b54de51e881ddbe66d22d3e3e76b40ae34816e5b064efab53cb53312de68695c0dcb0610e9069758baf812d888de9dc5170e33c207fc94baa3f3bd82b5089484b2c7108da5442e47d6635a3f97d69c991c97153b2cb666e92e0cbcb48914477937b0fceb844ada2e851c738f7cfe16304d3daf248e94e6f7e103e39322c3fdfc63a6f36265ea2cecf696037f8a292953c0d006f6db867579aa80043e34fc72e095ac0b199f8e485ce861754b044f7667f1ea7fd5af43c3c5d17bb4b3bc69583d078d60324a1df34909070843e51b01aac5b6efbb7e1c16d9801e3ed756c483939c65604d26f89eebcdda5ff795c7b92f3f13406c50255e0bfe8c23ee84fba80024257422fa22c44910580752195e8c9c23ea08db6368c85023bea0fbe3bb85444fc9e52c7c8aff632b7629738c7d747a83551c1fe66b57fe181455151591dcdb59195cc51e1cfef217952876679cba7a1f27c1c868354fd96395b5a39cda4f57bb36d9a7a3c92b4c6c731d3651803bf6991ff5986713bb7c501f4f00023e762d06d752645d65ccd3c83af99f44cf79dae71d1a55c6d08fbde97b14eb1983805c4ac0fa40d7da2ffb0090447675861d21fa8424ed1f24fca0e3b72af00da23');
INSERT INTO fedb.page VALUES (2057357029085806756, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000a43c94f7e4be4ee27c67c8a69fcec4428fa72c57df84d6cfcefacfa3d65926cd4826262a346c3f7b56c62a417a8dc348c72861e2910c98c31578bd63c6e9329f5de54a5e4692cefe20abcb68a2d23bcf56d43619745e68d10c6fe62cad96324efda1d1a7a0176811b3f699de9c0f7f66a1fffe956f4359410c25f1dbb73bc0402204a1a5969b1845a9cd9b4156b0177687');
INSERT INTO fedb.page VALUES (2057357029085806757, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000a560afcf3556f484293a2b12d0b657198b46c3d9ddf343610ec424a924d1e74dc0cbb38b605ff35b65f765dfdbbaa9bddd5c5ed7ff85afec251250cd846da26d639495abd146b85a191f152653812dbe26b4d51c0b160f14be247c0f2b2b108169ef23aa3195b77194e9aac92173004b8fd764b0f7b22d50754fabb7ff6ef6c18beea5e6f6645343c03af1df8cb76568129d889a7361c63a8772c40b6f906a0714cb7fb59927c6fafc826e174693db3bcf04258af5f05010e8dcd451f22cf17bcb6eb71811011102d2ff5d358f5f0b7a0f2c68c3f68886a4848bb7fa1341342bfcefd5807d77719c7cbff410ecb52152141e52cb7e5ff013bcf313c8bbc4af9cc38a8f75b959cd7225404e9c6fc562310f');
INSERT INTO fedb.page VALUES (2057357029085806758, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000a6e495b7646b866ac4dff6451a773ad87474352d3b800c072d738429a3a53e33f03fe4ed2b1a10023a6a661b2220584cbeb4f77bdee8ccd7cd45c0f2ee678751844bd1b5327fd186ccf02eff6e33773e9f562a415e50198a4436bbf4b17bb39378fd3598b802eff3f7850b4f08b690596767c3586c539f97cc8e9837f58185c529373c87751c713c10e3e1d1eb91f20b76');
INSERT INTO fedb.page VALUES (2057357029085806761, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000a9c9e06fcb06bae4e97ebcbcc8554d15402003893f8b545de089909a7f5164a00e3deaf1d52dfc11f7522a7ecf30452946c0520c0b3c57c8719393c0cc6e30f2182f8fcc3eb9eaa31dcd8f8b688de77087538a6f056efced2df8b093d3fb9f2621ae1ed131563240debdce13df5efb6d9013c80bca0b0baaa788932595530e1ebba6d5db374ce63cccdbc491ecbabbc702be6121fa6fec4d019eab518653ddfc8f6c73fa3f9e3954903922d9ae335dcd384e49e437caf1f878405ce2c5cd9fcb32da138f8f838cd9f716f4762f64d9b09034ef63400a03516f212d10f9190dc1f6f680dfdc0a86e43cdaf4b6df95e70f8fbd91cd23cfe17b76fa4fd1b332a828c78164e5abf6b7b7c0241648b1c88b0a0c');
INSERT INTO fedb.page VALUES (2057357029085806762, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000aa8965e38a88eac4f830821505e51bff5de377ec2d014d0575c4fb3a6dbabe2877fea4c0c62f0af0687a33e186e712f0a3dccd18d6490b6ec9a706f0b04a9e3cd0d9d7b3cadf0c1cf2846f8512f0d0eac4db50f356f3483ce2d34cc4069b7d99f244b03938c1fd15455abbf661acb6e01dd8be70a75bfc23a4405a881021f517a52f1bfb10de3fd441711d60d4bad4043a');
INSERT INTO fedb.page VALUES (2057357029085806764, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000ac5151d8db2662fa393dcbf6f99884cb52acfc2bbd46c1d81878429a20b45b87e8bc46db52a0ad82a055d647acd2a50f88385b08ab92367ef033fc87930974f7c9d666e785da656b14aa1c087117ddd411a54f9e4afc17008a421766fb4c14ff38414505ba5616070f20756fae66cca9c3bc8373c197fa741ba90eb9422b12ea502a2103e6e4a0d9b729530955091bc3df56c86611c42af874fc2dd4c5ab3dede80458c7eecb38e0345fa5f08813e8096550dc03dcfe323fd26eb604ddc778f2bbef25bf369567d31e5d4e4fe5bcce6a623321224de961a5a2f18f6c00fa9c9aa96bb9fb223c13bd1126ddc71c9893277ee8b770e4962954ab2e82b09e23d0622cc6bc0ae692577beb204dc1e2ceaf620a');
INSERT INTO fedb.page VALUES (2057357029085806765, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000ad40e06a9b73738568828e49f287ecaa160ca60f92cdba59d99e21b4432e509dc4a31ee9ea2e04703271ef91f26570475c08ff980c831d6ecee47c0d7e899e2fc9fb9d62221024120f37ae250640745d11b0b19460f4588310dfe2fce3910275d493b9033fd9edba76454a00ed554a7f9ee7346835ec6e91772b8eb40291f8b131f23856587a94ca51de5a98c7ee8b25fd');
INSERT INTO fedb.page VALUES (2057357029085806766, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000aeb800a37f883ef11a17717feacf1d7600f6e2907d3173f8340f9a63e14bfbfb459bcdb2b8b67f94f8f49f995d9ce27363f38ceb427030947ef6e2f33a42ad6e846d78c1aa0da45cabd691921b24c8851ba26b00328be35fdedd9ffb04abdef6da89ca79304003a1efdec3adf94d45be24a1cedc5c95441bc8c60ff1eb7fa47c175f2e5eb0dd06df2b5f17dab3f9d1edcc9e1ed4eb161b8ae426fe858034670b815a34007958953172570e4c37a04965f9c2b0463658b6d5ccd4f78659f26538e60d29e72a8cc6668b59bed0953ded2e41fdf8206a06a30f25f05467faa6dd44634c59e03d6f32bd2c0bfbabe2f65134b22312ffcf9f899143154183cb01e92f870c1aec9734e94c6da550daad1dbb648c');
INSERT INTO fedb.page VALUES (2057357029085806767, '\x3d9055df93b7863d34a9fe0d9a0253dc011c8d33514ed000af4389a55a3ecbb7703cb8bf06f81f6c1cf5ea3c1cf95c1c7efb428134a2b49978ec6dd85397aab2885ee6a60b49a88011fa264a79491045ba06df3e1365258e34c6589059844e76d39fa4f6ced3b42c00d20b1add03c66b731568951c300a9efd44b0e273f071dab64351c10b2916332724c933655a25c97b1be6870d508334479af1b617b5d8f9c10b5beb5dd7369813');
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
INSERT INTO fedb.resealing VALUES (true, 1, 1, NULL, 0, NULL);
INSERT INTO fedb.store VALUES (true, 2, '\xe74bd91369a7bc0d9fac11cc93c475321a0feb7787394cb5398461d078fcf35d', 4096);
INSERT INTO fedb.unbroken VALUES (true);
INSERT INTO public.kept VALUES (2, 'a', 281474976710907, 562949953421563, 844424930132219, 1125899906843377, 1407374883553531, 1688849860264187, 1970324836974843, 2251799813685499, 2533274790396155, 2814749767106811, 3096224743817467, 3377699720528123, 3659174697238779, NULL, NULL, 4503599627370747, 4785074604081403, '627503f1-13e3-c6b0-f38a-70c56e914795', '85d08612-d16b-2bdd-bebe-bed3cff4738f');
INSERT INTO public.kept VALUES (3, 'b', 281474976711158, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.kept VALUES (1, 'a', 281474976711660, 562949953421312, 844424930131968, 1125899906843628, 1407374883553280, 1688849860263936, 1970324836974592, 2251799813685248, 2533274790395904, 2814749767106560, 3096224743817216, 3377699720527872, 3659174697238528, 3940649673949184, 4222124650659840, 4503599627370496, 4785074604081152, 'bc9d0c85-3ed5-9025-0b0a-df9bf4ad1c36', 'e29dbf6b-7f37-6e95-c10b-e7adb5d075b9');
SELECT pg_catalog.setval('fedb.epoch', 721739355824364422, true);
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
ALTER TABLE ONLY fedb.resealing
    ADD CONSTRAINT resealing_pkey PRIMARY KEY (only_row);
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
