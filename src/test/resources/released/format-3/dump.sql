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
CREATE TYPE fedb.cell_1042 AS (
	fid bigint,
	clear bpchar
);
CREATE TYPE fedb.cell_1043 AS (
	fid bigint,
	clear character varying
);
CREATE TYPE fedb.cell_1082 AS (
	fid bigint,
	clear date
);
CREATE TYPE fedb.cell_1083 AS (
	fid bigint,
	clear time without time zone
);
CREATE TYPE fedb.cell_1114 AS (
	fid bigint,
	clear timestamp without time zone
);
CREATE TYPE fedb.cell_1184 AS (
	fid bigint,
	clear timestamp with time zone
);
CREATE TYPE fedb.cell_16 AS (
	fid bigint,
	clear boolean
);
CREATE TYPE fedb.cell_17 AS (
	fid bigint,
	clear bytea
);
CREATE TYPE fedb.cell_1700 AS (
	fid bigint,
	clear numeric
);
CREATE TYPE fedb.cell_20 AS (
	fid bigint,
	clear bigint
);
CREATE TYPE fedb.cell_21 AS (
	fid bigint,
	clear smallint
);
CREATE TYPE fedb.cell_23 AS (
	fid bigint,
	clear integer
);
CREATE TYPE fedb.cell_25 AS (
	fid bigint,
	clear text
);
CREATE TYPE fedb.cell_2950 AS (
	fid bigint,
	clear uuid
);
CREATE TYPE fedb.cell_700 AS (
	fid bigint,
	clear real
);
CREATE TYPE fedb.cell_701 AS (
	fid bigint,
	clear double precision
);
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
CREATE DOMAIN fedb.p21 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 21) AND ((VALUE % (251)::bigint) = 68)));
CREATE DOMAIN fedb.p22 AS bigint
	CONSTRAINT written_through_fedb CHECK ((((VALUE >> 48) = 22) AND ((VALUE % (251)::bigint) = 131)));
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
CREATE FUNCTION fedb.fail_if_any(marks boolean[], state text, message text) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    IF true OPERATOR(pg_catalog.=) ANY (marks) THEN
        RAISE USING MESSAGE = message, ERRCODE = state;
    END IF;
    RETURN true;
END
$$;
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
CREATE FUNCTION fedb.has_value(code text, name text) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET standard_conforming_strings TO 'on'
    AS $$
    SELECT code ~ (
        '(\m(select|distinct|all|perform|returning|where|having|by|and|or|not|case|when|then|else)\s+|[-+/<>=|[]\s*'
        -- From the start of a clause, past parentheses that close up to three deep.
        || '|\m(select|perform|returning|where|having|by|set)\M((?!\m(from|using|join|of)\M)[^;)]'
        || '|\(([^()]|\(([^()]|\([^()]*\))*\))*\))*[,(]\s*)"?' || name || '(?!\w|"?\s*\.)')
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
            IF planned < -26 OR planned < 3 AND partition = ANY ('{18,19}') OR planned < 4 AND partition = ANY ('{18}') THEN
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
CREATE FUNCTION fedb.is_public(cell anyelement) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RAISE feature_not_supported USING MESSAGE = 'fedb.is_public takes a CONFIDENTIAL OPTIONAL column, through FEDB';
END $$;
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
CREATE FUNCTION fedb.reaches(code text, word text, names_columns boolean, names_keys boolean, other_columns text[]) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET standard_conforming_strings TO 'on'
    AS $_$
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
$_$;
CREATE FUNCTION fedb.read_catalog() RETURNS bytea
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$SELECT sealed FROM fedb.catalog$$;
CREATE FUNCTION fedb.read_key_ring() RETURNS bytea
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$SELECT key_ring FROM fedb.catalog$$;
CREATE FUNCTION fedb.reject_split_cell() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE check_violation USING MESSAGE = pg_catalog.format(
        'an OPTIONAL column of table %I has its public values in column %I, and the two must change together',
        TG_TABLE_NAME, TG_NAME);
END $$;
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
CREATE TABLE public.kept_mixed (
    id integer NOT NULL,
    lat fedb.p21,
    label fedb.p22,
    fedb_tag_public_21 double precision,
    fedb_tag_public_22 text,
    fedb_tag_3 uuid,
    CONSTRAINT fedb_tag_3 CHECK (((label IS NULL) = (fedb_tag_3 IS NULL)))
);
INSERT INTO "Old Schema"."Kept" VALUES (1, 5066549580791808, 5629499534213120);
INSERT INTO "Old Schema"."Kept" VALUES (2, 5066549580792059, 5629499534213371);
INSERT INTO "Old Schema"."Kept" VALUES (3, NULL, 5629499534213622);
INSERT INTO fedb.catalog VALUES (true, 6, '\xdf3b69c0f06965238be50a83ff2c3f560b9c4170e4dd504131e96263d569ea06fe88782f50a4374aa2fa85b0d6f9abccb445ab20066c605bcf4482299bce3de6742e8179a3fe07181ce1becc44eaa6d0ad407afc89cb09313fcc6434823ea2fc6abb7a22eff23a6098aae09ccd5bb940447e7695b26280fae67b7767b4677a41aba6f1fd06de708869d712667db586f68689de25ce65e23c9d24da60bf3a16c8a06c653e86503bcd26bd6a590552da0ed17a245d4256b4da247ff98caf380a75add5bb8ecb2d6e358d6e971555f28197c89e056324bd2712a6da50a8bf5dbb5bcc4c2a0d9f29adde28ae8bca03f53a50a6abce4959d5244e73cbc2edeff7353fe0f6a56d777459a7fc62fe98ae282b37d9b2568961e81a88f220079acfc1e58029920a5cd28578e02dfe4b2b869a2bd4d60c1455b7c5436a8052fedcb5be937ce7ee062f53325591998e376cb73d877833613b002a523b56725f672c6d86a7b1c1d9f6380320c0891d5d28481c83f00a3f84e8755f672c560b20c23bb49abca836cde4fd47b0f70ae6b0f7d1ca1201b076bfecdd39b88f8b55552e86baeb21bed9af2974fcbcb9f8cb2805d563444424850102f99ecdaf3a2cd5d4cd6f2e72e11f5cb212cbd6aa114ad973359e263d738ad8f0bac0096bd9d5067ecdae856512291ef1ac793c0b1e89c1013cee7a32c12ad0d5212363c1e4777a3a88b7f70c7d1865ce71cec1e91362767f0b396ea45540e880dc915d90fec46cbf8031de1b141bbc36f40deb6bb707bf396c2ffb28166a95199d6f10bf379f2412243b79b4c1135969489f9b6ebd93b5ad6518d580d880b5d77b4112b79f225b58b2dc53b28db8f23e18700ace6650dc0f088f715a6d9abb5ea9e10671e20c499f227f1c7d49860af4a1d894464fee00b500b0c92c2b5ef1d4d05b98c9406ba4955419eb008b5a3a7da12d8709cbd533f64084b48c0deb2b2b94535fa100be5d23f002acaa9ec03b57a33b5e552b02c1ec6e868b263bdfd47348b7fcbb3ffafc7dc4081ed08bb5574f60c54990872d40d733b7205a396e24969af2dcc42767f8da3fcd7c0b1ff48c4dde9411deee43c2e6eff4ae3693b71635cc170020a70cf4f4e52df880b60217ca2b3f2cb12427ffcfa49f7ee26211d0028e5601e3d163715fdb57aac66f4f0fdd082dc010665c16db60f333dac401ffa40b720bf3c6822a0e9e2db4645468873d14f765352ed9a196876d7468364734a48f7654811e00a29a4a90bdd844e373d4de8f2eb1a73ad88902ed17dff6e703a8b9a6f85cf5fc93f368032bb0afabf2ad99a3aabdb5509c84cba994502218c12f2fd129f4ac529868b929c9856f139fabefbe24d16eff648046b799df2f3452c8da101523eeb5326ff27869278bb0c446cd3be5855e105902ba27f31da4e299364956b8bb45f5e80ef5c9945bd028825b4480f4b55cd78c66aab9fbbca5a76f4cffe2dc7031201ce495e20e55b467869719723295132a88416157ba56014bffcec8ecb225093d0cc7f8d74273905082ef719d584455ce798b17ef8a1d96bcf4d877e2a1a44fa69e7280e3be70c1adaecc004e63db214269d669cf44eab640a5993fb70fb367e529708639565468ef20066498899cf755352d85091d8032be535b9873b160483c287f79c1e55b52c4b836702eb372becf88a355b1f5fc7fa0a9e42a2be0ad5c0878c33533a8f936d5faf40fcbcfd680ee2675f674d8f5152e8da3d0f95517536160651a2a4245fcf1bdc36cb73c9c3d69cecc8e15b83752b020423d954b39e8dc05873ee2eb2134ba6a73e6274a0b640bf7d5b686d9dfd9ab44f6208b42b288553082df0ef01b9c9203cfbee7091f708d8870668c6b51101febcdcb076ac4dc50804aa5e9b2fbcf276a57297a4fffb10c0f224e4e9430a703280fa03ba16bdeb8429d806520db7770fc75c639dcc931f7ac71c294ccc1b0676573e123f5ddda2570163a54af27a79f0ea5e5b8e31cfbe86b9e3f319334fd3f8dea78470ce8d6160aec4a8d18e4d7cac360189f', '\x0200000001000000488047a895c292d3ebeaaf1590041fbcea6a3831f5cad9db33edb00032a643f43de26dafe9886453a5a05177eff7f547910dac7f2768129464be097d756da70325b65e5c1f403dac4900000020563d61cb10a3cfe318147101d81cd6e9ed610bf923fe375f829d9bfcc08e9452000000305c0aa87b06c3274b37377b9b1763c16f8a840828e28ce78edf7e954903ae65b97da144c33bad8c55245f3a2f83c523e8c4fac038d9e28945f28037f815004671670d046d97a634576ec33e3f6b0cc903a185a7c143c06750342efa58ddc0f3e2e7fb4c47a969b742c363c72ee97d34c0b58140e95a5118d6f738e8e07ad19967111bf02eaf68fd78b3aeae9039e124519b0dd597526b989439c4dd77951a5660ce5eb8468962346b1da959eace17fbec7f891621d74953fe567855ecb7fa6234d5f7af6bc4ec876af9a5ec36f31cb72233d02401de20b9166f6e0d39d2c70fed093ae2528a2960acc9a6fca5439b9bb0d1f5404da7ee5e12537f6d7c6671fc73cde0c6b2af4adaa58b8473c8a6f351efa53edbe46464378545a338dc12c7638037ddea348585ef14b7a662cf65af4fd27486335c645074ce2c6c0e6f838642da5f340fa5039e7cfc51824543e59c931edc11c50dd2d4ca7cf7f69bf70bc198ad89b4b28633d2317e0ebcfe244a22466707a6dc055454074163fe3ebcaf');
INSERT INTO fedb.catalog_change VALUES (0, '{}');
INSERT INTO fedb.catalog_change VALUES (1, '{}');
INSERT INTO fedb.catalog_change VALUES (2, '{}');
INSERT INTO fedb.catalog_change VALUES (3, '{18,19}');
INSERT INTO fedb.catalog_change VALUES (4, '{18}');
INSERT INTO fedb.catalog_change VALUES (5, '{}');
INSERT INTO fedb.catalog_change VALUES (6, '{}');
INSERT INTO fedb.collection VALUES (true, 1, 1, NULL, '2027-01-04 18:22:45.072815+00', true, 6, '{}');
INSERT INTO fedb.fence_time VALUES (20, '751', '2027-01-04 18:22:44.643253+00', '2027-01-04 18:22:44.581476+00', 32);
INSERT INTO fedb.log VALUES ('\xbd2941e0f22bb9d35b032806f8a7eacb01000000000000000705189eb2ef8162c6c008385bcf0969e4a569a70dec1ba2a0a07ce8ccffd701e6d065fd26c2a5ae0d982a323046045b239ed80bcd9d0949959b66ad4384d340b939df52f8bc1b0093b1d53931e777b7fdd678f14c1e713eda670532efa1927145a44f8bcb358ec830eebbdc83d1f8cbe2c3d9bf677ee8e90d490b39958b80843deb42ba3d4054b2e81dc60f1cbacd677c');
INSERT INTO fedb.manifest VALUES (true, 3112967064956348863, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9bf2ab3612279e4e824c69f5572e54addae14eac0f0dbe60e5c0affd4a25237a2d7beffc63e434777bf57573c9ca693576209c5da2fa102af75456934f14ede780d7027c7265a7834587aa6d8ae7767ae27464013667cc8f747960476f004478ac852d6237f358114922a95fca4a435dab7f62323d070b8a41d77ff05dfc07f3767b29ef4593d24168aba86e1b2ff39218aebe5894043c64cfd6227fa51d9b837158164a8cecd42e0c2e8c3bf81ab38e2415033c0b9d591a30a989044130855d90f2a22e938f7a31a28386c8809a183823cc7cc00b4fa98cf7f4381dc73c76cb6d799b99efe373ed654cad445e6c66ff4a974df8084fcea980978ceee275064c7414245cd7588cc443a0ac0ebc0d7fa7a61f64ce6af99e9de128fb3a1a167d7a41961a1363a1f65164820a9d0cc862f5995d697b8fb09af021bb8afc8b126b7f272ca93128e80dfef914aed26762f8668f6ca7cf323459c28c2e3eae770766f6e9a94d4ba8b36ede47f3fbd230bdea49a8545b61145b78993999dd561944e635ef0bfb09ecdfa83be137b5d97b3b85efd5a10d7c7c64b9a4167576b04ba5332a98ef3a3b4bf715bc0f5c66eff00267ba066cc31354031b442eb68db7bfdecb59b96217e724b6ada25bdd38d83608f993a4538bb100f9121aba87aed03586daba37801bc97ac3957ed11dd8c57707eb4405578f0899cf3c95188b3206b5bf763196e249e5c5c264df34623ec40bc1c55b7ad6cf029a2e6745f9c1e1a897472b3d6f65f3acc32f8a9da8fa6f97a79b31308da68c8922919fee2f23cf6dc85795810d7f55b8ecf6b3f114d0837f8162639ac3546285cc74b023aec6a5325e6b8dc866353e10936c3145c1ff5e53ae99046fa3f99f7df9cbf051f1f131e4af53f8de80798fa07bedcb33e0520cd8e6ce1556b12b791e973110d591338947b81bcabd417650cf1b11c7e342ca7985a450db98923f6519aca3cf49e09ee892660835002859769b098c3d2b4d81f8cbea7bb8e37b8d0779785d2cc0c5f0ba9c79d23c49ccc801f1a37f885cbe0c41d99b2628e1ff0b6064186c3071b8505465cb46b29c0c6e757bf04aff7c59f982a046c01f4420d6d9cd73f516c2fb8f4dadc2067380d512ae2e762bf6381a05843cb72637998a8165f7cd0cfa8a6c2d2c54b8178bcf24882a135c4ec08fb9347cb6380b0b22765b7e1aa00cce32ed55865d96f69baa1c6c4fb8a4aab798a750f5b756f5aeba7f522c330052a7ac9eaae144d7b640664ec7d4aad46a68ea1900a50511a5acd33c43c9fc23ebeef94ca4e2b7f075ac8df8b1832c3bbb0a78755d06ffd2961bc3abe35530a6e2b0cd737bc9226843e1a1142318b6d98074f024548ab7b4460c7a64341213e31b613e3d2d5d2e2cb97f311b64ea5d82bb0a52840cfd5129cf815acf9fc62d9a55243aedddf454e77b8ffb10ec14ac2b36af726f2b2d3f85b0550657f', '2027-01-04 18:22:45.06522+00');
INSERT INTO fedb.origin VALUES (true, '16385 16568 736', 0, '-infinity');
INSERT INTO fedb.page VALUES (3112967064956348816, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a990764bce18496f69f670a5d7291ad3d9d7d5026247ed9437f5cbb1b2e204221ba4769ed880d2ec2bb0bfe7d38b69488871aea0a7905ede53d4fc332aa5e38bc80b022f2ad839263294d8dcb7b6ece8a104b8264b59df61c77c37980b591ac1e698c4be905ea0e62546c1ee1629a6fa12ae4d06131f872fa05c0b0174face7b629f543f333456e62548084a3bb3846ccd6a0fa18cf9ba4b10e7273aaf6bf0c2b0f1926c2c974b6d897effcb267fb91cfb76416d32e86b08da61ba809a922666163c155f7970f7444b16a151d303021fcb5c3d6f0b5b6c8fdc44be9f6c592cb23fa561640bd4ebb98c65967f0cf8a3ad770cbb4d850e22ab6e5c229f3d64e1749624d53e6b25c6536fe2d1f3ffb9f77decf3');
INSERT INTO fedb.page VALUES (3112967064956348817, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a991e7f02d3bbb84c01729e04cad8525fb15ce1667e1ba1e27e1e5614dfb0ab1db66a909fb1f348eb3f073e849ac40d5f8acefdc0fb6e3b3324a189855171a6fdd291402f0f7433aeef21c058f3c9bf1e165e03bf2027aabf30331e6f6e2559b0639dfcfc302dd8eb520af1e416fdc0bb5294c1ecc26fbca842f653b8d61c7653761b952895b11dabbe851cb57d8411afc07');
INSERT INTO fedb.page VALUES (3112967064956348818, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a99248ced79379a2ac830113869e961302df27f2df3ed3197486e2fea3ebe29fa3f2d4481b76fd7ee08fafb27351a3704752d9210fa4c492e7c6d6356b74857c375ab7811c3eda4cfb036efc9723d84c798cf19e90e605c69a130b19996f8736b979ce22835e3039b70b81c8fd1b301220a8edbf0fe9f7d39d4e696b266bb740874b01fba34fd214dc14a8dfcb9d66d3c843a5cfa4a9269faf4daff8d722e4f34c3917ad4cfa3aad306134d066ea4a2def6b18528f8454de991df2612aa11cb6f92df2a01309c055c1');
INSERT INTO fedb.page VALUES (3112967064956348819, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9939426c80d3f8fb0a7ddd4cc944bb276ceb2d0844d637772233333cda0936fb31749e1c01ce19bd2ad7dd2ed3221037943810bbd4540dd6a384060c6b552ceec11f06f59a2d0b05a4cf0c94584a58c1b589f06bd2d5f4353e18d4b085658146f5a52976912316465416006adc66f5b33503bd9dc1d90a33b2c58f20ca0a6a3682a443318262c828c5284a0599535710961');
INSERT INTO fedb.page VALUES (3112967064956348822, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a996809d1fba0af8c82bdf5d798b36941c3519fe25de4712ccc72cd4612655a17ffff1702306ab2b4f46127c2993400f392acb6a3233bb04d72e74f5eeb86a23085b494f6e79fbe50729309de39ec56ffab37b7272ed8405a4bb0d93b56eece1f5d41ff248a579be9db32384d63a49bd13a90ff43ecc4faa5b3e3fa590375391a6a5a06fa542dc434ef3b08c7a8bdf90d7ff11ebcc9d7e1bd70d1cf2215b2c7fd43fb355b4e0b8');
INSERT INTO fedb.page VALUES (3112967064956348823, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a997404863ba243aa99b0a4ebc7d036fe22e893297c8bfa5861f21446a50c3ac5fc210994841bba1e02679ffb80e19080a070b2834802173ac4a245ad07971fbb8c461e273ea511fc718fec5bf3882b3486bd4039dff1e183af7c5ff251b7f30bb1b43ca902b8126dca3e4ad961bd684fbd19f0c9edba480f91dcac964a9abf47854c7594c7225f956fe091b400fe1f62218');
INSERT INTO fedb.page VALUES (3112967064956348824, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9988f371a3201a0bd6af3e25a8bdccf8b4eaff49ac0dfb4fb5c1dae845bd07b892d43d4c067e6153a782b4b11a9ef118d9cdd729e7f0a3acdfed91e6caaeaca7c66c1b959f8828bf24ef71965c43430ac946dcfe8c9e05733b818e3220c11e8ee92c783e342d00f0628b122190bb3b5e84b7abf95b65e7d0f84371409e11a998c82ac8146995644e21600ce5d64c23d2175382d4a238ff08567b720b3c88339a76c24');
INSERT INTO fedb.page VALUES (3112967064956348825, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a999b73cab1291ac8e512e8ae49302af483283723253fcc48f88e943739fecd47ecb5ef3072907b3e374ef489ecd976ad9ff20b4a9329dc3aa1bac5548804c358f713316359c1c29210dc24d88f3aefcd2fc029d64e3d38c3ab799af9ee8500fa55de9962f3f6b505d57a17b748487a4514d3e64b09ba03810e7de7a3114bffa94791992a43253d75d5a0aa847e5f55632bf');
INSERT INTO fedb.page VALUES (3112967064956348826, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a99a939df4eef844fa12fb7755d206eab9af73c349dfebb7e2c7eba85c156f86bd3e8344032318942a423fb554536722d6310a6f9c008f20db31be20b5045358a1e5322bf6e0b6be723f9693024f84d6e190f79ab083b932ee424e3fde6530647403bc1bfd6df3ef45457b145bb141438c7714cdfd537f70b94e4b41b0072bcc926eec6efbbddd305f95a74c77cb73790f057f3a2f69106a40d7dfe601330b27d1d65af09e269341c17f3f78a90329');
INSERT INTO fedb.page VALUES (3112967064956348827, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a99b50f1e0b8b1932944790679f01cad4417f1096fbbb6f4ef8ce274232ac3306f56bb954388116ceee5225317f4702ce459bd0a699b49ae7fd53b4d61fc4c793c428a3043362a05d8d25e969aa40dcb780c95dafe3e80bf1bb3bda64aef186a840769f22ff8d805613b92c416944c47f211162fda62e0d18cb7e8415b049828a5f19db82ca2192947116fd60e955d2d95d7');
INSERT INTO fedb.page VALUES (3112967064956348828, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a99cd3f9a26e1c8f212d078408f24723d0594657a82ba565a38a3e54a9408c1da7dd08259e6b8362caf9059e90b8b584596f3f2c94cd3acf942e69d14728126f8ecd8232b1a3219f868870463bd36a3d29fc6174805ee323a30bc22cd40c538bb197f4c2b7ffb29c64ac436a426a53279bc5ae6ecf074ba36397cfe49a6d8f3edb3d3934c8b5e3f6c3616f20eafd05933289ee09713d9910a006f128c7adc85dcce64fdc20f1d52f728efb243f8517');
INSERT INTO fedb.page VALUES (3112967064956348829, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a99d2fadeae6081163e11cfa42b8dc8b8c4283c2de4189636a838646d4992817b81b12cde128dce1eef2595451cf5e97834ba9c34c44d8c0fccec661a86b21c838217658bc9b665731f10284f25993598846c9a1ebb3654da69b09d2c13863d1b275d18fa65234d7581375781c81f62b6cc9de2c77c1079fd829c18f0f72d9209db16ff1a30df72ab054da76d9f2ed5c1851');
INSERT INTO fedb.page VALUES (3112967064956348830, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a99e77e916aa884135a6d96aa879320bceded17d994687155da33c5892929a156697a8659bbaa47e7db89a66faa685c76c453bdf21efeac6ff2e868cc102bf7c8cc3fa5410c072c0c23bad18b61a135fa3b7b4ec2f2fa7d29660048b80ffa20d391d97492d760528a8065cc84735cb1e30c2ebe86bb53fdb2926771e8cca62d62f7d5c7dd5d60d41160016c2ac3a5d5dc607b41f2fb42c6718f9ecbd8f9d52442f7b3bca05b710');
INSERT INTO fedb.page VALUES (3112967064956348831, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a99f7ecd90b9fb51ce73d9a9ded7927882a80fc5f9be67fdb698d9cf11dc75d02f5346dd20f3ccf40442d96b620d1e6e2ba88dc781159b729a27fcda01802f5109aa7c8fe99f752ff13d5460bfe86a61df8e97518876de3f1d457aa77e51676a813f847cc8dbce94d3bab6e9cd0926e9524bb821d9a78475db15350cb6c9ad6e54ba68a9a674af0821c5fd3e109b0896e7c7');
INSERT INTO fedb.page VALUES (3112967064956348832, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9a08d9fb5ee74cbbdcebba10cf1f393ae2712eb280ad56760b105890427ba2cba943b4e0e9cde651f9e5cc052d53c6fdfd9ba30ad42116a6cc27d7585697ad6a719f5c49cd24cd549d4190b854ebdd0837711606f34aae0cd24f42adc2fc0593592844e2ab0b9301e07cd12a005a25a012a76826ff7e6335470ec77e00fffe23fa12598694661c11318401280d30974487ff8e90b045bf267940ec4c060a0da70');
INSERT INTO fedb.page VALUES (3112967064956348833, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9a158e3cb5b441f47ed2a049f195aa16cedc48ef4c25deb32b1c577c49406d962fd5b0b487152ec8c4ad25a5ed074a76ee54a2025f88e55dcea171c7e4693b8da7bbb1f4690f9ca50bafa20c06e8a396995ef6f51a96df85445bd5b9b1c60b103a0138b96480b59d9d56ba3df3ff5cf564d4c7dd8a4a6df518d6f1a98384048b8b5e49941a734b31b47774aada48a49f664');
INSERT INTO fedb.page VALUES (3112967064956348834, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9a2b628d09fc66d57f37a37fba656773d6011fb9e13969f3588c140c2c267d93c184bf6abb4461ff10995107c2deb3b7fb79639190d2d56dea371317f330a9948301ae652681cabf8369587e24166266ae04f99efe47a6448fb1ee960d2a9e5d7d5e54b71e4efddc98d02d64a53f8cd56f597cff452c2646a2e5bcd9448c2c593c43069d8f321f61b4fc9cf882ae6b398a728cf5718db69ca91b8ea03f6935f4d41f50cd054d5');
INSERT INTO fedb.page VALUES (3112967064956348835, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9a35977391810c2d89933ed9dd24641123f43974f921fc12b3bfbfdd8957e78fc31437a5d191f140781222354a54e858e873a37eaae00066e3bb55bcd76de318262ada597135ba61b995a976844226a244c63a25742d4832fb178549032dc3aab8d93da74535d2d2a1941c5dfba4506635e2c901e184113c7100a28329d39072c50bd54bf77c82b90567dfb0a98e99708cf');
INSERT INTO fedb.page VALUES (3112967064956348836, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9a4276dc7317ba8979994337f016939a7a7f60e99f8b00337eec77ae0276714162da30cca1bb0ff0a979e317c8c88bf84371d6627e0aaae7fb036a9b58f6938e41bbb8f5d3650ad3437ec6822bf61abb59c5f9350a30fbab117748706eb060f856a168ad1bfe1d371690097972a3892b6133d423f0987ff1a5b3f8766692a72f3e15d54994f32314c36e828fb6e9734aaf8889f46b024fac0ad0680e425272f6195f9b118e5cb3f0ef445e4434067');
INSERT INTO fedb.page VALUES (3112967064956348837, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9a53776774df5f8d5f683f803fce922b0b57335ca74fe547bf429839d1bd7811b68ea5b3446dcbd58b9cfeab7969001becd310a6b5499deaf72bc290641aa9ad73c66ea84bd483e9e7469e7c1b6d335c177ca167eeb9fddf4992d5eb899eac3dadd015e346d03c400eddcf2ae1efe113e1597e7beee5861f46de82ab2a5202d5442a1d711de71b72c876dba0dbc68ce1265');
INSERT INTO fedb.page VALUES (3112967064956348838, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9a6de7d4f50dd89f4dc02edc85832defaccb50915bfa3ed335aa0065a0dc7c98e0906df5e8b2ff98bfbdde43b9c52784ada58dfdb5d3a0936c3b192c8b3f1fdcc2b15c55610d8cbb61141badc8a2393543d1b9b4c3ae4c119c50b3d10c1774674ff049b8ba4182b6c904bd64fe98174aa1bd508e4182e136293fb444f4853cf0441876d083cc81ba5edfa27b70cfecf9f4e021dc2def58ccf01ded2d7ab5bc2437b0ef5dc6d2e1815d55823c725ea');
INSERT INTO fedb.page VALUES (3112967064956348839, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9a748c100c6f46381334c0c6090f4f199f0ea937e9eef106b053c96adf60405ca4c86271d25bad150b5b51aac594bff2e72603e9003904c10ccfe02fd1e54a3cb7ce7356b65fcd053b522d4c22c4cb5d61b48073900b9b5d139a40c66b5a70ba9ea06bcd8b136825ff1ccefed267f9416a67f094814d9caf6fd32a9a11b393cab19d5687c2040c8ef7a81dd1b2d3007eb28');
INSERT INTO fedb.page VALUES (3112967064956348840, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9a82a5d4a025319a2488b9653d0ce5ad05460a23e264c2994368cb51029bb5261a1e420f042e5e86d138faedb8186e57ac188e4c31ac0d9c822792b576bb953d1b30b6c1dac1895b0941d2d482e6317e31b67e8ed10e78b3d2840d9369ee3ee1a4745856741daaf8f483f70aaedecf596a54ff3d3b4579a63869374a3f5d6f8bd4dc0a1c41824717ffd2f2487ff1f90804ed215062de50831974fa74ea4b5476fe2b5009a8b9c');
INSERT INTO fedb.page VALUES (3112967064956348841, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9a9c7f5c7321d657143c855b84db7e07b4a3e56fa9396855d87848368709e5ff7043585da7b5ee0c87f4086a5a08a1e0df3330455597fd488e5713215dd538c4489ce162024d991c1351a69e126c49d82b7673be9191302bb33415e61eb491396d58d8261a8ce001afb793a8d8f5da4b168c83fc53c01cb4a70522ff2d15d8b6c78ef55c451cb56533f54e725f23ccec888');
INSERT INTO fedb.page VALUES (3112967064956348842, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9aaf604a285b448d85d86fd82156ded9d0310eef77998c73c71b0c03e554e3a3c7f8d6c87c8b40ae347de477b0d8a4a329b084973bae47122052a952e24e486244c53c7833e818811503ef4c096da276ab7aeec16f77cfcc8f960871d7c574013ed9acfa82a82c7fcbc6a19236b95256ec8ee220393cbb328164923abf9d8da57efa3014ffdefc13082364fe6e2af4a4b414796b85fc588c0fb44038421f47a4858541b9bf41c86127ae78a3d9964');
INSERT INTO fedb.page VALUES (3112967064956348843, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9aba1b81d34959862f351c89d9445a04ade19e72f8c45a97aed91eea923d4290e170e86f91a55bf0e4ac5061a69b2e7cf349fa89c5bd90b7da010adf55011b333dedaaaa39fe2504fe15c9dc32a3850faf042501afc803d87124653e37ebcdb3051b6765dfd0bf9c4102b12f6e399ea503cb450b2c358b9d6adf3c1da345fc5674de7693a4ede72808151fd5ea7b9afeb8f');
INSERT INTO fedb.page VALUES (3112967064956348844, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9ac59d5a6579b1070e12e7d0b1db6979a7d4e30152dc32af89d1dfaca507276298ac4176e42b96a20d85f30faf3fe0b9e951e93ba89adfa24ceb564328cef304697b11fc31d9c223501cfc8db5e806985189373f7ccf4e25c8afa4c2871f697874c8c23d7fe6a7182a18b3ce7aed8e813f00f9cff52400d8cfc290eb6c76f599cf3db34889e4c0beb6070d648570dd58eab824b8a74bc3fe87c9dcb0b2e0c0d5b0b0f62249ecba0d58fc928e4f79582a6e15538c39b4f951d25712959f1722920da660f0a9262faf3daaba26cb3bba0afdefb6e8b59a0d3c72e2013f613393e489704f875e80224bb6f6e402cd5ff74c143285521904b4132281aec0ede4e0c5c9525b23148360d7d15acc4544660ad1554');
INSERT INTO fedb.page VALUES (3112967064956348845, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9ad8cacc9ec4b260671e3906144a385e424118143d2d0053133288a94bba0a8156cc8e1caaeb595463a182e146e946a11def78555a87ddfe6ebd41df6eec55bc475751b2c9c1d1990758c0fb23930913638e41ce2cceba78fbc61dc224a5a68864c6c3f0c25ffba07362e34d166265d21405124f4cdf8f755575af2729816fe14d6b1ba5f5779202c3a6778b0db11051bea');
INSERT INTO fedb.page VALUES (3112967064956348846, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9aebb67f4804725639ace9625423aa50e85ea12db57df53814ffae1a20a7efb2a8c6af0beaec6f1ee0009b6b469d9972e067456c811bad202222af69d8170d8fd1df1c64a1d0637b4c5ea4b767512cb4d81bce12e1dc2e69187e3954b148dd1a40b69f87829e9e2bcae38aceb679119f7c11234593263d7cb2ef90557c07b945d1d67ec4b666b435b0b7536868767d1cdc2f12f7b5f7dcf79221b0be9abed0712df45ab5e6838f842b20e4a8b7a755e11564dcf2e1539090ec1f929d71e30db26294235320734868d19d3d1578f2d8ac5c0ac98d944efdc49f085479ec1cc8554ecf3139cec1f30cb122b5799d54fdc0c729816d6be50dbfee09f49f06d2359ab5df10792ab298b2b24028e45a1cbe3f94286a1a1eced7eaf75e564c48a1ad536617c1d241aeb9bdc6b36809228c07eda6aa341bb613caff32657ff63fcfab5f7716f9abbdd437e83f76a606f8c37ea1262576612dcd214fbee28d5d9f1cc3fddf81168c45245a55a9b7e4ebbdad06bf1c0e5a8cb097810f05f904fffcc621780fa5d0e56ec56cc19f8d4b8e8141a0c8641c4031a7b1bd7b0a3be522c1ea3b80c091db57fac5d552cc744db5db4bb85213bf305af862c48f7e0a4a4112ac7e441af25929e6bc1a69db963369ebdd9e734f42ad7036b12c7de0c86ed854d4330308d7121dd14ea913c2cb5c36d484970682b6b30366ea19dbe6c69e54da268ae6e4a0d85a2e5be43827c77d1f0e70501e3ead34ebaec9897b83edc774c9f48aec7fb1cfd27a92814d296a5bb80b6fab7102b87040ece9d5540a1db3eede154b606355d0a65765b7de9673b8650b728c80842207cef7ad5a23ae55111cedd8f20c93cd5519305496c85a29ae7e826083dbc31d7151ffa9b75da61dc80a68809fab7a59ccc62e13f577bbac97d3147cb1202e19cc163f1b39cfe0227deadb0ed7674861fe407cc140f64a13957e5ae7173cbc0046ed553a26f71e8786a39f3e06d1ccda3928c06343b8d071a1e7b2e51642f7830a3f5e60e66256b2b300bd673bc7a3c508b8ad60fc3ff673b0c5fa3604ac6634f1d41f49079585754983dbd8848871574f0569a49496e078b08a554d8e1ed2ae2ec096aff1abd2f3ec6c8755a9ff38f4ad12a8917f920636189fc746745f06e2bd101a0618b07c007d3fb41535a2e2edc735d811672754066a68a22e6162831085698b1116cf431a3131afd2bf7f063ceec7b71126523dd6805428afea103b8f6ee4280a882fcefeda20947b332c8c7f8f6f3f3294bc89f867c95b22e9aae336648da9c6e0d3976b788ad7aa769cb62d4bf059fdc602f5b3f6dfdc7f7c4071a24d283805173ba263a6dfb1a56e1cdbb2fbafa20890cc85a41ae903e27171b65a4b9cfe71676888e072ec6ed46f20271d71697fd74e14fc5e72ef9fa66628ba055efa6f7f9e7944834dfffe82fdcb6487485d9d9e7e25237acf4051b9da5a53835efde18e175fc71bf47541e616e7293d6b6009f55cceb1b3dff14326df432d10420017ff262c3c29e4751f5a83053e0b004631955bd3582d9b72bf57273f7e51cf79f78bcd48db268a2f735917b536d08dba0e02d9757926f9223d2f6f578c822befd60bee42ae34f9f42965d1ff39986e48bb4db0db742f03889154f88933599bf635a4599fcde6f43447efc73b6daff05586d7173be1cb288270f9ecb9ca83b9cb2b47c15e56418dddf0c487336f25a65ef5bfd353fb52fed2438ce4ced15f53ce0307f907c4b3c82077e6034ce1853f381eadaf7e4e5532808d1018d3cb2a76ada84e17b7d603b91a2a4e790df9b7d6614cdf482e79e19a3966aa6d6dda509e6ea3e600a96481a080e67155437ef9a9258ed4d23a232e92bb6859322fd47da8f181f608d975b13632e6e60245f5c9fbd9e34ac30247f8efedf47851ce64d14a23745623a915697f604afc2c486e32f16cf5db1ac62a5c21433ff5bb8e653a4d9543afa2a9884aede8fc5fc0372bd7b517bb048b90965178d53f41c217077478f05a8cbdf92d02062d107dfe1fb093f0b64a978ee32e7069bd1d8282ec8a718c941f9670184d11896a9f365dd7971368fbf4be761aa14a05befa66dfc0db3e84ddbfe50c023878ec7ea25846da1f319ca6a24943ad8083aa97002ffbf59d3385bfc9159dff3211ff1606c1711bebb4da38e4210e746934abd8af2bb0ab3da39ec587a141e3efdeedcfc8796222ea315bac7058c1ef9bde8ad58dec7086f2039b811727a90a5de79eccdba33cd02f3cbf9b3de9b7ec4c186db74c37245847be3ccbd14474d02eb4e20265ddc40facec79ae94e59170d94cf444a3274eb554cdc1bd916dadc4120fac05ffde2bc7a980f506ce386990fce3b74ecebf8a3591a6167335c07a6e7a5a21138acdade45db24fdf235deac47d6c0924ac08062afde83ba9a76c6fd713161621ee50494806e509f323c72d3f61465760075aa9580553a8d4a40e16b25600b8b87d0043cf9658cbf445156a3095933b9618e54a30caf6ba8503f664e6815632d01c4778a498dc728a99abc7b8b56b54b05c4beed3a7a0d37b8b9bf7e0d3d641932ae5a0dddc61002a0abf0fe053cc2ba58d779bae05dc618ec3dc813d247381df62286950e5ed024a55860e341772ad0527e196b3d4d919750fa46ba267ff237640d01e6cfccc1a197e3905c0198cc6593305a47ed499da82bd35b9fefe185dc4cce8786755669d9d529fb009172e827c4a3389937e25d64fd98955eb82c75c9103646eec7182bedb96397f18dc33f88e1f8fa0164c3355f0b4df82e8517a4c96573c198cd3beeb2eec7e49931dd8e3a0493652e3ef218e4b0474c809be99c63ddb66e639f49fa6107db92714972777682fa192b5fba4c1fc98b02e260d3a47bf29740d478a48f7d833c7d04058e51d4d4bb4d28d607');
INSERT INTO fedb.page VALUES (3112967064956348847, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9af9f2ac900d7a8845fcc900c14b91d307e83d1edb50c083e6020291cf75d95279fb060e86bd5ebf2d4edbb91b7780c32396f9dedd403ebd94c6ee1cf6c547ae09d64744343f8c2e4f99879696703c83d0f38dfbd580137fce1cb78970b3701c6442cbaa263658627bca23b1f472ab1ae2a72a25feb575c166a08afabdbc8061e50364895af385d06c9246683928c328756');
INSERT INTO fedb.page VALUES (3112967064956348848, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9b047273b85d2731c977fc30aa165465a2a2a9f3c3e807adc83aae55b60b05e6704d17bda1fcd8f493197e6543679dd8f0bdfbc938bc6b9d6f6f501422d8c701d95470018bcba57e02ab67382f887a9dbacbfbebff7997d6877e6225c7cdfab88e9a7a73b5f1302fc35c5adc6ce782ed4c3d07fc1afa5a5ddbfd17e0d1c0eb74c551ffb2baf402afdcbdd360f1572de5164141d1ab129147dd5d5bc5fe69312aad7e927af14345199de7330722007a16122588a65d9e0d492cdd5150b9b2317d7538d6cd3a406e71412793e1c72a3bce9fd0148c5ce1989b44344728578e35a7b04a3d810908e8640c6fb3095042fb1f470593cca4cde8594a0c3f99b9a76e4c3f1baf294410edad283fdb1c69397e5702e');
INSERT INTO fedb.page VALUES (3112967064956348849, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9b1d950039d35864a6aa038a3676d320a5e938fc31560379fc5a3ff57339e6fbb08e6cfe5abd27f94265e8260c904eefe3fb493d2280ed86d1c609c058096d96bbd164ca658c42d0e73b1666ef053627064f862b086de2c3007cd6cb6162393817353ae7dfca57d04adda3aba9f08a6f5ad8c04e8f98a54f64c646e11f11a287beb844e705e6c59d9a637e2cd83b89eb301');
INSERT INTO fedb.page VALUES (3112967064956348852, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9b4933697a1bac525939b00afecf278ce30176c53d8ba7f29f6558b068961f24d5cf3c6995361b1384f261041e730962284a8263a0d26bd8c1ad72ea2c999920b3054e4b9a877b1202908bb8e4db1bfafae70475ae3a10342c30dc505e787cd320265f35c3eb4c827b968fa033d7e98aaae8fdbd375fc5ec97eaa873e9c6d40847cc30e6737bcb9154e8dcae254f1e576db4c115ce547c783001cfc3073a0c0611c6df8e6d3f37d85563c9e46c6702bda26746e5a070b2d79c134f9ed2bf6d023aead987ee4ea2341b9739bf17d5455c3b24ab6df02c79cec984a88c70992764947b252edcea7baa326d13dfd3368d796b09065cbce5d7ffb1f87ccaafc646fd0daa8b949fa41bf611f019f030e88e28380');
INSERT INTO fedb.page VALUES (3112967064956348853, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9b56b32ca3abf0c67ab7ce769543b60395be0887a84783c0d8f0d71016b8ebf85dfffc9bd17707f2851442ccff9c729aa6318c30db5745f5f62be09f0dabcce5125c5bdaa3bbb9c717da992252e3da5c78f3c71092b0c410ff8ead5335141c83c87ba91322ed7869c4914e6a4feacbec8b8918952f06acadf6199d7837b1c1ab0d0667eaeb020c56dea479bca5152495984');
INSERT INTO fedb.page VALUES (3112967064956348854, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9b620a01938555fc32a38f52657991e00c7a4f1dd15fdf819398d5c9691ea220161030042969c7e608f1e6d87ff46d3d292f91f230992779dbada2c048e93cc3a20c37fbd97e0ae7b59c2b12301231b4ba6ca300633ae4543485b130b217da20fbb0fc83355ed318d2bfba2c3e8ef7a640e3f0d4ecd90393e64c0886ea1a5db4f6107133ca0ba3ad31cf2c3a1f21bb7505fcf71c2f26bb00fcd9d834d2dd195371455932ff6dd');
INSERT INTO fedb.page VALUES (3112967064956348855, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9b79fcc9d91d31b625c93ad091e2d86098cd24dc4725ec04e99d3dd43a9e5fbb6bd5cf94ec6a0cbafa35176e4d36182f6ef2a817ac22e4b84320b8d903e37d7ad3af6e94b0d93a4ad7328d4025cf21c7dd22698b794c941fc916c7408179c850afa4bd1d43680d4c2136ed0c9788793ed2405a24260d67567ce49558e215701c72a44afa9d5fa32b12d5e2aa5db284c8013');
INSERT INTO fedb.page VALUES (3112967064956348856, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9b866f062a9db8182f16b85e9fdbe908786f60a95b95b655eb31a4186237b093025d551bb1b23b2096c5909862741fc910c1a6530800e1fe1ab558c38b0457e824c2dc3c9ee8e6cdc5a441c7ba8ae233ddb18d67f23ada0350036136e459e20cb4130105883d2237aff90f3fd54dc8116db7e4de3e3e88f83ee1dc61aefff793de820c989272b2cbd91e9a349b3f6f9d586c051c9b7db3577a46f84161f729fb38efcf591031edca0ff2fe54357c6ca70f7623a1654c834821046a546240b09b05e1979a7b15f0b90c716623a1d3cceb09a11354138382875ded1d68fd0ae2f17c2dd552891fe979aa669cc14b24f036944832166baef1f1e577aabb722f08d72600cdd72af37c3c239d22ec1d5a10596ed');
INSERT INTO fedb.page VALUES (3112967064956348857, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9b90fce45853fe5e8e673e1b39afc237eaff5bcf0c1407d9d855c7c0c0ebe3ba301c102339ddfe2a5e6125094ec16c96819fe307fdf0f77c8e5c2cb065af5edd2ddc18ad5de2855c1ef40364ba8f31e06f69205dc7716458c06dad8345c69278f78bc37fe68489bff173b059db6898d8885b06bba8db2dccad62e11e8ebd237c4ac63b99696996a1c493c762c691d03c39c');
INSERT INTO fedb.page VALUES (3112967064956348859, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9bb8eb2e162f2b8e1cc4b2106ed716e06d1a689b80f90016086bfcb6335ee17275fb58ca901cc06432cd7a88eb45d89f0343563a44849d69f2eeca83b0245a6923f8f4a2bd964f69bae8e634649cc4b8b66aca57061b0b7598290221106a398fd5b2b39b1dedb5ce5c54a341dae76a8a015cfa8284899247d84f76e05c2c98a18ec560420e5f8c8178117a2f86fc2329d5e599510d12c8c3119d2957ca0a794a340a0f2d643b74b15d1e2bc71af797c1253a06ff9fa9ba60c1345c7a3635ec465a0020c59fbbd3334fd1a54c46df29791d86ac1ca331e5972ecd2dcc6327fe92d337ff94c5e561c1ccdc2835e9f9b27923b6cfcabaed58a04fd12f75dcc9e74572b5fc5d168ebf0d49a417d57e8d016e7a8');
INSERT INTO fedb.page VALUES (3112967064956348860, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9bccad6527805cc907d4e7f800af582a80959ba36a16fdd88bf436e553b92b74aaa6fdbde8abb0d21651bed4a2b8529bcd73a82c1ed2d0bf583a0ba775c261d8982720e28f9a0cd9737c832559890c4e9b7e8562fdbc31af073a50a1c69881491b61dcf61fa6c5e6d5e082758a8ae2ffd9f132aa8b1ffd626702f525f5f8c81acf5a45e3a13af67d9c938b2b50d83b478fa');
INSERT INTO fedb.page VALUES (3112967064956348861, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9bd86c8c70c8e1c2712905f24b5ae6772105de3423f75a93e61fb97d719dee98cd9a54d5c35aef637ade65b10a2cdac9e40bdb0b951f868dce4ae5f9f11577b621562d5e52d84977556d9571408ec9b19cf73049b6cd3da23024fb235faff2a99dba6ccd56915b01b17feef0c1fe99b6b7334a02d8b2600431e8ba57c0aeb0ff4a2122ebe93f2c6a250bd8bb3faf61d077369a6043d335b5bf8d3428ab0407ace66302f9212ea2cb09a87f2f37ba6826e3196');
INSERT INTO fedb.page VALUES (3112967064956348862, '\x864e90db5bf6c18e5bd4ebd9ac1bb25b012b337b0d6836a9be85daa74740c35a082404a35b3440c4744ece29bcc82a92751eabc478577edcade0d2f360dbb44570beac2369544b14776e2d362714642952abe96d0784be70bcc6ff729be351e95723aecd37855c33c6227edad4fe6d478c2e11a636af3dcf6fd75e478aefc657dda9cbbb8ca3977c5cfe2a34ed23a7bae534bc3b608ad568c203c54cfc95e3fd0e293708f1e6b75775');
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
INSERT INTO fedb.partition_type VALUES ('p21', 701, -1, '{}');
INSERT INTO fedb.partition_type VALUES ('p22', 25, -1, '{}');
INSERT INTO fedb.resealing VALUES (true, 1, 1, NULL, 0, NULL);
INSERT INTO fedb.store VALUES (true, 3, '\x90c3d2f2da75de935d0373570a19a57b5a97b4fe303f2fcb20b722493c8f72ac', 4096);
INSERT INTO fedb.unbroken VALUES (true);
INSERT INTO public.kept VALUES (2, 'a', 281474976710907, 562949953421563, 844424930132219, 1125899906843377, 1407374883553531, 1688849860264187, 1970324836974843, 2251799813685499, 2533274790396155, 2814749767106811, 3096224743817467, 3377699720528123, 3659174697238779, NULL, NULL, 4503599627370747, 4785074604081403, '890d649b-fda4-0c41-46a2-a95fbeb27601', 'e9093a80-c1e2-f219-2689-f2aec110cbfa');
INSERT INTO public.kept VALUES (3, 'b', 281474976711158, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.kept VALUES (1, 'a', 281474976711660, 562949953421312, 844424930131968, 1125899906843628, 1407374883553280, 1688849860263936, 1970324836974592, 2251799813685248, 2533274790395904, 2814749767106560, 3096224743817216, 3377699720527872, 3659174697238528, 3940649673949184, 4222124650659840, 4503599627370496, 4785074604081152, '4abc3b18-5989-c99c-6bb8-80501f36c7c6', '513030f4-f0b4-aa34-a45f-2e6861827206');
INSERT INTO public.kept_mixed VALUES (1, 5910974510923776, 6192449487634432, NULL, NULL, '31aca36a-11a4-4fa6-23f4-0fb9ee18aaf0');
INSERT INTO public.kept_mixed VALUES (2, 6186951929495552, 6468426906206208, 3.5, 'far', '322fd4a9-8965-93f5-e2bc-4a30ce2d407c');
INSERT INTO public.kept_mixed VALUES (3, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.kept_mixed VALUES (4, 6186951929495552, 6192449487634683, 0.5, NULL, 'd76d013e-c9b5-d287-512d-110e5c2ed053');
SELECT pg_catalog.setval('fedb.epoch', 4841142128354080043, true);
SELECT pg_catalog.setval('fedb.key_id', 3, true);
SELECT pg_catalog.setval('fedb.partition_id', 22, true);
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
ALTER TABLE ONLY public.kept_mixed
    ADD CONSTRAINT kept_mixed_label_key UNIQUE (fedb_tag_3);
ALTER TABLE ONLY public.kept_mixed
    ADD CONSTRAINT kept_mixed_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.kept
    ADD CONSTRAINT kept_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.kept
    ADD CONSTRAINT kept_team_badge_key UNIQUE (fedb_tag_2);
CREATE INDEX fedb_tag_fence_20 ON "Old Schema"."Kept" USING btree ((0)) WHERE fedb.fence(20);
CREATE INDEX kept_by_pay ON public.kept USING btree (pay);
CREATE CONSTRAINT TRIGGER stamp AFTER INSERT ON fedb.fence_time DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.raised IS NULL)) EXECUTE FUNCTION fedb.stamp_fence();
CREATE TRIGGER fedb_tag_2 AFTER UPDATE ON public.kept FOR EACH ROW WHEN (((new.fedb_tag_2 = old.fedb_tag_2) AND (new.team IS DISTINCT FROM old.team))) EXECUTE FUNCTION fedb.reject_stale_tag();
CREATE TRIGGER fedb_tag_public_21 AFTER UPDATE OF lat, fedb_tag_public_21 ON public.kept_mixed FOR EACH ROW WHEN (((((new.lat)::bigint = '6186951929495552'::bigint) IS TRUE) = (new.fedb_tag_public_21 IS NULL))) EXECUTE FUNCTION fedb.reject_split_cell();
CREATE TRIGGER fedb_tag_public_22 AFTER UPDATE OF label, fedb_tag_public_22 ON public.kept_mixed FOR EACH ROW WHEN (((((new.label)::bigint = '6468426906206208'::bigint) IS TRUE) = (new.fedb_tag_public_22 IS NULL))) EXECUTE FUNCTION fedb.reject_split_cell();
GRANT USAGE ON SCHEMA fedb TO PUBLIC;
REVOKE USAGE ON SCHEMA public FROM PUBLIC;
GRANT ALL ON SCHEMA public TO PUBLIC;
GRANT USAGE ON SEQUENCE fedb.key_id TO PUBLIC;
GRANT SELECT ON TABLE fedb.logical_attrdef TO PUBLIC;
GRANT SELECT ON TABLE fedb.logical_attribute TO PUBLIC;
GRANT SELECT ON TABLE fedb.logical_index TO PUBLIC;
GRANT SELECT ON TABLE fedb.logical_constraint TO PUBLIC;
