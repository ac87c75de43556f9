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
    AS $$
    SELECT * FROM fedb.computing_if('{}', '{}', '{}')
$$;
CREATE FUNCTION fedb.computing_if(supposed name[], supposed_columns name[], supposed_keys name[]) RETURNS SETOF name
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    SET standard_conforming_strings TO 'on'
    AS $_$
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
          WHERE NOT tgisinternal AND tgqual IS NOT NULL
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
SELECT name FROM computing
UNION SELECT name FROM writable WHERE supposed = '{}' AND name NOT IN (SELECT name FROM holder) ORDER BY name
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
                -- An old snapshot still sees the time before a fence was raised again, and who has deleted it.
                OR CASE WHEN xmax = 0 THEN false ELSE (pg_xact_status((raiser::text::bigint
                    + ((xmax::text::bigint - raiser::text::bigint) & 4294967295))::text::xid8) = 'committed') IS TRUE END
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
    DELETE FROM fedb.fence_time WHERE id = partition AND fedb.owns_column_of('p' || partition);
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
CREATE FUNCTION fedb.refuses_any(unfit boolean[], message text) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    IF true OPERATOR(pg_catalog.=) ANY (unfit) THEN
        RAISE USING MESSAGE = message, ERRCODE = '0A000';
    END IF;
    RETURN true;
END
$$;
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
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    RETURN (
        SELECT left(encode(sha256(convert_to(
                   coalesce(string_agg(format('%I %s %s %s', attname, atttypid, atttypmod, d.oid), ',' ORDER BY attnum), ''),
                   'UTF8')), 'hex'), 16)
        FROM pg_attribute LEFT JOIN pg_attrdef d ON adrelid = attrelid AND adnum = attnum
        WHERE attrelid = relation AND attnum > 0 AND NOT attisdropped);
END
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
DECLARE
    stale boolean := expected <> 0 AND relation::oid <> expected;
BEGIN
    -- A condition with a subquery starts an executor, so most callers are spared it.
    IF shape <> '' THEN
        stale := stale OR shape IS DISTINCT FROM fedb.shape(relation)
            -- A snapshot from before a wait for the table's lock lacks a new column, but this function sees it.
            OR has_column_privilege(
                relation, (SELECT relnatts + 1 FROM pg_class WHERE oid = relation)::smallint, 'SELECT') IS NOT NULL;
    END IF;
    IF stale THEN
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
INSERT INTO fedb.catalog VALUES (true, 5, '\x50e2a995138f6bcc7925873199198ebccae5a43ad71b95d49b99cb9e9ef47bc213c0ff8a54c05f7ff237b8c5cb4ade604b434addacac710393e772a2c5f6f2b1caab1f7cedadb3a62fd72073553faa6071ca287a05225cb56ca8a2d066e2562915a23b14e446c8e8f8075c783923a6d84a14b94aa1b7581f4cfc245aedfe30e7c77d9b0de6cc7f93aa51dfd7261feae06b9ff6645e128eefea7258a7c117ea14fcd9591f9d4af97178953b351e1353021998b94f7e57cb8d442cd82fb1fff010c76042592f32889b0ddaca2622fff367ee92d12ebd8d7e7f014b0e98100fd9b97ae7e6fa2db0c04b42161fc2060a4e3ecd0b1a7db6157f0ca697cce6510301599ea7fce3cc4087d997cf3b1e4177bd10cffc2ea81ba8fe77e9ab97e3be3d441dbed5d0a1344e605b04e1cb54264de6683ac6cc8b1f4aa708afa5458b7bd6667a56867440cc4e17724231144977d010937083667b7012b5c1a2b8a80057977038f37e85f7cd90e52abf67bb9e33c7fc58394aa5ebc2528118cf03b27ecb5ca11888fe8b18e9fe078560e9179786b79575321295cf3d143425bcfc5259969e9db0999eae5fd9ea3e4a08196758f9904dd3cc4aea9c6727c8f509253f965f39656134ba8d7fc54bdabbe5fe21b033a8279c2e9552e6a67b8b1db9696f21c6aefe8b55c494c4731a2de04cc434b20ca811badd2530b01a7d4eb5c5b5ff51f5c59d9fa224d982049c45a8fa4bbb2502ba37153284c8ffe6aba1f99c9bf96bc71f267e433706bd87062d3d0f6dd9841ab0ea1b1378aad0f63242edcf685ed846be3e41e9c2b8dbe3beff3cb8ff5a5c0c58b9cbe80ee7e05b5d03effa967365cea3c0f2ab352e7d02a0217946df935638cd093caf0a4ec99ff222eabfc04df642319ef49d47922521bb180c25e62e8dff83f17d6f8a73fcd597259af446001ee4cb785bbe4c15d0a24e490dd3521f3814726905f07c2eaf9ef3c56b3520effec444cf55c648f67e345dac843d52c70c5b8f003e0beb3b07841b310520eff211ed18fa534c4f361250f72697f87b0edec4439eeaad84b423b700fb2d6c70729a33972b09709d50e72262a0611dc80f7b8aa3dec020bc242ea7fe6b441e5b251eaa3a914963387c563ef589620f0a8a0a4072af0f33286f9fca9eaf206e317acb7b0bee960ef2293b568d82fc993797f4a10d8098e086c0d4611df4b91986ec468488e337f5df4ef7fc72f06f5f4d0069d435224ffe2ccd5bfb408a5ff87b72a27638ad7f2c6aa3e32b5d52777f72cc8480ae13bd79874108c80ca64339a396be029c4c2de3ba2ff1754cfd5483cb8629421ba509cc5cbcb38f1d1fd85c32450483a0ff363fb1bdb3ae9a2891ddb5ad512a13689f6fb0c1109c9a08c8c09a932bee5468538a8012ca4af28626dd483487c9020f2c88355170ebb41748c15cec5eb2caea18d63a6d27f787db5f89b082d119f23987d1bbfe3d2ab46bd90ee229946f2bbea8a6b4e1f65d814d3b781e47e4c2ba1dc150acd87e7a2bd4f049ef4ebf7812ea5e503689bae1baf9d792ba2673a85446e4b2982ee305fce5c27874a4d8', '\x0200000001000000489b634ed5569905abbc05716061d72e75168b9f74b1695b57b50920f92bc3a024a30a60c97a0577810c874cf3ad14faf3973934e13c735ddfd20e396903205b2fa60dfdd45d04ae6700000020aa8c97a1bb9bcb6a0556507ebd9f47d477c4c89117bc102795b2b452f112786a000000307b6bb60687af3f159db7646b5b85265294d86e0bbe21ada46047b611922aa00423c31f01ef80faacb62f7c8c2be7763b201badc2b0b3611e39c77212da348d0d78caac0107cf332f775267bf61cf60daa5cee148fd620ef440ad72bb314817ee52a268f1dab049cd646cd869ce270cffc1be73b7059cc0983fecb79ef2d9c457050fafca7c51001e0f7583a601cf181b9075107dd0835a32ea3c182924428372b445f27fdc569552f911482b915c26c474ca58828c5e4ead18063ab4c64aaee806575142eeb1fe506a49398ef49825c73c4ea9cd1947cf9a3706851675f50144756cef0e1e7ffcaf1701153cb3cb43510a886c57aa658dd5ccabb2e0b6564848043bb2b07ec7f480d039670fb913c10703133d9e136afd37b2ba8c21cfed8001a7c799d1cc6567e9732b7d34e1dbe1a0632cd6b2ee832af7b376c5cd275b7434b34dac0690fad69b580bf71dd44cfb9c4b11723e6e8b8c5eb56d4dbd8f452ebb4c6fa0c611dc8ac6d739eade7298699f509524d78596f199be184e8870');
INSERT INTO fedb.catalog_change VALUES (0, '{}');
INSERT INTO fedb.catalog_change VALUES (1, '{}');
INSERT INTO fedb.catalog_change VALUES (2, '{}');
INSERT INTO fedb.catalog_change VALUES (3, '{18,19}');
INSERT INTO fedb.catalog_change VALUES (4, '{18}');
INSERT INTO fedb.catalog_change VALUES (5, '{}');
INSERT INTO fedb.collection VALUES (true, 1, 1, NULL, '2027-01-04 14:24:26.983583+00', true, 6, '{}');
INSERT INTO fedb.fence_time VALUES (20, '751', '2027-01-04 14:24:26.844914+00', '2027-01-04 14:24:26.822394+00', 32);
INSERT INTO fedb.log VALUES ('\x3e88de546dcef594a988dabeda37b5580100000000000000061dbc1f3c26153fc251b3fd7c0723e3bf43b104811b015ee98d0b978aeb37e681054bbf282f4b633018fb634ba7e4012a90bbb11ed3fd41a6df60ec9a899c05857c72feaeff20a3b69b1a4106d9fe0fc80478cf7b4b1cf365b7998dc187198930a84a2f0a10ec31c20e6bb0337ffa20cc2a8ceb9f2edc2efafa1aa999970b9f39de83edc0a335fd2bd8d892941d40a5a5');
INSERT INTO fedb.manifest VALUES (true, 4571188906062497839, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc82ff7588043ca5098f68e6f6e8b11cdcb7c6e8bd983c4205452b654b9579a90a3504091caf0d32d21a7987dfb3aa5b5296102db55dac295d922aa332981a55647bc271e7ea7103e4a18b31d37d69ca26f3696b2a90a5f90d11c23cfc10b1f751abc377dd3922c7fa06193447f22a2fcac33a7bb2903e5be87db7c55b3c493db2f26c45c2ce61d4a2147b63c44c3282028b7f3f8beb47b8629b7bef8c261de019aeb0585428934adf1277de38682def7c3640896972421ec1dcc49d347158dc6f8497cd2f82985644162c3828b2d1991715ae24ef5082110f9dd6db276632231abddde602cde1164f01d2e089f6f104db53d352038af2e905fd44e4dc30e7868453e56d70b34cb9cf309fb4e994d49073bd17506e2a2e8a9872faaf97d0dd4d0e9bbbdf336b7e99782cb51b5bb8ca6e4cf73f539a42096496a024ba9d6aeda1dc38c41bf4c110e6129eb60cd270b5a4fa916c91719ca2c0baebb054f83051fc0c6f5571579d350a969cadab5e1a946c4f21c8374e1ae2c7906135bf209485041e6349c06715c0e5888276c2a4fd92bb195b4b56a97e3ea89939438ff85a5230a254a371359b3ee849e8a953e374190c1baf87298d4d71700445f546c746891ab700e7b3752d623efd9216e37afea8eb6c84a0c090a541eb2bb82cbef3636288bc21a3038e936ed865746384bfe235d814e5f472791c9fc866a209ce3bd576a78af2f08a4244528c52ac8180824308069ef0321f3fdfe6a87a1aa5a1fcefafb4ab2b9272dc7e81de31abef973a8725de8c9837690211d4d5a8a45c003e714c24d911f27824abdbbdd22aa8e2e360f35e1b6d0f032718eee45fa7f8fa4ccaf994d134d09b6819ccc136f2d0649867cf0fd7681f5df6091b1498250950bcded0652550b4a889bcb5aad7e79205ed4fc28f5e1737d23dcf31e9b56c3390c0574b47f1b131e0fd7cdb8407b7a2bf15484ac57ea73e3f478c618febdf26973bb17ddd96505251d2f5be44bd7fad73e7e6c4c5441e046514d2a9bf453d9874f694496f839dc78de4f3aaf2a0b6f1c7f612f4cbcfec899a907250926d5abc0cbc2e06c977e98c46867c6cb647776e0719d4f393c962e9d058b5a9a7d2c6dfbee08f94466eeb14ecf36237d99e7bc6176bfc8f9205e93641ade6c7ccf591071ad1e350ee769e2dbc725a5694b0428e9afdb6a6dc79f5b1f31128ab1c9a53c0cf84e7e85b366991cef45427c1f209ea879d7444a8899cd1a1a48e73a93fb91af65c8f2b0ec7d5df5a33629a69e8cd45f30fa895fc3fac937aa40e0cc4f787b639708d40fb3e0823e5143e046cfcb166d2ba125d318b06ca5385924dbc84167d959b44b7a0afec8382968c7446f6a3c413cc5c7e31195ed2255c371c20729fe1aa8120d8c03c70cffbe39c5f28ccfa3970b104b34b713caf0d01c934730b515012cb383557e0d0d01c69453a5830d6dc67f2bde499e1820', '2027-01-04 14:24:26.973752+00');
INSERT INTO fedb.origin VALUES (true, '16385 16518 736', 0, '-infinity');
INSERT INTO fedb.page VALUES (4571188906062497796, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc80464ce3ab2fa347ce880fa37f3aa13e5c5333bc69a6c812acbc080ae5ed9e49033d5a84d046fb793f6535822fbe7990bac55b426a5cc2e12e58763461725fb2c0d8a974913e2e0c86a21c799dc7d6e01e0843907d6dae5f8cd2bf7948ab76301612f8ab98fbb0234f4faf3ac0f966237544b412b09aa70b0d41184bdbaaffa27dd3c882b5710cde1ded82d5de02dfbd0a1ea1472d9c4b36a15e2b2ea4c363053af86d3671d082a7c1ca1e4f9afaca4e03115b2c0549d38d2075d3b8b5c43acae2d9ded784335dbc1b00655294327b07bd47625bb411f76135763688fa5dd9f22c2fe561c3eb9a69da68cb7c77af2c8c9c23d592a7269f58a2f59cb3ed51d45c96f890629583cc8a1de3dad6e9b0dbf1c8c');
INSERT INTO fedb.page VALUES (4571188906062497797, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc80510c3d00fda94237ea004253ae39f372f7a81bf9f3e4be8514de3b63972e5c8b18bd1877c0cffbf2decb92caa9d751ca3894d7d189e9daaad5ae1865d24d56a97208ee5c7803249cacd769f95cfe0745fa5e75116dc33700150869284add8bf71f763e6c2a9907175851a58fc454c84f408292fded01ccd23ed55a7ff3a7ff7ccae9674ab687cc361012f2768f196f522');
INSERT INTO fedb.page VALUES (4571188906062497798, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc80630b9c5d58b2d48987cf35ccb89ec1a6e46f8d45a12e28946566a01739b5af022540556dce97ed698777b01f3c76aed9dc2b54f6c0180055dfbcdb9c8825b5e79fa5d109081ac356066ca7ff44c09ecbbe6c9642ad6e9f619d67110bbac43a1f9014dbdce93f11319f18adebaadba5cfefc4a9f62b03b1b2e6c5e63668baa41f5301d7241c1e624211570d12b713804de2abfc06d048b888b6117b3e52eecf9416ada398de84ed53edf0ce673c1dd2e3668dd195aaf19915db29e1c42b0c22bb8a6902a8061417393023fc4fa95695e3f1b70a5d35c7ea1b089230b8925be4a02f59a4c3d4dbf86d751dd36c944a9a6b6380cfbb416c59a6353d65b8841063afba328cb75cb99e8f4a0946e767d646bd5');
INSERT INTO fedb.page VALUES (4571188906062497799, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc807adb0dca71a00d41dc227bf211c7ceb425bfac655a322a375faaeb7e97e680650be06c67e6bd733cf6d0adba4638979b9604f6b54b5c72d8662b3579c65daf697a54c02e9840f622e9e62a98282d0f8bc0a52d78041184399c8f3140ded93d3b98394e184a9c5ea07ef69aca6d99e97913e7b67d17e0cb3738216983a83433a07b7e55768b9ecae7405355da88df642d9');
INSERT INTO fedb.page VALUES (4571188906062497802, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc80a1ea0673192e20a4526dee862afc96c0a538c8927b3727a2db3fbbc52f39e2734b1e850a118140c8a8de1d0eb5f76a89473bc4e167a423f01c97e23c0613007e1317a49bd26fa5898b0bab9cce68feb56f40b809d436d7336663718df615bbe3b4c4028501979b983eefc8d146c7a9b3f47da6cb228d30c5d45bd97450e1b48860a4ce3f53a6d5eff46e3a19c46b12e2bb7c29d3866d9239d7bcd35a35565fa9f5afa455a7610af8bc4e87a57ca4be7e1d98d4e17d2003b68cc29722b5541413a8bdadd46f9dc3baeb54e5b715b3b78b491d66f8cc5d625f780b78858dad1e14ce28ffab388b25faf643e8cc6856fc53fbceca0bcfec41b0e6a0ec9d26c8f1ae2c4fbdd982ecc62aea9d8444d3ca5d47c');
INSERT INTO fedb.page VALUES (4571188906062497803, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc80bbf664a7c420a2f217d9bb21c2de409c3c9ea2062d8db69e7a0d4db9ab8875fb124d3204a9305b86199145ae8b341bb8cf04ba46bfd00e498283d0aab83fdd086cae8057bcd9841f9749e45d0dd01f93aea5c5124759f7288bc8e31513bdb2714474dfc128745414e9dfb4af9dbd5280f853be30ea1de1df9398ac30cc49aa0bc6ee4109687bfa7d0f8718a80376dae19');
INSERT INTO fedb.page VALUES (4571188906062497804, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc80ced2eb3216a0ba5cd855648f62763c01a77236b9ff7bf74628ec6290fad59fd2997200fd936eeabeb011c4d7964f4ea65752f06f479fe689fe51f60a6e601ce5c1f9440501c960821c8f0c528849179d9ba09ed769f6a21574105c2b140f4cf5a2f6b98486d5c3831d1b2cf0250d17c77c5e372179e3a11686e2ef0eab16abbe77ea80f42a700ea8faccc1a8c551271b6fe8c754ae2b902e7734a04ac35f04bb37774b67325154cc12035131a366e99de0bc7b88987b99ad527d540106222191d44fc572278e64bdd4a772708cb03de8279436aaaa929b46deb5150c47e7d3bbbf3eaafccfd6e0f088aaf86ecdb2f664b920b42eef8436a2973124f5a4f6859f1d304fcc5334732e2adad44c7f70b5e30');
INSERT INTO fedb.page VALUES (4571188906062497805, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc80dd5da1f2947a1ed7ab99bd2c94fae909047e7ae36daaaba580e8e8bb0d1435fa110904495c708f119e339ebe1c1a6afc7fea7f43eced70e1b42ef4176d3945533405283df9eff82762dedb947eb7e2be0f93ff292677c567c2045ff7a864fbe2bfc1933e7c5b37a26eec420c2b3e75cb83c0d745d3dfe32cb4e6bb1b0e71b985e06e639b08b4fdf86373e120a58b44a67');
INSERT INTO fedb.page VALUES (4571188906062497806, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc80ee0ea334682ec0054ea4f7af5e6e531ab1802d82f5893e598ae9af1bc83b190c38317383adb1d9d268e66e86467415c1247cd9d3c0b62b6324ed0ea0b814e68d741188abb9da077cf28943e22c1471ad942ad3a4c04b11412ad6157fb9df11242c58dc745fcc83cb86361f9ac836689540508b690816b72bd74f303739da4b0ca18ac310291ad112306cee1e1a454a38078eddcf5ca997b91fb9b4b96531d6a9329afee60362c33f405b252b4c23c191023b43ba6c1571812a15efd8b65fdc5d645ba82fdc9ff0230387fc1fd4dfb60c321b88ba88eed67ef758d9f3187cd4d62e24bcfe1c69178e19c9ca2e671c69e1a9876bddd1b685b7dc16b902adb149b29f7e7235aec3a1a0e835d73353e8c2d41');
INSERT INTO fedb.page VALUES (4571188906062497807, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc80f71b04c84f3b0f1d6f719346db31459bc82f505e34cca708292ca11e4dca8fe70e310a24dc09d1faa7475462b6bdd76908a291673323ac883d6c802795cceda96774167a692c871bc6bb40a9b4836954d89e76c5c43a65c8ade959cb404e47c4adcbaee426c2f7b9dc91de3edc900ea5c6e95043157c7af3c470be4618355b74739555aa3f48ece427e4ed2121dd6d897');
INSERT INTO fedb.page VALUES (4571188906062497808, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc81078f4bd91db62f38788bb240888ec9759e332c4db703334c0dfee2c6e5ce6244029fb82e24344c5de900f2b4f77e5221bce1d9632d93695183ee3711be59f276dae1ed9d3b838a58e21cd504ee377ec7d91a1a9dfa8656a72fef087bec4d2b3a0c300e70c983926950339c79137d217dc34fd2c2af8decf38e08139162d6c94694760b5f2b074019d4080ceeac7f275104ddb4e5500f15838ba49696e922096dca09ce7c283eff16ae5100a56639c219ea5a9ee94e89695d245eb2f47a0fc3c9533493dc2cbba586a5930bca0c8d2f930c5dcd2903a3bfb76aedd054dbe8044e8af59ed6f85df23d45878bd87e3cddd4b3b691b93ebff0b51ef19b134a330ee5d86c9475d7789c805b845575f0186b440');
INSERT INTO fedb.page VALUES (4571188906062497809, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc811d28a50359e21ecd74e65dc64c647b6f1cbb844cbb7989f04eef40a485aa20d38d602fbb1f0717524ddcdb09c531ad3379d8228e3617f8c2c0ee0e373386483674b1b022e37fa275b367caa01001aa086edc4d6e439c96192b68237602d6d46d167440225457dd8b1c6563e59c56cf5b4be32ea0d82c255db814d888a5892087a406c0771fd7f16b6a6d57fbd1d5f1f8d');
INSERT INTO fedb.page VALUES (4571188906062497810, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc81268a80d1ad2c9a08b66c1fb029fd62bfd77be3b8a93e3996e088fe701d06398c9093e7be5fd907b604f3dad1eb409804ac4e36531d000323548b06d7f1dc09f23f0db5d1717d77d884b717093bc59fe6aa7857a44a67cf45df5d0c90ca175e9aad37d849af1d536c4d91acd1b644956b79ccbb841c7becdc0e65c5d6130227938f71886ac89c3959d06414c92b9ce5f8d82122a0d02c3aea400476466cb976ffc866ec61e631d13856b1b7fa7109d93c101c528a3ae1234e1ea8d60a9c7a65330efe3e0a176a1221b28c15e6cbd327199eaaeb12b1bdf6fca435952962e533de027887f97c923661ba4308d5a297b11d6cabf9345620132ccb8976e1103bd8802f9c6e97027c34f9c64608796cb8a0df1');
INSERT INTO fedb.page VALUES (4571188906062497811, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc8135e7f6103c08e7947d2e816867455ec28cf36d36536f60d54b724e0e3a5aa804142e901ee72c76f823e78080ed30ec1a35813a700ff59867b505b02ee6c65d72690244af9c11f91cec0a6d879e7579789dbd8d709db3c41b1e5eb3c24a605827717e61fb647a9765137f2bcb07361857f19795c57bbb74a402f0958f205240ab1d349c1fa8e61ff842737e6502395ceb8');
INSERT INTO fedb.page VALUES (4571188906062497812, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc81485836400ec299f5442ba7d7149361ec4a7b13d66f6459d77e0fde730b952b3f3ce71d0df9aeb80d7fb1e1b5ca7afaf30b5560ed5cb11cde5af1cd49a054e32e7a1a812a2fc7a3019b3eb5da471850a1e0119605861700256b10e8bbedaff4655dac581bc1d7d4451ce68c8fb1b986af60018d95f5b8645bd4307517624f42adaaa50c6f3585b1b9f7e6c97e3123df5c3278f9cc13470a2dc9cb61577a130d5bd3ea7f575f2ceb4c708af345e5cb46a8939dab2f5a74e1d018133951ae1d5843e38802e71b58e3ba93217124171f014617cdb995c49d4e3f8cc55c6d766dd3a99c0def539b5ec2ceee787440b631b8bdedd23d1d67af9c42ec3318293982fa92a7d26353edc1b4b51e0b61051f357a391');
INSERT INTO fedb.page VALUES (4571188906062497813, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc81509e8dfc41c56475812254cfe0cdc6fcffe37c03090a91a00cba786e8dc4ead54d8bf6eac6da38d22912bdbbcb4106b668aeb90b1ba64bf53e0434f6454d06ff0d8add19044fead24bddb8e6979f951747b389554139a32040a4c6a6dd30afca83335ca2b57a6bcd4b85896922a471561d8f5904ce7dbdeb12a725bde19202ae339fdc3bd61c2932ee6aad94350862bdc');
INSERT INTO fedb.page VALUES (4571188906062497814, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc8166bd2e12e757bdb7d09111f15b3b0e0486a9e5883f5b408865c44ba2681b988f5e962f9a827d85d47ada267a80f87ce3a3719f13ee657df5f4d1e573c465cdb895976fe37fc0927f5785cbe488a50668c5bc70901c5666a337a56a8d9003cbb59c8c386470326b0b4d9b20fb0b27de2cc5ae46abbd52ee509540f53c7a51f883e3e92726a100cebfb806464ae57a1995f8f251ae072bdb5c6af7c2743c56f9ae8e09a400bc68227208444491676c88108e0ed31efec0eacd4038ab1c042857fec3edfbb39f8ffcb742c66f7975772064a8b37e6605fad97e0b1d46239ed0edfde22a13cd78aeb1f898a17e997beaf5e0dacd1099e5e8e40684a256ece43ff4e61ecf03f9e1b19bb9e39086bd5f9468350');
INSERT INTO fedb.page VALUES (4571188906062497815, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc817dd9268b054e80a58c4c34410ae90c9ffad7bdef4cad800cccab1cd42eabdd6c0ad0176dffc8206db885dc597871ba4eeb49524f1b9e8a801cf2ca910127fc2669f86b0cf673fc55407ff96c40e793f5e81b8e2de2ea835077bfb043d95dcfa0779b45de22bb7c18a8e08679f1fa3d8090a41a8d4df917b9864606909d4ef1ef005295b7ac781f2945cfd2f4ee871bdd9');
INSERT INTO fedb.page VALUES (4571188906062497816, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc818f5d140030b4668cb63d87bea3ded2532aaaf77ae05889b2d1b2e73caf7c498f0a9a8e935a84e4e469fd2636c81cd13513329c8642c293dedba0bfc97e859f2dde28f71707617d5af1692cb82e0cf180a901931c155b456feeb7da6a8f057601c2f23189368ce6b3cc43641e90ac58357e7f6acfada6727e2a278885e4fbab823c8b747e93260b25faae748334369be7efba6d2c4ee727b9b7569c52867f745ed2b818c7694dfdc6c22b66be43d517ffbae5b6eb56d0806105fed1b02ea0e5e29267ae4fe9b07ae4bc0fd94c731f42353c44d12e1c056ebfe94328bac05e19b63cdebb7a0e59def91f90701b109b0956eb95df19f0ac0be20949e68ffb1b9504da801f512abee830123ef10a0fe7a430c');
INSERT INTO fedb.page VALUES (4571188906062497817, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc819aa4676d711126c031b75688b35a1e2be0f58de246c715fa4f3fed09f069856fe42f12c974c96c85103aa4f521618ad0402f2d78b11f87dfcdebe2462e8c66f5ffef488d2054b2e4e286f2705b8b039eba98457f8b12fe2fbe8229c1a09c467b48936d300b941f7b3a7d59d9c433ea0e4cc9121fc2b6202e37cbae9d33c226e4e9686e015ac0ff4a7737839db45592b94');
INSERT INTO fedb.page VALUES (4571188906062497818, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc81a6f669d47bf4ec693db77f3daa863221d7892a30cd47cdf0c3eec43fe7a2d00a93a86c5ea338a88c98dfd2c0e3516b6720aadb39150f1a23d04aeae22a85ca2fcc197d10790dfabc062bd4e3c40e81d36eaba2268e5d4a8b728a5bc374e27059d0cda948c16a6e308b939b173a87e68b79bc8b36ab665fc2ae5ebc5e828dda08904afa525d657e01757d8480eb5171eb87c3e5498b477bf11a6405c1f69a7a5b6e2d2317b7504837cd010bdbbf9a55d681407721580d1a84f672475246215e4ec08c96af3e8f5949312b6aeac9243a5752ce74d6fa6ad84dc4398a1893306b2a519673a56b78daeac4a38ef76e7e91bb5cdeddd7c433362145f414540dd079ae94a6017c50d0acc057d807c1ac61ad374');
INSERT INTO fedb.page VALUES (4571188906062497819, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc81b43f3b338b69c847fe0c3689586584c8644f5ec7ad802f9089fd16095282cbc98cbb2af202ce59a43dc3d904c62ba12a2f37f1b1b721c7e294ea9e7a4dc140bbd8bd804ad789ce5f06d40ff25ea0e8096fbfe28eadcc309b0c485e549f811ce6c70ecf9d64f003a53af4b2a87dc4fde2fcbf6c12f02513be0296d8594fd28d4fd4b5dc8150ef70fe43f6c687fb2d58981');
INSERT INTO fedb.page VALUES (4571188906062497820, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc81cf04e3dae17ecc02b404870385d822eba73c7e8d46a6cca2f419177dee87f63ecefb39218216fad95d0fb2946708e94dbbc817d969c5267e1c89519c775c322214b696c5a8bab5054d7b1c4053a550a3364e796e00abce3aed07c1231fb1ff691d067f1a18a198e0b50ad565662457ceb3ccfd2d8ff80b03343f41af94c37d58543e8d0c05f4ad7be4ed91e5542f85e6dc8476803c74b0aae97eceddeda380de73600c6737b547c94d347c617b1f74343cc9c3f66febecf33651ac783613fa70d667f68d6af4d8f1a64e7d809afad317521b9d7404ba53cf813fa405bf97572314d687d8038c263dbd0bb3dbd887f64ed6851d1818c259977e29e79f55311b2091e1ef2e89cb04ce4fe864a629aa62d2b');
INSERT INTO fedb.page VALUES (4571188906062497821, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc81d9b5dd90e6263b45c4aa93d7255f9cb06c384ad9d7697a193e7fcdff5aacf4eca10d092d71f3dd0e74b25f6127905697cb4822f539bd7d21ba4a9be392fc8284813748c74277a396aa70f87a4380993939ac0610d81bd79efa67f5e6ec076b661f19666931a4b8605999750b031b5823837f6f7e36cafc3c57371823eb5ab94a50ea33e0abef0003de5cb9ae8b97bb417');
INSERT INTO fedb.page VALUES (4571188906062497822, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc81e53209e863ce3ccc0921038c7cf300430ea1b0ef70fc6e34adf03002413eaeb123f491d1708408d9d96eaf62ce248efcd0a12cde83c71e1cbf722c94f891e721b3966a9fe4ad4a862c62054bc4cf0fd0ba1940b1ecbf7c316d967375a679cf6941438e8c35abb552ca58ef6a2af6e11d095a477bc0a5dc9ae9e29b2c82ca3980a861d634f1e917256649bdd87c26581b7b18c1b9ab00c43256f4a989b177a7c24f2b02aa2d2c811b40c2f5a72aea0980c4195d8a6a07ee572281587cdb394c0412b2be1423a66674a506d1ae2f6a7d642f50751f7db33e62e6d70233cdecff7dfd31a582d3cfef939a5c0d8eba8eb9a0d2c2d4e0f5b7b04eb7da5e49e6e37ff9e1205e8c1fe148399ad4462925312939b');
INSERT INTO fedb.page VALUES (4571188906062497823, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc81f5cac4057c9e58a3572cf419f812a0fb622b4b5f25bd3daad63f4c7c71dfcd74337fc52e0b7ed8c329e323dbbfd8671e432c4391c84dfad0b68fd572020ac3dc801987018fd905fdf579d1db2c30feb1573883a765c5640ecb19af3d91c65cd13e491ebd96a875486d43b4848bd40cd8f2db86418b4a93a6204318c6b8e9d5450b057cad08f1fa8323e91fe3971a720bb');
INSERT INTO fedb.page VALUES (4571188906062497824, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc82044bda49f1ee1993d9ba59cd8e753c1d0987828fdd207e0f66887bc9ae839b91db05c2a632f6076f7d9c086becfafc6c54a1b3239460adc398e7900c8dad9da82565917aa5481135deb088133cf4a7d347b2cfeb9a2c12e6c848e5f8650f59d6d6c9a817b559265bba28f78b4ca94c347ebd1c6313ff2113ba49aa68f9fef08f65a28a80694e231605395c359ed51f1f48800fbf8702f174acd38bdc94b44a1781f877a546e8277e9dc677a21f14ed26d953c912747db4689b04789e7ef44d93826da96b0dc7923cc5c9e96fe2b57a16f2480ee26c8dc6c5c00b922692dbd6bd007256bfa9b53774b3e102ed257c2749ce1065df1867f1f6244530ca65f97175165622913669cc8d65f73f9a6e2d4e51f');
INSERT INTO fedb.page VALUES (4571188906062497825, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc821ff482f5890bab610b1dfb02377734ffd6e0e45fd607964839f0c6489de1ecef0ca0efad1d0ecbc11d94aa841c1855df69ba9d934abc215667320fa8d125f6da1ea86e994abe426ff5a63a152a1d048dd2a0d2c050e6ef3dbaf22edc66a47b4b0388e26af3146e64ae6970f8e48ca54cd22521fba8cf2bc42096f80d663c55c594bbe59c24072834489944becf154ab04');
INSERT INTO fedb.page VALUES (4571188906062497826, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc822a6b4d650f3bf2a6da57741a56654a04c5cb0e49ceb969c0b49a1caa1d60d7d741dd9ee3144ee961d3167b29c126cd0b1228337a67743836399b0091be047bd8741c5a0fd09f623fc3167f4c664ce3f40394cb2daecd82d6fc25dc456faa765a108b9ebed1df25d225f88a4891a55f95376da874b771e691297f7f8bd6299ccf57199217f000e10d1f23210f59205f4e881a79c91bbf9013912146078615900a06ea7c6286925a86758947397341d57bd732c16ab4dcfda0bdda676763ebf036de8a9d9eade87c45d7418170bbb16349fe5c0292831e41ba9d6d2c72a913ed613535e4ba5a40f78e3fabfa1590023ad3190402120f2ccc5c35c2344a8f36c512bd0523b75c4971ab23d56b26b8ed26d206c456573edda70a2225f226508c5d906034570a05aa14e5324f2890b33515ca16e137ef61b8770a7a592a4ff63408a76d685202e8167591aa245928e88d82783b251ad7948a8630d7b2fc4d0088bdeabbcee53e6006f1e35751fb4a3e8753a8ebf3fde3e19e007b9fb2e242a781e14404f10aacfe19924eca63aeed4bc5fcdd28b96195b81d9cdf7cc91068716d5ee0086a03776ae047f70220198bfc9b6248d14d313b7c47ef2ddadb6a6d1509e11702b2825266f248f4f2286ed366eb921fd176ae9ada3eaff3491ef3d0f2295c30e54870bf68a362215ad6e19e1b6035e3434744102354f2f8a93dfd419e3a77cc99dfba6b66e83227e64d370ef5e512dfec8d067b5ede2a181381db269d17617c10dff11fc11911cac2e27080dabaa405f308c7cf1271518329796cc7e4f756bd3f98a71f486d7bb096df385555db9be381d4078b903f68de550c99540f19f8455bb073ccfeab8f143a17844a42f4695c898ca3e2d065e3827760b06683189c27b4fa55ba94c13cf855c5cd4aa9fa40be2809ee176e1c98fe3a9bd8c367ea79c89422433613584b79586699da108e24506949eec8745033ad8109d4b37c9d8d8c5b4a31b938b7fa0a8bf398ec720258c024686e10e27697e488907651c0fa03d38f1f9e7550dffaa2cde88eafa23d78b0e8b996f1556c82ccf6c7448963ba550df053d237546f1ec777d45d8861e80a45d87631ab4782b2b54c6aa9f358f2b88022901807b86ba9e491517d897c5b5f78c4ce714ff71fc4410c9fcc82fcf12fa4cb6bb2279747f1f6af5ded0ccd23116a5a17e939b9ba82a6fd4e37293734d3fa3ae22a0a448b3837ff694f2019fcf80ebf555975f6d5b67963b82c4572fe6edff402c4ff92c4db9c95d24ab3898d4b0db003f2df72d8694f220039bed76b4eff2c44fefe997625b6a0c1ea99a2a3cb113fe4ebe9163df41c8e6d8d4885b47b179bd93114599b34598315b3bfbb1f6388873a107d2f91dd5bae0c5d8676b3224a6b9bf7b874143f65b6ae29d8a43f2c84bf9ed6afbbfdaf68d18ec5bb4af383a815d0d7c47d81b861d8cf265983b00b42fadd57e51cbc70a59300f1ee9a2d1e1aee461e44a6690fe246739f28cb45365ffbe8156c1aa3e6090d04727fa92a6b723a878a0088ffa113daaa8ec88f0ca0dc3d079a638b503b668486f11c7950baefc2130568b9476f8e56a857220b8e98db7ceb0edeb08a5acbb228763bec0834211cad7aa556047ee00e481ae9da37ce20480dcac0f70714ae9ff9bc5907024d55fbc42aaa9fe54b0c79aab434d734d50dcac7f0202933787326e465b8d2d059f5753248b8aa3365e3897dc5a438905e25507b8fa586e7747ca6a6cbc921de97160f3066ec010f9124e05826b171002c31a1389304ad4547317b12ab4242699ebde53ecfac99464b72be3c3e936781059947642ab87e1d00fda3ac3f7ebb3aae0e7ab25dd89189d959f08ab5276127c82017565e884cc96d0be3c7898a7d942fdc51ce163faa62362d13dab88957ae24be3303181ac29b93e5c6f8c3c1599d88a9402d23838a6c9fcd505f660a18f0d18600a7289b3e5b3c13f263081eb46f70280df06086193bd904f5327e9992bb3b4058f81b7d6290486b30ebef5d738ab9c93103008c7d8199a566cb443c1fe492d3e16cd006e9ebbf62babee5b833db8fabf2cc0272f57ce65f32aa09557fe1e32bf3f233ae6125f120a0ad7be23ad7ceeac78ac2b320fa29db1b5426bfb69a30498b4faf4bfeb687a02254aa9d343dc6ce40867c9b96a05e00e6d085ad64f49ca942d2c262e1c7764fccfbcf9db372e40a4a5ba31eba3c043b2951e1960a32ce7268f65d441582df41a82fd612e8bacfced5fa30e5e82c27c49223d9e668dba20d418314f57f524d50f1bf9cbe91797d2efd250aba4421c6cf71a31357ff77e2cf8069466f29e1e71f43edf725fa0c651d32bda05890f441560b790d3a4fe79798e933bb0fd8984e91c78eae03a8ef409bf223593870bba74eb8bc546f1de5fa1788460e9db0fdb80ef7f24d30d56ae803d85e9ed0c741e8a71c159e1fc173c68e0eae33a125620a6aac7f757c0c5a2f24774256ef9f1cc689b9c4c039a9916bc0aba8549ea9d381a1f7e209c6cfdcd697fb1f7abfc58b05c779dacf2dd9e04b1a1ae3ad75396f8192cc5897863488277580e2215e1df420e052d84e3c1cfeb64d6db7df7b81385f998be5bf8e1276abaf2da01b7c87e0e97b9f2180c9739aa29c1239a4eb06cc19b21515c86f5a43fa73739adb0b4eeae25927a550fb0e6be9600f9eb6f6df7586d3eea6cdfcbf10a4e6eaa662eec272eedf280a6ed29366c1de255c64f469ff9f6a298cf874b241b3847f9e4033b826cf928ba7e127bdfd4f52da823fd3ff54dcb3fe753f61caca7b4b301e212b96617268c0066e402efc1554b1198dfc2c9e7ffaeaa5d40133040dd79726cf475af798fb64bfd4374c12f56ee99dcaa48e6f285f07786e11f418ce8273f8f3e7ec5fb96cc0da332eca2e3d0e9');
INSERT INTO fedb.page VALUES (4571188906062497827, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc823dd680f5c099c8973a6b4eb60deb1a9c2e7807be3f64ecab56417923eeb0a5f1535c577c29c358636f46ebbd5e6f843327bc2db4d22b8df611a4dd8371c48166dd88457ff911b3e893a80d90b53f541a564f604cbd33c6fda4d2a82b7400908e088c52837f43ddf2347c282641394910ff742f4964c682f24b2fc719486565410d53dbc715b7c5fba87d0af33c06c24f3');
INSERT INTO fedb.page VALUES (4571188906062497828, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc82487891ad9d4cb8bb5fed68a66f2c17fbd936c0b8f0808ec12040261d6f4405d5e97d9d5a9433fc828966bf6e2a2136982ad236cdfb1432cac302d5414f44afd9c54e57f801791479bd17b65e374e9a27320fbed76a33c52504e38828d725a5f758c4d7e144e8a6f83aed9ce00ac23527b131c5bafa6c09077ff9bc15317b93881984cf06c7c7a116a1a4bf2ef0b4101000384b56c3d4bbf21ee9df0bfe484ed83653c4963186904be26a4746fa3893940eb919165e55b9e51e620fdd4b0ecbc9940660be46e528b0a9e8cd97c1502a97270a4b4b6e11bb1e94989c9f6a3e4be6590c8c32229f371f695c8efff8745d1ebe2b5dbda0ed94db32791726b583766c3b6d319a3be1816634064648d387d0bf2');
INSERT INTO fedb.page VALUES (4571188906062497829, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc82535edcfc3d4246bfe5d58a329960292c3c1060c50df62d688db80b0cc92dc96db6e78970a488fb8cdd620d6ec759a37cda9182b0bb81277018e81529d68edb6602e161110c886e5ed5411f54aefa312d9061945ccae12bd9935aff747969dd9e24403b93b0e1be38d0f799674782058ddf34aa1323cb06403bd7efe8d71c5bc3529a4f63bdf2d18bd116a97e7c2525fa1');
INSERT INTO fedb.page VALUES (4571188906062497832, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc8280ee7d15e319c453b385ae93db57a48c0639d359ccbcd8b4182ad6f6e4a85209541b847593e4cecc27a6d4d3ad5a8e188cb4e21dc42a5cbb71d69a7da3dc4d8505dd9ff72b165031bc2192c64c86fed9d787f427dba9e576b47a689fc1d4e2caeebc081795dc37701a872f8b9d69b1779e87314851925cba366f5a65f88ff8eb23c3f0ad6694a33fd4700716e3e0bd41eb3f09e53708fcb7af14dc1a57c7c42e415faaee6bd3351b6199877db31410176627bd4d5a077157cd7721d5e5c1b974f785778d0ffbc02f9919fb741b0795d0cc32be56f03972aeddeb51dce484be28c2de090c2745e6c87c6861cd3b925f4b10b987b9987b111f256eedfeccf7fb9bb25b199e25ffce6f6da63174e9af92a7b');
INSERT INTO fedb.page VALUES (4571188906062497833, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc829ccdd620a0c83ce3b44af60dbbb41393b09f1d6d04be69495e1893f63fdce497e6f3b717d1aecd63ba658951fd0b615cf3984b4dc2e21aa12ea27ec1a59cc71abcc0b6c38ffd67bf1495e976062413cc3e8f89f3fff669fa7c020e727fa7c76ac0d006a84dc35a549645e24a6a487d65250244b200f70f060e3df34a7de5426d4a513c343f92fcd40ba313d813a101389');
INSERT INTO fedb.page VALUES (4571188906062497835, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc82b239e0f9f92fe3246aebb8ff4189abde3fa4ad7ed685de6ee9e79abd16dce775b90d7501b344ce0f710fb503f9bd4c570199c5fec33a9c531100625f29b5ca659e1766e47fa945b906004b53dd1836ed1a5f160238b9e39c7a2eee7333f7d0d3ebdb0cf9ad9cb04ec44157bb1a5e6a88439809a96fb5f5d96752cc5324856b2ae92bd644ecb8be3eaac9b9642ab8ac3f34bea059bc687cd72b360fd3490bced8b155155a4f1ce42f976f0ce4cfb9cdc2bdfc09e72ac69f5b2161f9909743a72bc7829c69fc3943b8c1484f8d02c80880224282775a24b5db8a0e4d69116554e0ef0a93a9860ed6dd061c4a9afeb189e41e7c5754e30f708dcb24a43ea3900c7ea6cd755deb0266258af11622507e9e7ad');
INSERT INTO fedb.page VALUES (4571188906062497836, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc82ce80f5bc8436e3004ff04443424c78ebf80181dbb654e782e4b31973888ec46165fa969d8bb2765c401f0a9dd2cabe43f0bab54f65b5558d0d5cdcf39313cb383b68da01f0a81e00820af24e9591c56cc8597c8441330cf5a13d44bacc430f1a2b7f7a24af0c8f24c4b7ff872072ccbe2c0786cd48f2c5cfb1f4a4923b16b29202f3464b335ed20c5b2eddb9293ff4bd1');
INSERT INTO fedb.page VALUES (4571188906062497837, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc82dc28b1282017d72cd46a43f601c6323e0730d08e0c2ab9c21e4c75748ba836143556efad6b32e925839bd0e8e8ae2e210eafc2c61b2a089b17a72982aa6a8b55c26ce24521672f4f03086cb6bc7d0ff32bbe3fa721449372a1f20da251167a7590a330f5917196e9c9eb01784c7bc80ed7687241b15a349dd019a69cf8f620d16fc4c586fb5d34bc3efb116f728dbfec05551be4c19e95610aeb64284a3b6c7a51e0c741e00f004cc4673a50d44666e1329d0c182b09a7814f1b4b6da7549d874903b8943d9ad904f70665b320ad40b68bcbaee93b980f077a38d42385a6baca7731e4c9543bda3060c6a29a3ef01abcb5880e1e5a0fe24ee1c1eaf073f831843b63b93b6ec88afdc6192b4ea2cfaa0a4');
INSERT INTO fedb.page VALUES (4571188906062497838, '\xf799b9a2043941b05c6f979bd1363537013f702017430fc82e079c73afb559971f976dc17a7c449baa5130a172cbab20e141b69fe9ed613682c39c0ca58d07ce8b4b905d190e921f46226c26b0aba03cb1334ee97b6cb2414126d705e26cc39ad89bc814df39b5fb1b65807ff041a969480c16c05f8f8c707d6ba3fded4febca84415bfc994769d6eaf07589a004994a9fe46a463131b5865859838c61f03f91af7a1e1e5408ecd6a0');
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
INSERT INTO fedb.store VALUES (true, 2, '\x50d118d11541c9d8e2c4e7e0ad004d4b4880d247022f79254daa4b28d0121cfe', 4096);
INSERT INTO fedb.unbroken VALUES (true);
INSERT INTO public.kept VALUES (2, 'a', 281474976710907, 562949953421563, 844424930132219, 1125899906843377, 1407374883553531, 1688849860264187, 1970324836974843, 2251799813685499, 2533274790396155, 2814749767106811, 3096224743817467, 3377699720528123, 3659174697238779, NULL, NULL, 4503599627370747, 4785074604081403, 'a58bb919-de60-b2af-a994-6a196a181284', '84fa73f3-6f79-f11c-69a3-e3766e1a5ec2');
INSERT INTO public.kept VALUES (3, 'b', 281474976711158, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.kept VALUES (1, 'a', 281474976711660, 562949953421312, 844424930131968, 1125899906843628, 1407374883553280, 1688849860263936, 1970324836974592, 2251799813685248, 2533274790395904, 2814749767106560, 3096224743817216, 3377699720527872, 3659174697238528, 3940649673949184, 4222124650659840, 4503599627370496, 4785074604081152, '0eea008e-eef4-c039-691a-80ebd6efe120', '663113c1-595e-5370-8fc1-ff8ff5602ff4');
SELECT pg_catalog.setval('fedb.epoch', 1512267051838057946, true);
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
