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
    RETURN true;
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
$_$;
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
CREATE FUNCTION fedb.holding() RETURNS TABLE(name name, columns name[], key_columns name[])
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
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
CREATE FUNCTION fedb.read_catalog() RETURNS bytea
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$SELECT sealed FROM fedb.catalog$$;
CREATE FUNCTION fedb.retype_partition(id integer, new_oid oid, new_modifier integer) RETURNS void
    LANGUAGE sql STRICT SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    UPDATE fedb.partition_type SET type_oid = new_oid, type_modifier = new_modifier
    WHERE domain_name = 'p' || id AND EXISTS (
        SELECT FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid
        WHERE a.atttypid = to_regtype('fedb.p' || id) AND pg_has_role(session_user, c.relowner, 'MEMBER'))
$$;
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
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE "Old Schema"."Kept" (
    id integer NOT NULL,
    "Word" fedb.p18,
    added fedb.p20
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
CREATE SEQUENCE fedb.epoch
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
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
CREATE TABLE fedb.partition_type (
    domain_name name NOT NULL,
    type_oid oid NOT NULL,
    type_modifier integer NOT NULL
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
    COALESCE(array_remove(tag.conkey, i.indkey[0]), (i.indkey)::smallint[]) AS indkey,
    (tag.oid IS NOT NULL) AS tagged
   FROM (pg_index i
     LEFT JOIN pg_constraint tag ON (((tag.conrelid = i.indrelid) AND (tag.contype = 'c'::"char") AND (tag.conname ~~ like_escape('fedb#_tag#_%'::text, '#'::text)) AND (tag.conkey[cardinality(tag.conkey)] = i.indkey[0]))));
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
    wrapped_key bytea NOT NULL,
    key_check bytea NOT NULL,
    slot_ceiling bigint DEFAULT 0 NOT NULL,
    CONSTRAINT store_only_row_check CHECK (only_row)
);
CREATE TABLE public.kept (
    id bigint NOT NULL,
    team text,
    name fedb.p1 NOT NULL,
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
INSERT INTO fedb.catalog VALUES (true, 5, '\x2fe81dfc150f29cc51a5dc86657c3d9e4e9f8b9824b374d72892de7530e36a313dd8781564439efd0444363f133bfa7bcf040ecf5581c418efe774de96ac7ec9247870239135a1da3b226a7568e86ab910fbeacd3f53f9cd92c3994714aac9ffcbd7a2f973a7c646c297166b57dc12ad9dbb61c7fb8122ae473dc45be55eb607f3c2279a806db8ea618db528103ebf144c76fcf057f03c71027bd58c40cdfdb69637113300313a2445b1c1f99d0d78f5f824ea7a37256af086eb93179ba6cd8eea799b9c866c31e4f568d9d0f2054e6e8133701b848b0728ede8bc9ab1bcfdeb2269ed6801a8decf0eb4d3ee19ad2808e00b1f91eb6460599a82bfef0454b863d7132870923056d7ead617f4c434bd9cc40c614fe159e4619f87412c4e8f0361f7da6c43742dea4717240e359435efaa18d16a93c7c088983c698cfd9feffd9b56d66dcbe1a9649dd53ca9cf83a00ccb897a798dec0aa4578aea278b3f146e27ffe9525ffecff4f46ab50bcdd7766da3c98767c75149e5c696b4983004a6c37106fd8458151b839c76e478a1dbd43ce5f8dcb2300a784c74a7e894a68c375fc5378e4e025ff83bae76cad3f8cbc8c16ecca25ae29797ca5c156ea367a49ca9f31a2728938d53cf315ed33e210360d845abd9e5c27127f8021c353acd44f82bf83d27830c6d6b044abae786781c32e5e9e9e4ed3f11c33226b1b81926ad564b41d8645a4c3b8eee2b04627eb9a7123acb6121fc955ab652d16fcf2fd0abfd24e0a312a880e0824955b0a237c1376e9d898c05e5ff99c3767ec11117d51c8d6721e724b81e256fab4e3e414af2b1d053fef8c422b39b911ba4cbb15879f1aaa6f21fc9f80d30ca70828d47e0432d490bb28dd699062c74808384957efd099d196cda11296d269cc05e147b809fca11ccaffc8f760f57878df67b277de36646dc6b8ea42abcbc6dfe31e3d03ca5c957e0814aee4c87508ae66527ddd378788b1074cfe2cf711e98975db6192b8c47d32151e303523b7ff8d1567b13e1cdc6b7d958490081e7b60c949cc28e1fd8456b9cf303ae4a2ea60503b4dcb988e4fd4051c7266fdaae174afe638a4be41feb99cae4e55b392e0dbeeaaa2e423894fb09e37ca9c3ed4553ac0d3cde167a943c35ae093b007b78d00afd28434881a76e24289ce250ede809abb24ff368062fb62ec732c37fc0f9648e82214bd10028f435915b35a21aa1f8');
INSERT INTO fedb.catalog_change VALUES (0, '{}');
INSERT INTO fedb.catalog_change VALUES (1, '{}');
INSERT INTO fedb.catalog_change VALUES (2, '{}');
INSERT INTO fedb.catalog_change VALUES (3, '{18,19}');
INSERT INTO fedb.catalog_change VALUES (4, '{18}');
INSERT INTO fedb.catalog_change VALUES (5, '{}');
INSERT INTO fedb.log VALUES ('\x2ccaedaa5bedab7f6e16bd953831d180010000000000000001980b489b335b54930a3801609bec83b648c95c62c2b17c8a5f7cc766476edb761c71ea6d5d8134b5295a226acb8010ff27c167a33668ac0027f6cb24490089e2a56e438b941680d7ab5ca54c1b302c362aa691d29cbe3cb74d45055e01be2b57068a694be060acde1b59b944678c18adf71394d6a2b096fb943660f241f72cf9046e37f7d462330d5fab8bf29d73fdb39a562b0a7e8f97c90ee67f39d64e1ca78f8395e14476a5cd4d86590f5092a725a15f94bbd05d3f21bee5cee95ac385de26cb6d78973edc1f2da610a1acb6dc8228f8da1379317f64e8e63361a40ddf99b6bcd68dd7db01e3503432f2f4bcfee6e8ee7baa6fa756bfc9ed57b2efdc43939724f91cc60ad1a8f75d63d817c1fd62fa11f7e20c8a991a48b05bb6e4676aee2c8ed6e1272230e534d7b625eebbbb0c86d7a317255a43de51215f13d0ab12f207a375fe0b95fa7b34abb6feeb9d115435ee50a04529af0846047bdac24408e4addccb3eb8f6a1f3c162ffe2e3b35955849341b7a27c86cf73d78c088aa688b644791e638c59571e9f612e1e748ae4459916f824e21f0c79653b36c4121db1f36dbfddc75883a302422cf043e16d8e8535fa9b28467e806020431cd7046cfb4911f8e94ce0cb40fa0b69279bb77bc6f49e4c01578d23d52b75b36e2e55321a80886cba07ea4223c71909279e8496a92d32a069803a467554a6f89ade3a0ad57311ee0aa7efa75001faf1ec6ba035603b3c3ed0a2b63c3ce41cf0a25f6e7bb2933bd4754e94232d8693129d4c9da427c78297b7d3f98355477f5c637b6febdf7162ac38dd43cd8446c77f31ddbdb02f41f8897489fdc63900a800a605531055b56f06c2a3a8f30880526afafb4f905897e962d6f2a80b378a9528ecbd9e71c1188e82fd85c460fe4542254fdd3595d52dad3d970defba584e8ca0262ea7261851f096015dc70892a787a06c081bb630a135ef9a49d19b962c9b93cae43356eacaa906a38bfdd1de2f41fb96270f37b804dfb9b99df2aa2bc3abd68ffccc65efdcc4e9cc5e2ce9cb491811fd907b33bc78c30f322e46b77ff82389fa854263f8fe160c23fb8c85d6fa0d8e7dfdc203c61e4ab0fef50f990452636d6a52ff7f1fb557956fb848ea7721888509f9690c07f4d0031dd45f65cdecbe756e0b03aa1ac9a44225d7e9c25a6942aef500ccee46c90bf2a4ac0480aa44d7560597021f8a5b336c1c52916b87928f1cbf2448628704a1a4e15dc7e59b2debbd555c4bc470483b33721ae0e1ca12f5c2d44b9ec5c26893effb0e5b12971ec910eac6be74f222cac2ccd1b17f4d2eac5d255651acd7af784940373871a9468bd1023d064306062fa2462bdc83581b912bf9e64575e8bdb3eabb5ac683b2ec1a138690ae0cdde860ed54477e24869330996fc5e6e66eb49f76f47b65600568e5ef4eac27a23731552e8d5369235118e6b5466aa604d2535a0a9c8dc741b0f6216b99794892a24d77f53b1c45074fba8e0b2d028264b1ee073d9954294e52c838e908429694af2f0729a99169771b9e3950716759d008775910154ce34b45a7e1734f4954428c2320636f21dbb98d77cb46c17ba835e4a0cd4e27fd2eed90e3e8ab5418bff4c2ef0e2a74dfe2067150bbe544423322a1066d89138db0e2316fc28381b3b0858de05f8b789fd889a0f8712b1d18110aebd1aeafb286bf7aeac618138bf53f9505035abcd906c089d385ff4f057cfe5166859c69b8a70cf24a80e8f1133cc10dd565d8316cb720b1cdf6d7dbedccd0606d2acbba7d47d1958b5d52daf06e9aa5e21b95fefd4a8fd4d332dfa9e7eb58fd139bd6396078b6ef8c3969a29259cf4aed4fb8e0e656c4d8de543091cbbb798cca3cc4f3efb7a4a09345b44c49ec82ba4ff109d0a67cf99ae8e489703c60fcea0343d0786ec034e0d1e11df5b81fe434a3438ce0900e9d5bbe5a017d4c886494ffe414befb9eecd8c97d82a967957431b26eb76c622e18656e89fc37117f9b584a10b3ef772e51978174bedeeec1b3b2d0f23287d205495c97730b01caa9588bfcee0f1b64609bfef35681519f49caa533b9fe4f650378beae23e49e2f70f5fc7d391358955ceda73efb10f310ed8e437dab5a14949abb880dfead7c84703deb72f6cff2a60896afe83b0702d8326dfec6f6686e0d906e3a9fcfb0acbb62af90521c7517e92ce59c06a4cd15835ecb28a85323e70a8654a9c36a1924e2473b2148d204f1b7c4573e85071847800cf6f92eab01f681a3a78edadbd45fee20e8ceaa2eaeb34b57ebdc34b9cac58cdf74dcadd0379aa872df892c4f2f8ff365fec3eeed65a20bb331c4a79385dd4da7295770f8aacc172cca2564aa217002f5b68885b80fad8115ccdad7654844eb16cd113b2dec682b63b7817dabedbfdfa67558b87aa7012b81a80db31a9487707e29bd63bb816e6264be892b3f5961c9ddfd7bc72b827e46c77eb34fdbc307c4c7e0be2a0ff71c6b0c3ab9351b5383f85c52c2b460c58afab53508504570367bb5137d5e490a9a018e857a9535fb6364afd27ce1dfe812269ce0fc1bdfd4a9ae6f449e43802eeba8020c91fb73d7ecb43400b9dba8c7f4718dc8172b28cbf6c0a77e6a8b35899e2507d234fd970112b9ae8aa0a757734a09aa1f24d12919133d2d326d2594bff7a8859ccc84a01d0124f172b7067ab7bca790bce6723aa7b626d33c3462645851cf5faba5f8274f461daccd3cf0965551128de56502aa72cf289165953862dece39095213eb88efe5722af5736eb05158027ea2a1d550cf890ea74c79fd183172f00b0136b29fc057363a657c758aedecd614d52259d4bf95c7326a3c7580cd30e5f579e05e57bff6c1d1b4b646121c5f57a7ec41ec3d90186ef202323b77c535e8db682d59e2564a3ae9ef18e595');
INSERT INTO fedb.log VALUES ('\x2ccaedaa5bedab7f6e16bd953831d180010000000000000002e8d9c1e74e5c9549f401c76c7a6847baada9a5ba3dcc3bb06747dc862c7acd34f703985834450deed73cf33e75542dd87482e38a5cd6bb3a6cb20c215875c8320889b77786e482acaabdca3f2e7a644065c550481b48859616832b6728513a41e15439bb95645955d39f8dc30d7af6b0fd56b9bdac2ceda06f1baeaf6f69519710d93752e1278a8f0918d68cf0da7b0e');
INSERT INTO fedb.log VALUES ('\x2ccaedaa5bedab7f6e16bd953831d180010000000000000003fc2952a5e5163aca5246df863dce1b5078b93039d8c692b10a174b5e60c46d98e3051c4cb5f03cbd9dfc1993c4fd6e35ca30f58a177171329668d70cf67a39cd5f77006f11b2cfaa9536d60d20152babca10e9693de344dd988a6f4bd9a20ef85f5417ae1262d000250da0a673586560f14ea7844cb182e68acbdb70f54bc7e56d58fdb8376d77ce25b69d2e903e1d1d');
INSERT INTO fedb.log VALUES ('\x2ccaedaa5bedab7f6e16bd953831d18001000000000000000408901cfbd7b9be4e8d61f9ac6dff398c3f90b937e40b58c3175f0e362872c62b888f74c179186e68b6c55e4a7a6dabb8d361bc5f129b2e138f4de5f4db673e66d62147f067aeb014cf6e6406f6431cf4abfca6b6e3b71a068bb8315ab59fa67d48d43fbdb680327c8c88e347c2def3cf487abb7c118542ead3a1be6b7a1bb03b8893845d9ad811b8fafae67985a039ec');
INSERT INTO fedb.log VALUES ('\x2ccaedaa5bedab7f6e16bd953831d18001000000000000000534f777f8fe2628a08a4a6d234f4831081356f5e8d7879e255076e3eb379db87a32b2c35d8050f5feb85acbbce78220a30781f6c1ebdcf533b6daa589c00a75e63d7aea7d9bae151e4e160f3b3916a36eb84c6504a2f78dd512a056aa47208ecb7066ec43cf54068eecdfee0a892620b2e42aad58f49ad124223392903f80cb51a41a0d95f75f3a220c929ce480ee4f40');
INSERT INTO fedb.partition_type VALUES ('p1', 1043, 44);
INSERT INTO fedb.partition_type VALUES ('p2', 1043, 84);
INSERT INTO fedb.partition_type VALUES ('p3', 1042, 9);
INSERT INTO fedb.partition_type VALUES ('p4', 1700, 786438);
INSERT INTO fedb.partition_type VALUES ('p5', 23, -1);
INSERT INTO fedb.partition_type VALUES ('p6', 21, -1);
INSERT INTO fedb.partition_type VALUES ('p7', 20, -1);
INSERT INTO fedb.partition_type VALUES ('p8', 701, -1);
INSERT INTO fedb.partition_type VALUES ('p9', 700, -1);
INSERT INTO fedb.partition_type VALUES ('p10', 16, -1);
INSERT INTO fedb.partition_type VALUES ('p11', 1082, -1);
INSERT INTO fedb.partition_type VALUES ('p12', 1083, -1);
INSERT INTO fedb.partition_type VALUES ('p13', 1114, -1);
INSERT INTO fedb.partition_type VALUES ('p14', 1184, -1);
INSERT INTO fedb.partition_type VALUES ('p15', 2950, -1);
INSERT INTO fedb.partition_type VALUES ('p16', 17, -1);
INSERT INTO fedb.partition_type VALUES ('p17', 25, -1);
INSERT INTO fedb.partition_type VALUES ('p18', 25, -1);
INSERT INTO fedb.partition_type VALUES ('p20', 1700, -1);
INSERT INTO fedb.store VALUES (true, 1, '\xda36fec599bfa8f09fbaf0a86271df70d2e1d52de3a124370dca4e397ded8f4c313cf6b9414801af', '\xae0000937fa898ac5e105d302583a0f134af80f56a13ac246253f20c9b87037c', 1048576);
INSERT INTO public.kept VALUES (2, 'a', 281474976710907, 562949953421563, 844424930132219, 1125899906842875, 1407374883553531, 1688849860264187, 1970324836974843, 2251799813685499, 2533274790396155, 2814749767106811, 3096224743817467, 3377699720528123, 3659174697238779, NULL, NULL, 4503599627370747, 4785074604081403, 'e88e08c2-c46a-c4d6-5ddd-da279bdbe905', '97e7b525-abf1-c9ba-70ec-7208a44db74f');
INSERT INTO public.kept VALUES (3, 'b', 281474976711158, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.kept VALUES (1, 'a', 281474976711660, 562949953421312, 844424930131968, 1125899906843126, 1407374883553280, 1688849860263936, 1970324836974592, 2251799813685248, 2533274790395904, 2814749767106560, 3096224743817216, 3377699720527872, 3659174697238528, 3940649673949184, 4222124650659840, 4503599627370496, 4785074604081152, '41fff53a-a74b-21d4-a946-094cf9e08245', '5f4d7bbd-3346-a718-135d-6fc9243e2dab');
SELECT pg_catalog.setval('fedb.epoch', 850686608075645627, true);
SELECT pg_catalog.setval('fedb.key_id', 2, true);
SELECT pg_catalog.setval('fedb.partition_id', 20, true);
SELECT pg_catalog.setval('public.kept_id_seq', 4, true);
ALTER TABLE ONLY "Old Schema"."Kept"
    ADD CONSTRAINT "Kept_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY fedb.catalog_change
    ADD CONSTRAINT catalog_change_pkey PRIMARY KEY (version);
ALTER TABLE ONLY fedb.catalog
    ADD CONSTRAINT catalog_pkey PRIMARY KEY (only_row);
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
CREATE INDEX kept_by_pay ON public.kept USING btree (pay);
GRANT USAGE ON SCHEMA fedb TO PUBLIC;
REVOKE USAGE ON SCHEMA public FROM PUBLIC;
GRANT ALL ON SCHEMA public TO PUBLIC;
GRANT USAGE ON SEQUENCE fedb.key_id TO PUBLIC;
GRANT SELECT ON TABLE fedb.logical_attribute TO PUBLIC;
GRANT SELECT ON TABLE fedb.logical_index TO PUBLIC;
