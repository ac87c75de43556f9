-- What DDL and metadata need in schema fedb. Nothing here is trusted: the driver goes by the sealed catalog.

CREATE SEQUENCE IF NOT EXISTS fedb.partition_id AS integer;
CREATE SEQUENCE IF NOT EXISTS fedb.key_id AS integer;
GRANT USAGE ON SEQUENCE fedb.key_id TO PUBLIC;

-- The declared type of each confidential column, for metadata. Built-in types keep their OIDs in every version.
CREATE TABLE IF NOT EXISTS fedb.partition_type (
    domain_name name PRIMARY KEY,
    type_oid oid NOT NULL,
    type_modifier integer NOT NULL
);
-- The plain columns that share a CHECK with a confidential column of the same table.
ALTER TABLE fedb.partition_type ADD COLUMN IF NOT EXISTS checked name[] NOT NULL DEFAULT '{}';

-- Makes the domain for a new confidential column and returns its partition. The numbers are those of
-- io.fedb.protocol.Fid: the last partition, the bits of an offset, and the stride between offsets.
CREATE OR REPLACE FUNCTION fedb.create_partition(type_oid oid, type_modifier integer) RETURNS integer
LANGUAGE plpgsql STRICT SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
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

-- Only the owner of a table that uses a domain can change what is recorded of it.
CREATE OR REPLACE FUNCTION fedb.owns_column_of(domain_name name) RETURNS boolean
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
    SELECT EXISTS (
        SELECT FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid
        WHERE a.atttypid = to_regtype('fedb.' || domain_name) AND pg_has_role(session_user, c.relowner, 'MEMBER'))
$$;

CREATE OR REPLACE FUNCTION fedb.note_checked(domains name[], plain name[]) RETURNS void
LANGUAGE sql STRICT SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    UPDATE fedb.partition_type SET checked = plain
    WHERE domain_name = ANY (domains) AND checked <> plain AND fedb.owns_column_of(domain_name)
$$;

-- Records a widened column.
CREATE OR REPLACE FUNCTION fedb.retype_partition(id integer, new_oid oid, new_modifier integer) RETURNS void
LANGUAGE sql STRICT SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    UPDATE fedb.partition_type SET type_oid = new_oid, type_modifier = new_modifier
    WHERE domain_name = 'p' || id AND fedb.owns_column_of(domain_name)
$$;

-- Drops a partition's domain unless a column still uses it, which is why any role may call this.
CREATE OR REPLACE FUNCTION fedb.drop_partition(id integer) RETURNS void
LANGUAGE plpgsql STRICT SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    EXECUTE format('DROP DOMAIN fedb.%I', 'p' || id);
    DELETE FROM fedb.partition_type WHERE domain_name = 'p' || id;
EXCEPTION WHEN dependent_objects_still_exist OR undefined_object THEN
    RETURN;
END $$;

-- Stands in for a DEFAULT that only the sealed catalog has. Plans never leave such a column out, so only an INSERT that
-- did not know of it gets here, such as one that waited for the DDL's lock. On 26000 the driver plans again.
CREATE OR REPLACE FUNCTION fedb.sealed_default() RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    RAISE 'a confidential column has a DEFAULT that only FEDB can supply; run the statement again through FEDB'
        USING ERRCODE = '26000';
END $$;

CREATE OR REPLACE FUNCTION fedb.reject_stale_tag() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE check_violation USING MESSAGE = pg_catalog.format(
        'a column of table %I that shares a key with a confidential one can be changed only through FEDB', TG_TABLE_NAME);
END $$;

-- When each fence was raised: as the DDL that made a partition's column confidential committed.
CREATE TABLE IF NOT EXISTS fedb.fence_time (
    id integer PRIMARY KEY, raiser xid8, raised timestamptz, deferred_in timestamptz, deferrals integer);

-- A table's owner may raise its fence again, as the swap of a shadow table does.
CREATE OR REPLACE FUNCTION fedb.raise_fence(partition integer) RETURNS void
LANGUAGE sql STRICT SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SET CONSTRAINTS fedb.stamp DEFERRED;
    DELETE FROM fedb.fence_time WHERE id = partition AND fedb.owns_column_of('p' || partition);
    INSERT INTO fedb.fence_time SELECT partition, pg_current_xact_id() FROM fedb.partition_type WHERE domain_name = 'p' || partition
$$;

-- SET CONSTRAINTS can fire this long before the commit, so it defers itself again. Only a commit goes on firing it.
CREATE OR REPLACE FUNCTION fedb.stamp_fence() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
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

DO $$ BEGIN
    IF NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = 'fedb.fence_time'::regclass) THEN
        CREATE CONSTRAINT TRIGGER stamp AFTER INSERT ON fedb.fence_time INITIALLY DEFERRED
        FOR EACH ROW WHEN (NEW.raised IS NULL) EXECUTE FUNCTION fedb.stamp_fence();
    END IF;
END $$;

-- Volatile, so that it does not read from a snapshot that was taken before a wait. A time still to come means that
-- the database has moved to another clock. The transaction that raised the fence passes it.
CREATE OR REPLACE FUNCTION fedb.is_fenced_off(partition integer) RETURNS boolean
LANGUAGE sql VOLATILE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT coalesce(
        (SELECT (raised BETWEEN transaction_timestamp() AND clock_timestamp()) IS TRUE
                AND raiser IS DISTINCT FROM pg_current_xact_id_if_assigned()
                -- An old snapshot still sees the time before a fence was raised again, and who has deleted it.
                OR CASE WHEN xmax = 0 THEN false ELSE (pg_xact_status((raiser::text::bigint
                    + ((xmax::text::bigint - raiser::text::bigint) & 4294967295))::text::xid8) = 'committed') IS TRUE END
         FROM fedb.fence_time WHERE id = partition),
        current_setting('transaction_isolation') NOT LIKE 'read %')
$$;

-- The predicate of a fence, which is an empty index. It is declared immutable so that each session evaluates it when
-- it first plans a statement on the table, which is after it has the lock, and never again once it has passed.
CREATE OR REPLACE FUNCTION fedb.fence(partition integer) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    IF fedb.is_fenced_off(partition) THEN
        RAISE 'a column became confidential after this transaction began; run it again' USING ERRCODE = '26000';
    END IF;
    RETURN false;
END $$;

-- pg_attribute as it would be for plaintext tables, in the columns that JDBC metadata reads.
CREATE OR REPLACE VIEW fedb.logical_attribute AS
SELECT a.attrelid, a.attname, a.attnum, a.attnotnull, a.attisdropped, a.attidentity, a.attgenerated, a.attacl,
       coalesce(p.type_oid, a.atttypid) AS atttypid,
       coalesce(p.type_modifier, a.atttypmod) AS atttypmod,
       coalesce(declared.typlen, a.attlen) AS attlen
FROM pg_catalog.pg_attribute a
LEFT JOIN (fedb.partition_type p
    JOIN pg_catalog.pg_type stored ON stored.typname = p.domain_name
    JOIN pg_catalog.pg_namespace n ON n.oid = stored.typnamespace AND n.nspname = 'fedb'
    JOIN pg_catalog.pg_type declared ON declared.oid = p.type_oid) ON stored.oid = a.atttypid
WHERE a.attname NOT LIKE 'fedb#_tag#_%' ESCAPE '#';

-- pg_attrdef likewise, without the stand-ins.
CREATE OR REPLACE VIEW fedb.logical_attrdef AS
SELECT d.adrelid, d.adnum, d.adbin FROM pg_catalog.pg_attrdef d
WHERE NOT EXISTS (SELECT FROM pg_catalog.pg_depend
    WHERE classid = d.tableoid AND objid = d.oid AND refobjid = 'fedb.sealed_default'::pg_catalog.regproc);

-- pg_index likewise. A tag column's CHECK has the column's name and lists the key's members before it, so PostgreSQL
-- itself keeps that list right through renames and restores.
CREATE OR REPLACE VIEW fedb.logical_index AS
SELECT i.indexrelid, i.indrelid, i.indisunique, i.indisprimary, i.indisclustered, i.indisvalid, i.indpred, i.indexprs,
       i.indoption::smallint[] AS indoption,
       CASE WHEN tag.oid IS NULL THEN i.indkey::smallint[]
            ELSE tag.conkey[1:place.members] || (i.indkey::smallint[])[i.indnkeyatts:] END AS indkey,
       tag.oid IS NOT NULL AS tagged,
       coalesce(place.members::smallint, i.indnkeyatts) AS indnkeyatts
FROM pg_catalog.pg_index i
LEFT JOIN pg_catalog.pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[0]
    AND a.attname LIKE 'fedb#_tag#_%' ESCAPE '#'
LEFT JOIN pg_catalog.pg_constraint tag ON tag.conrelid = i.indrelid AND tag.contype = 'c' AND tag.conname = a.attname
CROSS JOIN LATERAL (SELECT pg_catalog.array_position(tag.conkey, i.indkey[0]) - 1) place (members)
WHERE NOT EXISTS (SELECT FROM pg_catalog.pg_depend
    WHERE classid = 'pg_catalog.pg_class'::pg_catalog.regclass AND objid = i.indexrelid
        AND refobjid = 'fedb.fence'::pg_catalog.regproc);

-- pg_constraint likewise, for primary keys.
CREATE OR REPLACE VIEW fedb.logical_constraint AS
SELECT c.conrelid, c.conname, c.contype, coalesce(i.indkey[1:i.indnkeyatts], c.conkey) AS conkey
FROM pg_catalog.pg_constraint c
LEFT JOIN fedb.logical_index i ON i.indexrelid = c.conindid AND i.tagged AND c.contype IN ('p', 'u');

-- pg_get_indexdef for one column of an index.
CREATE OR REPLACE FUNCTION fedb.logical_indexdef(index_oid oid, place integer, pretty boolean) RETURNS text
LANGUAGE sql STABLE STRICT AS $$
    SELECT coalesce(
        (SELECT pg_catalog.quote_ident(a.attname)
         FROM fedb.logical_index i JOIN pg_catalog.pg_attribute a ON a.attrelid OPERATOR(pg_catalog.=) i.indrelid
         WHERE i.indexrelid OPERATOR(pg_catalog.=) index_oid AND i.tagged
           AND a.attnum OPERATOR(pg_catalog.=) i.indkey[place]),
        pg_catalog.pg_get_indexdef(index_oid, place, pretty))
$$;

GRANT SELECT ON fedb.logical_attribute, fedb.logical_attrdef, fedb.logical_index, fedb.logical_constraint TO PUBLIC;
GRANT EXECUTE ON FUNCTION fedb.create_partition, fedb.retype_partition, fedb.drop_partition, fedb.logical_indexdef,
    fedb.note_checked, fedb.sealed_default, fedb.reject_stale_tag, fedb.raise_fence, fedb.is_fenced_off, fedb.fence TO PUBLIC;
