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

-- Records a widened column. Only the owner of a table that uses the partition can change what is recorded.
CREATE OR REPLACE FUNCTION fedb.retype_partition(id integer, new_oid oid, new_modifier integer) RETURNS void
LANGUAGE sql STRICT SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    UPDATE fedb.partition_type SET type_oid = new_oid, type_modifier = new_modifier
    WHERE domain_name = 'p' || id AND EXISTS (
        SELECT FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid
        WHERE a.atttypid = to_regtype('fedb.p' || id) AND pg_has_role(session_user, c.relowner, 'MEMBER'))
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

-- pg_index likewise. A tag column's CHECK has the column's name and lists the key's members in order, so PostgreSQL
-- itself keeps that list right through renames and restores.
CREATE OR REPLACE VIEW fedb.logical_index AS
SELECT i.indexrelid, i.indrelid, i.indisunique, i.indisprimary, i.indisclustered, i.indisvalid, i.indpred, i.indexprs,
       i.indoption::smallint[] AS indoption,
       coalesce(pg_catalog.array_remove(tag.conkey, i.indkey[0]), i.indkey::smallint[]) AS indkey,
       tag.oid IS NOT NULL AS tagged
FROM pg_catalog.pg_index i
LEFT JOIN pg_catalog.pg_constraint tag ON tag.conrelid = i.indrelid AND tag.contype = 'c'
    AND tag.conname LIKE 'fedb#_tag#_%' ESCAPE '#' AND tag.conkey[pg_catalog.cardinality(tag.conkey)] = i.indkey[0];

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

GRANT SELECT ON fedb.logical_attribute, fedb.logical_index TO PUBLIC;
GRANT EXECUTE ON FUNCTION fedb.create_partition, fedb.retype_partition, fedb.drop_partition, fedb.logical_indexdef
    TO PUBLIC;
