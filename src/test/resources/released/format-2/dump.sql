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
INSERT INTO fedb.catalog VALUES (true, 5, '\xb9ee4094c56245dc5f8a0697f7de67c999019b08f50cf524662ec69954412283af173a81835b09ea16380cf7e4885fc6a0c1ad490d6a40fbcf915b3f725c510cbb543e8fb7b7c2b53ffa26c7331782470f507b8ada0cebb04dd9f5ab1df5e67cbea311724b345116ae1b0f608528fff63024715be2dd23b443e7e81d2c8dbb8a8e4e485c106299d29e478fb037c11b18e65120868d9d58e8315cf6cd3b326f81d94813543cb7b8d37d8a5fac98e39eb21030aa897236f45f1d4ea587d58274b93a114991f359f5ef7a82fa92232d98cc34c71cddc11546b3e11487e2baaa938c8ee8ebf605d5adbe096bbe5c22185380ad2146cd16f5eb4aee8f882d23a9ac7708ddcc92a4031e31e1b8046f49110567a9fe899f8361cc6cfa5eaf25fe023a1edc5990ab52d091043ab3f468808b8d3b4f4d00d8157c0a40d48f343c87d3ac8b3041fce80cffc5e98ee882065d9a2f68f33413dd2e8ec30b311f5b8612543912a12109bedd638ba9d9a75952deb4c50b58b8a54b80f85cca981fc2c541f76a7449259485995bd39a852df1933dda01150a452f9988c10df5a56d44b00274cb098e471a7fe6f624c378fc6e2d13b8ce6afaacbee2c7fd0fb84517d690b2e707c65b7b41a99afc4656055dd216379fb939cba26352d8dc81806c3f13f42787983581a7e932a6f0d416df686225a93767f62841956f702830e2264373b00e7f607ce97d67dde7c29d7be9ee1ee508c2a9cb8e9f44a19ae94274a01b492c1a9a196d16c1b4bcc8c8db34fbd7a4648b41a296670eca27461df5c9727680289f4680359c43ca178230b9135ccc48f7bbe760e468a6dbe833187d9c7ea752480df06afe7f423723acfd49228deaf2967289c17609a1db9f63d43ddac9080ed3dc066bead4068d9cddc25a0c718f11870eb05915162e6d662ca4319446058175db89cf1196a6940058be46b86aeaa82bf26d59dbe36f4e13749c04a47ca568638fe7990a110c5976d74975b5d16038830144ec5b7d33faa62e2e4836dba5eb1b336eb92fd603e933128484cd1fad629d69d20b414551552f754fabead6d6a2198d316c2b4aeb54b3a5d5adee9e80b1cb60ef20e022f6140fd966d10a493ca810f50b5057a00159fed69a5800fbf0cbb803c6db0ae48f219df2205fb76ffc0fb3c99251ebebaa82120aecd4853a3b65b6b8dc582ee8338b288464bbe7c4b91f6b67d8171de6d4a363aa53bea4fcdfaa0a9c0e44ead353a38f9ac6dc9e5d59ecc217d317099987ea6dbb2d8990e71f22ba4745c39101b1952bde547f36e23ac0c772378b7005c4c83abdcf7f2a4d487c1c5fccf2a4c3f8c5ce668a3e793177bbc095a2b3499091a885c54066a8afa5e1671b5ef6c1b8c9edd3c28893122c98246ec5495e6259c01f5946a46a5c691c3829c5a7a3b59fc62935506e293107ea51971225e515973e3cead7ac83cfdd03f1e5777880a0c2903134a2b15b061cfafe91f25cfb8c48232ae33446f3eab460f3cd386eb2899928a7fe8a7b7c5a9de5a56459074bd750d5ed5a6cb635bb02d234c7df579860dfe8ea51700e43e6624ac2e3', '\x020000000100000048008ef5e5ed66b9716efee39cd98ef7accfd62517f73024fdc9bd029af33438368cb04389ba0a46b8b7e9afbea29f591d907d4435e821d29721fd80bf8afe0c58bd7f827c81662faf000000203394ad9bb25393dbe69ba7fc3dcdf8d1d590f2d2e2426f7c1ab2bb3a2d23aa0b00000030220c5636f1d4bb6e133caa1ccc85a463f53ed3c37899cf209acd64e0dd6202f284c2336221a33682a9d0c2bec280328c4b37343fbce3244ad4f4816a0d94046bf6a483a017014d5d0132996d68abc1966a30650e56971d266c8e450cefb8ebb1c4f2ebfa6a4afa92051c164bbe5fd788cf423fa3b9226d0a9e32ad37930a5d346e63c44c54afab95f7a036a07f4f3d308911eb511290ed081310e730b4cf3b79bfe641566b960513be3233d23a201b1311eed8e8a4c2cbeebe98f29324f57ac09dbba149a5bac288b28f8dcb2ca28e4e1b91f4c274fa8877bb3ad202ce5404600aabe1f3b5cde4de45bad54ca010d28d96c6b7b333b8ec8cc0cf34ca0fd57feb4c86050f3bc94a4be9d3d689c57ea7a129af89652748772985c60adad56441d3bd1ed1c62d26f01a91834198f580ddffb3d767b45397922793422ec22baa9e6f3a8516aee7aed7754143bb1fdf80f12bd6b51ea8664120a72f61d689cc7816c7b50ed8ef7c0dc1451375967dd8198ca2ea47b749ead4990c0798f494b1');
INSERT INTO fedb.catalog_change VALUES (0, '{}');
INSERT INTO fedb.catalog_change VALUES (1, '{}');
INSERT INTO fedb.catalog_change VALUES (2, '{}');
INSERT INTO fedb.catalog_change VALUES (3, '{18,19}');
INSERT INTO fedb.catalog_change VALUES (4, '{18}');
INSERT INTO fedb.catalog_change VALUES (5, '{}');
INSERT INTO fedb.collection VALUES (true, 1, 1, NULL, '2027-01-04 13:42:14.282625+00', true, 6, '{}');
INSERT INTO fedb.fence_time VALUES (20, '751', '2027-01-04 13:42:13.831519+00', '2027-01-04 13:42:13.738395+00', 32);
INSERT INTO fedb.log VALUES ('\xfc488f65811ce25017e9f0ccdd6b6ced01000000000000000680598b28707b916da2f45ea1e5a62d9d939e5d20436b4ea1e4fd4d61da719ea4775ae698a2314d2913e1aa725c5757a704a804a9b325e3b2bf470281e58424d2580b6ff2c2291d051a51be332980a148965cb2eefed080a66cfa55bae50d6cebfbc8b83995ae38fe8985b9ff07429fe9848e461755a66917d5b0915d88e41fe55a5bd955294e3fc1b06e70ffb1c04f29');
INSERT INTO fedb.manifest VALUES (true, 1672454358707090715, '\xe396e483e548a3a48568300866c434c8011735c060d1ca351b623fc8f7cf9203706006bd7931aab7e04c44215d55533f381cb1d2851b242dcc968d545537a00237ab7c7fa3ca7bf3bb5bd8c1e1d83e78f29ddf9b762ee6c7ecd2e7a3ccda11fce5e0e3d1d3c53c2c8d219e6fc85e1514b9e3ad415837b8a8baf701d4be2fc070cecc81644f58e138e662beff2b305efb6d0c5bf402a9cd3a6fd68d356313c8d8b1156215cf63dbb75bba24e88a7ddd9b69f321775a5278d8d4f6dfd67efcfefe23593d0c91022623ff5e64d824fd8ffdb5d463dadeb7517337f3750607e7ddeaae474955c226c4926e3c2868d9427a159a4b7ef88a06f30e7ed7374514703451c880bf7d170209cf39cedf4db570eb7008ab1c7a581ade28f73a0740f7835240052e8c4fe58f44378d144a33c5081ac249a3d5472bb66a7a3b722d786ee783a55cab464411584cdaff4c4ad32acfd4c50e828bbc2eb502821c30a111df14b04e67faa55cbef462772ddcefd060f3c4847006505082ddb5f540fd05db7b4799a29a542770661334ff0a6c4cc82bdebde2fef78b11931e02b09b85a3a155497e3840dc9e62e2bd15934941cf20911eed21391f6de15a59458e0c3823e07a82c91b1de68a81331271db6bed11e729517f9a73880559bc534be749c459c0b97f0b79c8f9d7947f47ea37862ab485f087b17174ce3e136845a6b24a80acca51152a50ff212dd87e5dc0d2f57ab66e6625a2a096dc52830ceb7f0151ff8422a7f7b18b5c0e9e0f672cfd7d449e65c05092bc7dbb64d9820feced60075eb0e6abc26961cbff7de69f8a4bf2ab626847c93e358e258a3222478d73ba82f6d998a6028277c561eb17e2146866d0d8afe5fdc9686ff807d1552314f6190dda62ec65cea11227425ac1d34298b5ec2cd7bf826d9fe6ce19ed5f5e0ed97aa3c3f9ab1dcb9b58937431c40d6e3742b05e66ff215aa30e426b579b76c29f2840bfb485109b684a41f46db2f76a1e635b66a4e520644562ea51aa449d4f00606f5ca87a4e1af135c446caf8451f6231453ed6fa34089f4b129b721dfcf2ff94013be4b644ffaa474aba160ba863cf65e2eae1e0cdfd68042902d59dfa9ccdb3cfe14b4b34b1442486cc8ad427d6661f63b90a82fefb5665e84a7f9f0d0123984b7518d27c45f815c09b84b6eae5df6edd0dfb1c4acd428985b60896f9ac95292b4c01e7426a27b79842b0d6a97accac1d50dcc263f98fcbf49efc71263442ec2697decba455a7acf9ba0ff549ff987200d1b597dc4561d42e3719b8ef033eabed7a67d7d595acafe6a30714e236e73d82687f8bf7d62bd31cb09d8d265c10eb9cf672fa84e4dcd7c73261eb1fef662eda71c01ff19d3a16db6edeb588669ae6a4ffc7f9b18abfe71cc4fb618c81f29162de722e177051f2a4f8fb608249b23d65ea9ec48e127bbc60e15d13607b59d3b0f51ff9ae2665dd238186c12131928a6822147663a3cfbd0f10d3150236d74c9c', '2027-01-04 13:42:14.259979+00');
INSERT INTO fedb.origin VALUES (true, '16385 16517 736', 0, '-infinity');
INSERT INTO fedb.page VALUES (1672454358707090672, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34f0a1c95740033fc7d6af9cf743d2126691e4697d7c321895ad2c1fe8bf4b4155d4dbc80c5ec95da7a25b5629facd06f256c9ade85cc0623cdbb4797b1624f1799c2cb8b1a7066c5079ca1997e93d7c90b587a00fe489a129109d3e97e65049678ffcefa65fba9dd93de8822c204f7d04ba02bd87b45f8af573e2bec40cd96013b674cc092454d5a2aee550be76bb921a89b6df8cd21e8ee9ef1909195f448f58d74594718ff8557825db2fe1c3512e14f97c20411372fb208b55ab4c26bf847591ec3320e6f0a9c21c19786878105db652390ee93471b29a0758b4488ac2b0ba0f9f6bc06099a575846cb27512bdd1e5802977007a0a5a47fc40bf962d5c6570ea187a45d7da4955c660536c921a986f31');
INSERT INTO fedb.page VALUES (1672454358707090673, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34f1f43e5f08364656f93161b58a12621290983cdbfdd1b9875bef34058d1f8947a056a6197a004c1aa267e8f4a6fa44d021332e498842784048ea2cd23e8af53b8208f23be94dc4a497044ce297dd1ff24f5abde079008bfa23a99b6bc981535cd43d06d970d2b0fe69abbe968486929d0089624ed4d3753a4ccc98652c30137c2b7d8348601b95a2e5b58ab399df36de67');
INSERT INTO fedb.page VALUES (1672454358707090674, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34f2d2ea7cd5fb45142330f9309b16d6f9350a06334cd0f7f6947beb2c6a78bd4a5ffc28b9534f1ce66ac8b460e635ed8c59703acd45a27d26db7e76093fa7790f948f9f74d91671888ac6051788095c98b8e06238d1511ec14de77c8b48fba7162e7165499fe3cd0e3b97bfc4a9f95fa3f8be9ba6a227f2aacec1c0365a5c12526fc64a0ab29224285cdc2f169f38b5dbe89993439fb19b2867a4ecc4a806acc4b4547714da1c4128c8481f2fc65c1315ed5e3ca60ce80357a4f3621274e322580c5d191048e3444334900430711535f58cc1015f4d78ce38f3dd175307d6a5f7dd243ad90af0c5489a00fb8b9f7107eaa591764d5a0d531096c40a8194f9286c5b137110a1bb5f6e573d1db986a9431e3d');
INSERT INTO fedb.page VALUES (1672454358707090675, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34f37fbdd94b68d44ed25c794eb4884cb2433b81e269ec93d12ca63c34aba80e2f6b90b7f10bffaa8d5fea37e02f34729aedb7e1e737a5da30a5d8794d45ff3cdb41b77d5b518e6fb63c5b2551effd631d2b386012aa4d24039596994171570d158c414e6781aa0ac89f806e1eedbf6749b50dfc988c608535f9ef69c1a4802160bccb5bd1cf091588e46beebcf4dd54d059');
INSERT INTO fedb.page VALUES (1672454358707090678, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34f6b62d0803b1934686bf3b7db09c986e69897a0a998ebb18b8c0a296a95b1f5dbba00d87c7ef30ce16f81ff09851dc63aef689f24b47f44218410110fb7faf5a9fad14b17c4343965fa7137ce14e6f878dd1be969990385c14372ab0267131b4850ea4d62a7c470bf6f7aac223a7c355024dc04b85b821cfff961fc224171ae104b8139ad8fee830f81a02b172086f21d49b7b6bfeafa9cc4d5819b7f6de63affac771a0c0bf94aee66c45cb9ebca6cdea7113a5d42a5e7e6ed37889007ea2afcfe0292fe44281c4ad2604d062eea0b2449040b15221c1b3ec440a7109bf1f64fa5bd953b45205d278ebe4597bcb2a0ecd4768c2121079a3245e55f2fb70ce5534a6aae517c3f03df296e3989f8c6fb248');
INSERT INTO fedb.page VALUES (1672454358707090679, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34f796f669da87ab374044a85df51c27869df12ab85a6b4f5d155a21159f9cbd5e2ffe0744af280bdbad131ac4151f02354dbae02f7567cfa5bcd6a8bcf985ac579bff7d0650131de5d43f1a28c275854ac8275e5bdd30aa59ef4029f886c8be81fd7020c6d04a8390aa24779e3b0d7fc3ed580e50b138b0f2166307dcc7e6b4871ea0570fa8c66d6dc720f4c95e4a1ed9e2');
INSERT INTO fedb.page VALUES (1672454358707090680, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34f8482dfb077da9e6fc2f7d7e547ceac2f2cf257e82dc61ad6eb3a06e77341d4b71735def6ad1711fb6b85813cb88c7c1ad56c70a9e6afd1cb029520e009659bd9b6946d4ab67a7d91067ba3121cabbf32639993740d61f784f4583298234c45112b9c107f69179bf53b39dc22b48b57709d4f379955c3f518caad6d8b33e9949a1dae5486b586aa1124e5e181b0799580e158c3308d66dd7d35ecd59e69f9f429fd1f78fa78e15e3fcf7ef3d8895c10f95199251c0b5bca44a4a5780b55f23543371eee619f7fd321b502efe5f7d6cd168e236eb99d4e52372de271cf402dad7173ca056977270f9b6f5b2bf1043bc555d0dd3ceba41b91cb75544775b2981137cc2a954d0e8569c15570e62557934a506');
INSERT INTO fedb.page VALUES (1672454358707090681, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34f91b55251f5dabc0e7eff73090cc88584d2a6908aedaae6ecf54a11d87b93bd59f0cdaa741cd294b664ee1328d821ffbf4789357a54242a916597c4483a90b2d69a21db6641a0d16f64f12ac185c0e4bd2fb03af9f45c453f5eeba32a316886168551c8bab6f5c4d1070d8f51e5a12e815828a9245151dd2f27958311f0bb16817bd807d61d1244aeafb034ef9c637ecd6');
INSERT INTO fedb.page VALUES (1672454358707090682, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34fadb12c16a752283a8cb8781a9113052095df4cd746d1d4d500173fdc880c32ae9e29aa73a9dddc452866a6871dc0872a5a475e365b6c2a2915d4914bb8e232a78e67bd87876642391cab699c5bdd0587aafa03d8abb7244eaf75b5daa7a8a46b58928a84c66ab8a5d75c3c6e6d303ccf64a05d5f96b2473b073b0bf4433ac6758121549a3a8393d378db19e4448fc1a520ad437c48ce15490842d016616f1b555fc37c91556ea125eead421287b5ab36a563bf3711b1a8d6985b0d37c019e987f8b62e750480faa00ab5b36cd391c3a8aefe6c6513caec6c10f55a4eb32e2baeccc034b9f8b7e84bf3856aa83b281ef230b36072937ac2fbbdf1642d1bf16fe98c643aab9a67433439ce564808decf378');
INSERT INTO fedb.page VALUES (1672454358707090683, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34fbb14433552930806c004414d4784d937cd87505f002187a211caec4ce5dd5ec9bb7e4d52327d5b3fee6fcd2f8857aea8a691b71fa26e6e7623ecb2325059bf8b4896378c0e4e5edfdc3c7cb274dd91b4b98736567c1e38b16715e05ec15e43c5b4b52e8309de432a53ef3d1cec600f9d46190d25b3cd551e107e305563173339ee237177a866f1b3795b1d0b01e6e74a9');
INSERT INTO fedb.page VALUES (1672454358707090684, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34fc86a20e65b6ab28bd48d6445e296e963279378fe4ba54a999da1e1c51308f8e2f0d7ef76c8b3137e832f9328f4f23fe91c6357cc74f2d417eed13e53a55619e830f8575ce6cdcb8d4860fbcaefb3d145f8ac628f1c8230da8469decde60f5a3434abf7c0e36b952dc0196466703bedf8facd8a8b27bb0f67e760e71a11fdaef57bc21f911352ecdb23d631d618d4adce068e797b52e9a3d81a460ff7f9728fe9482a0e20fac91753b1d31047d767e2ffa293095955938b9061fd907b2fd2ee1b6cd0e8af64c0b5ca5fd5502b45b15c87da33a9d8b9865fa430f07c5d61e3d3790c2caad5e334cc865e56a0827d9e5b2158600e66de8f5f888f9c1332a41b7a751f92ba86cb38164da4ac35b6d239277a2');
INSERT INTO fedb.page VALUES (1672454358707090685, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34fd5792e2d9ea392354e20d52edca6108b350ed0cd4ec2c395e8ea62374ef9c4a7f54cd453e8575fdc0a144e4aa44e31a6646ab8f98b2cb572e733e4bec6cac452c4a368a356a871fd38183d59e6d30be416c70381b7d24d85eb2419666b5bbdc03a2673fcca672ab96c3f2d842a4d652d7fa6e66605c98144aed6ff82f7bd0548c904c777ca608c7dbd96d327690287a6a');
INSERT INTO fedb.page VALUES (1672454358707090686, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34fe68e75ce86ec6eb5c73748f93c94df18a197cd5dc0cf2f3c076e00236356febd45e6bee0b1ee0c246d24c15f8059d6b77416dc4bcb60185f2a0f9468c6590a509445fc52540a6c8cf460c2c98e082ac15c28563024b4c25dd685312e1672785e3585e064c37fa1d4fa32a6997eb1d8779ea426828cab2981b2848a217c68cc674fdbb045baf0e7417d040800d4c90b2332ed1bc91bccd4714efe920fa04322059296bb60c7f8a0f25133b0f99317ef3b20da7000f326765e9109cd397ded2a6befd3a50e51dc5d06d9764170691354bb611a3c5f5949bfaa4162e25fac6bd5be48fb03ef8457aa6029246c29e586add0a8a2f7a911d03973ec3ef068e52f6481c59492c1a9dbd64b32ebfc0e10e0c0a91');
INSERT INTO fedb.page VALUES (1672454358707090687, '\xe396e483e548a3a48568300866c434c8011735c060d1ca34ff1981b646d08a6741507b246c25b1d652c3edf138fc47a0ff7cf4e9a383e5fe077e7b2e5049665f34b1305b59be3c72cd0f6592e211eaeac176e4ba83f539fbf6607a9c55050ab99efed67769ec895e85d7da590e0c51992b96802f695dd5f9bead9b241fde967361440686e414880895ccb8ea5af339b1b2920950706a7398daecb70bda04c52ed14e4b1332ec048885');
INSERT INTO fedb.page VALUES (1672454358707090688, '\xe396e483e548a3a48568300866c434c8011735c060d1ca3500cea5869ffd37a52b4389e07d09797513ad3599dfa94ecf9e87bb6bde6f27bf605b8410457904d2b3c0865bae9d3fcfe88a5d3a1eb4c27de8d0c525baecdf5dad7181c0900cb575d86561eead9f90c2d8a37c0d26a3625d1421d9624d40993a925f80aa2a213b954b61374f7410504396c2e065dbf1789b9dfa163456d2491f4750f67c9c3d2b0cc07eabd26a86158ab8f77126d896df1862331c8d147ff864a2888e9f3536981ca7f21b92d1040884dd228ab5fe20bc95c0b75f3e56fa3bc3cc4eb96304788b3187150ed835de31897f7f13c34fdd79a51721a89c3b2a3fa78f485348fc1aa9f185e66346555322ebae23a8a2575e6226af2196f375430be55cabc8a6fe56264de293ff167b536a511e');
INSERT INTO fedb.page VALUES (1672454358707090689, '\xe396e483e548a3a48568300866c434c8011735c060d1ca350122e15d469c87dcabb5f92dea50307e5f7b98c1df9c64ece0fd47916b0ff612da11c4021e8d3457e27aadaf8a13542ef74acf9cae0f409685d159c5d7769f7f7f4b808b89535f652f7e2f426a1e4e7523e7233e46d5472e81f83a0df3c0a468e96dc5e086b73dbf2b8fdf4db484ed66440c7c1fcc8a78fae61310cbceee885e27a53877760c90c07e1b6e1cc4660cab57');
INSERT INTO fedb.page VALUES (1672454358707090690, '\xe396e483e548a3a48568300866c434c8011735c060d1ca350219202209db2b61cd0f147c4ef8822fecd752e452298399fda5d0aeccce0df4bf65c991feee44f97f789b32678fb34cee66bb06e7b81372b03de121bcd3fc0251e9093e62e31dc4a8094fc63ad2d8d58c439895c3b20d7dc8d693d1ac5bb6edda68e5188cbbb5be43184be3f919cd56f981abb8a96eb4c906a46058dc92ae39406ea27b337dad868ab59056d8abc21accef5d5796cb960b5451aa4a5fb20e99c70590dd95edaf570798075c7bd3ac9e58ecb3a1084490ae86f85df514407692e44bbbd5e6f5d02f3e99b31ea45f893b3b8e9faa44612c3ab1ddf2213117a55b6c46e97e78884e1b6bcff6616c9f38cd286a48c3a169dd9b74d442e9c8dfd2385329c384f6649e3742e0ad4adb3f31ba85');
INSERT INTO fedb.page VALUES (1672454358707090691, '\xe396e483e548a3a48568300866c434c8011735c060d1ca3503a79da14d38c59cebbac1e408a56130575a9d2c2e231dc2c198f142a78f41712178e8f98de722d2d404b9096cd20cb04f6495924761e6e4c4ada427b347574dbea0eeed55ac9881aa77a0e3bb62606736eaa67fee96d762251d5f44a9553e0f2917c1243cfb4c4865338d315146f1e55bbf08e61663167854792835d391dfcf00394c9db34a743a25373692dae86bc287');
INSERT INTO fedb.page VALUES (1672454358707090692, '\xe396e483e548a3a48568300866c434c8011735c060d1ca3504f0eb5cc5f71fbe20d05a9e4ef73308b62ecdda286e5237611b8e2f37ea3a3bbf1de9dd53628efe423fe1cb8535b7589a5ae1f931674c3371f515580b631fc891e6a0095de5523cddd4428d2ffc6788ea1c91bf8dbb169ea07824a178c0cff8213a201b9aa18c464fca78ae0600df75bd71e617a3fdd333adff60e4d2e5bc4f89309ab694239757458cd66751e42a2e0ad85c16c4f6ad5d2537bcafb0578284ad798e61ab0ea33f48f0b2eb73eb798cc60afb86c80f3647f0bcc0ebca08822172b05927009097e6ca02d639a406b0278ac6d44e498f35559d34d2f8dd83804fe795c6e96aae64f2b1ac2ea86c5eace52fd00c7464f81c4f807d270e1c97ad30e143514b92ad982eec862d539f5db45bfe');
INSERT INTO fedb.page VALUES (1672454358707090693, '\xe396e483e548a3a48568300866c434c8011735c060d1ca3505d0fd4a00adca93de56f03e2c6a7347a5dd4010c20a81909533f4023b8fc5c3ccf6b21e45188983d9aaa612e89e038aa4e900c453e18b72e9eb654dc217abf571091fdd0a06e9fe5a487d7ce8e38f042951f18e19ee0c322de563e7d8b7486b86c008fec038f3012cbf1c15a2d9e9f5cd940209f46da210ca5c1aa95e745e8cbf1ef4400f5c39b521fc3695a078b0f74a');
INSERT INTO fedb.page VALUES (1672454358707090694, '\xe396e483e548a3a48568300866c434c8011735c060d1ca3506d2c8e697f03f1ea6b53d9c65907ae4ccda4924f8b2ab678101fc10dfc775da57208962081b8bf0971e7a485ad1c7e209bc56881b202d69025bf68b338847ee7f2a648f5e0432864814e56709192135f79398d3ea45084321b5ed1aecf31ea8a9779abe47ed40cd4b3bf18f945db6e25726afbeaa4f371a1d05557ea6c01f8d1dbf618b9a61c7055c6b4bd00eda57e1d6c7e073d7cf44d55b4f943da8b72d48de95038d13b56dd9c17ed7e5efecbae1475c73dad629e7ebcac11cf59a41a194f75ab3cf981030105e91646797aff0475bdd4fb03e95afeaa1ae12b5e9332f1f87f32f80a8475d390483aafbe9e24c55005c37f3df7c363f73551337b1da39e4c1d0bd848764cb7cbed07298106f8b5404');
INSERT INTO fedb.page VALUES (1672454358707090695, '\xe396e483e548a3a48568300866c434c8011735c060d1ca3507f8aeff7fe74dfe952a21090eea69d69bf94e0c9204701ef35d03e6733d11fe9c3b7a70c05fc51a49e2cef5cfb07bac3e31368182ce3f133c36fe378c41718963295cc03f647933fed211290542ef7e158e12ae2f749c35199848c657def842a6f0f95416fce4830e2f3f121d578bf521943b95e281279222f6a607505a8f19f844a33a1410912952765a89229f5d6f81');
INSERT INTO fedb.page VALUES (1672454358707090696, '\xe396e483e548a3a48568300866c434c8011735c060d1ca3508a631d9f4b62fb4f8ebc10dfb304eac6904b0901fe5302c74dd68bc5b0c91d4a10f0f350b1688d23daaa5c99fbb010526481ab74551d361acf1d098907dd51226b7b870bed9c04038fd6c40368597165e7d6f95347e4733cab7a3be965d3b36340dad405c973f775a2071b2c2bf3bdb51a61feaaba59a20a96499bc4c913f054d65209c2c8eedb44efbfac96b7d55fb495b0c08caae3a1d72ef3a0e5ccde310d483913ab486cb4460e78890b1c0a5035c45d021c7f2056775f702df9bfecd86457f5998513604374bea398010d39ded473d899c2e0a8319adb1d8c9e36c383f2a5de4c74905bc55f27c01cbbe9c1767e2106ef5f9b7397dd264a87bbaa923b7022fea6461868a004e3ec10d3cfbd348dc');
INSERT INTO fedb.page VALUES (1672454358707090697, '\xe396e483e548a3a48568300866c434c8011735c060d1ca35096a12e8953125db0487d8a64426e8d4ef1cd13837484a2e2699bd24571323eae9db58b128d76d305c487424b6327a91db41a0e660bee004775002c2f35be9f21a0b9ace65c1204c1b92cc61c52f9fe6bec674fae96dbdf39e43a2d94a2295c7b4c9ad22c3f2efc3ccfb1bd8558f1c0004414694fe97fecfd6cd322b6d8cff7cea49314f67fa7bdc45fcd3ee647582c070');
INSERT INTO fedb.page VALUES (1672454358707090698, '\xe396e483e548a3a48568300866c434c8011735c060d1ca350a09bd298b36ef6454d239b146f4a5663b600ab20b672553298fd62d29d1af1ba652c02b471f911f9728fdcdc1b4fc65951bcb4a093f629ab0b82a2b395f2e87ebfaf9777f431c9209c8c769a63085db8fde65bb79e9b4bd3a794747b1479ddb344bead7680342a5647ffa671f166fb0b60378d15eb161596820aeaac372a1e03732bae902ac7a049d127ecd69c34f298a819d9673000c59baa8f361aa4c52fcce21a238688f4be8392fadfa51349a75979d0836bce5cb3c4339d4cb7fa1ebf4ca64fa8de341b681a0ef27d95074bf08ba9915bcc4dcd9e1ab948a2c5777a32510f12ec68195edcf52ade848827c9d410b2f0d7f7bd109161ba808c13e52e49f871294004cf78f3f5d5bbdf3cb27ad52dc');
INSERT INTO fedb.page VALUES (1672454358707090699, '\xe396e483e548a3a48568300866c434c8011735c060d1ca350b590ffdc83cee97ca28296e6efe809a38334e744e886e4ea122a7c00012ca618cdc8465a8e9c29e2f181fa4b84500f035dbd813211bd2ce3559dcfdad303b1cffe322f89717d460f00af100b8bf19bf771fd11b7d2539abea7d57eb7c80d494f9a9de56ec80dc843b3492b41997b67831f275d4f133b0d71a52e1e9c6336c41094694822005acb9597b61ce720eff8b9e');
INSERT INTO fedb.page VALUES (1672454358707090700, '\xe396e483e548a3a48568300866c434c8011735c060d1ca350c21837b85f8415c621e87dde98b2ab10a995af2113aa7e9265c635fc434d5c1a33c66043408dd277216c998367b2f04e89a3ee58fc836cde6e74135097bae3e6aaacc094601514b8251b71a5d87f24b93aa1f71a649ac913414444e770e3bf62c1eb072207f7d65863ea8da83b0e003078ab444cee1f21dbb0a06f1f5e50217bedcc0259491bfba2ddaf602c80351c3605633e705e95074e02f7a1984e7c7f952de09446bd434d61f773f324e57e57084a1c63046d65a8f6b76829b8f43317bf313e639ba43ec25eca4f164fb6521176991b02ecb5eda1126a47099541652ef5fd485b2b9d97801a5c200d8eb82e7057d8fbc4dc46d7da45f2109c420705b5f92d1bd8552c107dce4e0eb0a7d09703668');
INSERT INTO fedb.page VALUES (1672454358707090701, '\xe396e483e548a3a48568300866c434c8011735c060d1ca350d9ec8c46196efa2fc8f4355c8d7df94b7753232204e656cdaac43c7450d26483ab4b15e30bd895cb2a15877954d505e479887ec90b43a08e660a3d38d09e34d49e5f71f4656dcf158053f8b5e641381df81459965cf0bac98d4caff533299334da2961477c6753425e6b2b1f8a4bb9b1d1483f803d0f22eff8b803a97aba1502e937186a23ed7071c29f9f667ce3f2b36');
INSERT INTO fedb.page VALUES (1672454358707090702, '\xe396e483e548a3a48568300866c434c8011735c060d1ca350e2fceb424a46b17a825315332b21e0c5018a99b65c35de2dfe0f1cd2fefb78be00495e7f6260c06c8c65f70ca3974ba26f93e5090b9ee5c695fa101426668c28419e307f69621a5afb2c4b6bfadecf18f2de7af842ea428ed04d2a1ee83bca19a5a999224c6d24b13b0845ad8ee4bbc1381c43b0c7d9bbdcc4c0bc9db01dba556fadb37971bf5f5ef9bce9c8930d14cef1fe7838e0ba52000e7431e78180684e6b03cfef57df78beaf300c5d11c934f5d679bee0532045016932f0ce59ab1aadcdc2cedf41a7c7bc52ae976cd205f385cbe516bbc24bf50301b19e1d100c2b905e81f94a2f18aac47ad8f0f3a7e11714fbea2d6cc01c7f4761963cad5914fba30c54c53379008db9254e54e306ef534dfd41136190f923b96a1173abc22843f7c9ac6486101baa3d83df2124e09718a4e8316d6dfc7b9954b3c1a6ed123f6e42cfb295884d5b82c7db3505168852b1587e16f87b1e61a1465ae4efbc4278f5669a8c20486a215134b44e528482217ecb2bae3a0c96c22950d8666099a87cb5bd284bd5425003d5e70c84e0a021118059c99f1e81326afd46538349080f30fedf96994352243aa773a06be4b5a3f5bda435a5a6124b68c51a65e728d6121b6b6bb8736197fc2a2adb63747536e1823f9a8bf5dcb383bf3c830b74a1c285335e05ebf118b58425bb7e6b8b2fc2a24416df056e8028ddb0270ba11e3913e719f375326814ef57b044b713ccb5b48e4571cf19f436f643ef58a1dc7b910473ffc1f2defedee6e63da2d1e7cbc235c64904f3e242e0f3148b5583b4f21f7687dacfad7e6e059600623b35da0bc49388e078fdedc2f6fa0414b2d623d350cf944d1eafec4d45b1edc915911c5bf5880cd2d94b3af35ddbae6fcd64238d3fa564d53eee36d9b1be50b3a3db6fc47f04ffebe7d4b82dd7a188f54c783efd898d4acf565513b20dba26d29b72d247f543691edf4c894a46dcb099cdee2e73866c6b5719ce0b72d230ca9ad123b57378d6e617e483930676c8184881e86487004fed91411b8b8191709aca543ea10eaf55dda89c2c07c0b859418ff426a22ec8e8baefee015c32552bf8bd2c62b5d0b98b5fba1741ffb3be3c36ef47028a7cc1d5bcbcd660f4a2eda74b46273aee4b3dce5a8b2d7ff81a6deca4d10e91670e2545ed395e469bcf976231f588bd151693c784cd1b5d489c2662e1dfc6cdd1165472f29bb125f5b8c7fba635f2510bb4df2f835d2294f65ea76d87d895fed5f7eeb32eb26ef7702d26d1824c7aac2c56e03d2cdac9f7a3cd7a9743e27401e43b7e400a89804c1812622aaeab2d682beed81adf2ed30a750a8f531917a8c726fef4c1bc78def9edba3b6e41b0d0c3d8c42e2ebbc19834f8145e9c101f089e4eac7dca586c5e1af3ce49be5601f916b09112788153ad043dce98e8f846e6154734898f70b4ca3fd10e2d76f88ea6a193072897f8b677d2bdd925806ae8b1f4b93e8696b122820f47265f972e5d07ae47c9e502c2055bd4d503c4dd5f916afeba036e6050b89fd66f918e481d4855dcdf09e8be55ab4b0bec7d4307ae2a3ea9d7a94662d37e71e127fbbfd5bb8c8541dca4ce25a14a306c17034676c721b6b607ea6a0e59d415b77725fc0130267e64da222bae30b3b775fe284ba89ced9fe1a3584bc42f063ea4f243f5513a6dfa519f7b92efbcc8da4f26859d2f9d001d1ba695536d0165b361989c6f29e06ddc705a02926c5f974c3402691fcf3bf8d67f7c2e58e7b95f59f36f2557e16d90757179d2aa381193940163608090560a00ce65235cf6bcf5acf933053ac28fe14c25816f08ea04ccb8d9f480508ecf41a2ec5bb2c72c4b77b7bdc9e97839ab5e78f843fd7f59178c07c7e90ca1b620eeb20f749572b87a93bf5086afc431b4ce2f735e723a2aac8136800451c4a2ebbf6b6efc0f1484ce37d2623bd597912ab7fb903a21c6785499745835d056249a133581d9bfc86ccf9ef7297995a5c0dfb19d4743d40b9ca27c4b6f437914f112dbf1551afaf9061b79bee0433b562837f55e578edcf597e3d1b9b2a6d9f8e8289a95759c298589ff90ff79eec46aa3e732093fad0d152fc818300bbc65bc9d3067e910664394b220673afe895aa8b64cd277027a5b47f2dceea39934bd98db52c7a202065eebbfc8f4cffc833a5650d1332e9195bf7303b4b6d6dcdbf678ff9c0f4485bb60b218453575bf434320713f9c00424fdeed9d0c24491d33c879502776868d40832e64bf18f38f4ddbabcb13a7170301f9254eb6a4f144470a94bd463e1397a677aee5f8d71c357034c6eab09d87da8e9c82e35df036ac7967ec865273e237f279b7baec54fac7bd8a0b05f255a732e5046169f6e436b3b0d78a03b818ebeff79023d7a90fcbd81647eed39b31542e8e48e1472ab55a2857db3950b1a358b31ec953733abb73c43ce81c1a72261b6de1d84f89bb1de513a52a57161287bcd91f7fc1463a8fe846a39399e2de91abcbf4d83f024014b67d79d84b43fb90288c04852c0652859d3385252bf4d1c314c1012d11ca0f2be2332d6a5020a503c03c4afab8561e21324b463612092d2fa23c9c585e41aac855c614d92f2186616dfee075a17a73aaf7baf0364619b88abfc85f3fd0605bb1aa841f2734b9ef972587c898e56f49606a90c95f9396ea348a5e889a70728c83c76e84a20cbd59752d013aa60081a0e7ac9bc2a900c75235d452a7f2e6b2d0f9ba83d21ec8572cf3aa59aace8d83fb5ea66f937bdcc1f4bd8e18e6e0572ad2f9ba0f04b5ee255eed84d4a6a1aa28ccb61fc68299e32fd65ac1116327310523a636a76a3c89c6c9efed15d3db428ab81d2d569d842de7595821910c304a07beea3d3a1fcdf17068b66bd2c61d7dac9fa2e787cd3c706b541f4d766c23765c0b6739ece');
INSERT INTO fedb.page VALUES (1672454358707090703, '\xe396e483e548a3a48568300866c434c8011735c060d1ca350f7563ff0277f83cef5f3a15702379fbd139d1c361985feab7480e801751c1ff72325223edf9f29859b5a897f9a86fe2def63feead0dd89bcc0fc76137f56b96c0935b674987dc741e39416e774e6a58b0614ca2d9530efa5d17b145c61e34c3f74b5ea8ad7caa849a1ac38b9c86e556326410b53ca2c0a7edc97fcb4494df8033ea66f59c3dc8c21a82974d512fb7e5b6');
INSERT INTO fedb.page VALUES (1672454358707090704, '\xe396e483e548a3a48568300866c434c8011735c060d1ca3510097d446ff651b195c82e21d132db1b3a5ace7d94e64e054b58a615c708b9c3cc35238d3edb35c8dc4afe4f6bb19240ea77dd81bd58df0386554712a707b8239f9de7951fcc4db17eeaecc5948de000eb784368c0015a1402f7c3b95eb768f84a2ab1be0784b1d994cf641a1c2c654c78744683f477f0a795406d7191a51db0a6f9f2ec6e634bdaf6c1250734e0ca9f27a87aaaf3f91dcfd26163281b533e46b65443d229cd6aa5d9729731f524b0dc38025ad474acd7534f2f26c66f7cdeb6f34838c383dec8a8c4523bfbf6107be6b32ab2b7dc9adbd62700c7c58cf397063be02226a512c9590509ce96ba286e35589885db36ab5a993df5571a8c095a581aa1a6b790078aa97828ed89c2b6dc1e16');
INSERT INTO fedb.page VALUES (1672454358707090705, '\xe396e483e548a3a48568300866c434c8011735c060d1ca3511c38f48b4fb643f6af74fefbcd706a1e79dae8732c21c4a4a81ac63ba2a4c2e74be4c18f7a1f6eae958acffba81e5012711b3ebd157337e9992964a7931df1c1ad79117ecfe95915691b4c27f0f52368f2a86dab90957887ad7532ba9c83f39e47cb518b7d5aecdf09f9f32ca3139dcf9d198c6d69bb3f753b6470835b6ab7d6e7539f4101b9cfbdfc668eebeaa391bc6');
INSERT INTO fedb.page VALUES (1672454358707090708, '\xe396e483e548a3a48568300866c434c8011735c060d1ca351412f1cc8b5b8265634931e3014e5cb2d94d4988a66c49b7c45f589563a211582f46374fed13b1a77a4ae7e7854fc5d4b37663648bafe849d8053297adfdec98a91eb3a7bcae0e34b32821f93f7abcb83e49eecbc3bcc6ef83f382109555b310c988688d6e6b8c26e216051fa68f460a804d41a166e0a9161d3e5e99aab36f75e80de72dfc2e915790df93fd68e7b084e09ede8f99fca5eefd04e20a1799bc93c6cd55d45d450fb7714cfde867c55c19746f3d14f5555e12c23d9b851f3a55b13fada02b820de65150b1dcf3fe3a5eadd987b85fa136e2395a17717115b6ddf7b353b506f61f45fda90788dcd3b17c735b9fefd6474be2e6f8bce6110d4995dd96b9806227cbe1d0376b3da4c8b9847cee');
INSERT INTO fedb.page VALUES (1672454358707090709, '\xe396e483e548a3a48568300866c434c8011735c060d1ca3515f3afd97e56fb508837f2798db3fad7609e0a5fdf89eb31a13ca3fc99bed4f9b338f0f1cff801c225fe0af7d38bbc2dff90a09855368d6d0d89e5d18cfbe8f01f9405df99ce233a806a0480b8b50c9ab1bf16c2bc9dec772798394cd68163bb402e663bdb6bd2fbeb61a9db9af7c838297c895455f24f03af00969e7bf6556c81b5ec05d752a52feee47d8595539b5528');
INSERT INTO fedb.page VALUES (1672454358707090711, '\xe396e483e548a3a48568300866c434c8011735c060d1ca3517d3d3932e316f208fd6d7dd62eeba8d1acc6d177cd14350b173ed34ecbfc69e8c5038efc7ed0ec33f09d482537906e14fd6e2cd99829713c5a00b36851c92f5a30536f32be457cd76c513c7762b658e751b0693a31ddf0d225431211932bafef107f674931620b25091b50e966bde01a4cde6cde256f405231742de52af230b7bb503c5ab69bf4eb3f565a2374fd848262dcf4321d7de86a6d2e00b17e802583d08378b82c5dcf2eb6781316b2f4d22ca4bae3c5127c37dc444fea02fb4dc8be74dbedeaef26465404860534383428b368d1a6f88e6c14e10c996cd29910bc740a3a02b194a87f996c2ed1596562ded6bca95d7c62179e05fcbc6fbf774ac3893d515ec96aaaa0fa2a4761e8601b5ce1d');
INSERT INTO fedb.page VALUES (1672454358707090712, '\xe396e483e548a3a48568300866c434c8011735c060d1ca3518df074acf65cadaf659e5b40757aa7dccfbd292be523433319e5c10064570e76e7852be60f31dfc7851598cc56fa6e91fc6866e69697f1dc2da3112a58395f80f6c25d2b790c76138a1164550efcc2560de6e483c3b67c0df80630abbc4df7511720ceb78a83675d5876f747b59a32a22b27657ff956a0ec5e102980a71da25abe80256b2c89f3403588d3f918ffbcbd0');
INSERT INTO fedb.page VALUES (1672454358707090713, '\xe396e483e548a3a48568300866c434c8011735c060d1ca351973742489c45ebf12f0fd8533457462341bc8ef99f155ef19c605932481356b6afe2ff6d01463f80b4d6e2a7650a7808cbc193e2647bc4755c1a2484e64119692b1c92d30bf0a4b60666d92e611043edfb39ee1e098275e615a68c8ec1d29f4a67136bf0ca051594ca71a730f0191ff82008a7bf155098e21acc2be98194c41e231657c0d206781a59cc9d35b49e897a1f921c72994fdd5b9821cbe2db1e0afe04bb0ab2967578c7b666308049a9bdfd0491cfd80ea5c0d5b011a73317d0850f68abe45263c25de072f32b002486c6098eec2dc62e5232f251deeaa52d6819ef90fe72d06a9ab4591af64b4b0e51f0f3fde0901a882d347d6f7db97aa8894efedfdd05f33eb7d152172379e68164e3438');
INSERT INTO fedb.page VALUES (1672454358707090714, '\xe396e483e548a3a48568300866c434c8011735c060d1ca351a9d7b583a0a6f01d456f181c37d5e79d0144d2955667898b095c852734f6839b5caf3d08bd9e6ffef0048e4b35b9d642555204300186b2a963d6b1037f46d630991104d9651eff6ca811dff4092ececa396e44a7c8a939d992bf55d8af93e0d7e8a89c62595c78a62868d3f449c3a1040833b4d083ba6553f9ab6e2961102a7bbeff35c8918c3576ca86bf14d492dcf0a');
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
INSERT INTO fedb.store VALUES (true, 2, '\xa56ab85c2aa0e8325ab14eaa4799c2674a938ebe86938373e621fb85a418900a', 4096);
INSERT INTO fedb.unbroken VALUES (true);
INSERT INTO public.kept VALUES (2, 'a', 281474976710907, 562949953421563, 844424930132219, 1125899906843377, 1407374883553531, 1688849860264187, 1970324836974843, 2251799813685499, 2533274790396155, 2814749767106811, 3096224743817467, 3377699720528123, 3659174697238779, NULL, NULL, 4503599627370747, 4785074604081403, 'fe5168a1-36f0-55d1-38e0-6fef5d590798', 'a8aa1781-7262-c068-b7e2-dc9b77133243');
INSERT INTO public.kept VALUES (3, 'b', 281474976711158, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.kept VALUES (1, 'a', 281474976711660, 562949953421312, 844424930131968, 1125899906843628, 1407374883553280, 1688849860263936, 1970324836974592, 2251799813685248, 2533274790395904, 2814749767106560, 3096224743817216, 3377699720527872, 3659174697238528, 3940649673949184, 4222124650659840, 4503599627370496, 4785074604081152, '0c53e49e-e863-600c-6605-620fb67f19e9', '7ba945c5-0c2b-0d7b-7b85-6314f789ed58');
SELECT pg_catalog.setval('fedb.epoch', 6768614600206314665, true);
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
