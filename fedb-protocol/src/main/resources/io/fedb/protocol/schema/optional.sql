-- What OPTIONAL columns need. There is no function fedb.public, so a statement that uses it past FEDB fails.

-- A subquery passes an OPTIONAL column on as one of these: what the column holds, and what its companion does.
DO $$
DECLARE
    declared pg_type;
BEGIN
    FOR declared IN
        SELECT * FROM pg_type WHERE typnamespace = 'pg_catalog'::regnamespace AND typname IN (
            'bool', 'int2', 'int4', 'int8', 'float4', 'float8', 'numeric', 'bpchar', 'varchar', 'text', 'bytea', 'uuid',
            'date', 'time', 'timestamp', 'timestamptz')
    LOOP
        IF to_regtype('fedb.cell_' || declared.oid) IS NULL THEN
            EXECUTE format('CREATE TYPE fedb.cell_%s AS (fid bigint, clear pg_catalog.%I)', declared.oid, declared.typname);
            EXECUTE format('GRANT USAGE ON TYPE fedb.cell_%s TO PUBLIC', declared.oid);
        END IF;
    END LOOP;
END $$;

-- PostgreSQL only analyses calls of this. In the SQL that it runs, the driver has put a test of the companion.
CREATE OR REPLACE FUNCTION fedb.is_public(cell anyelement) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RAISE feature_not_supported USING MESSAGE = 'fedb.is_public takes a CONFIDENTIAL OPTIONAL column, through FEDB';
END $$;

CREATE OR REPLACE FUNCTION fedb.reject_split_cell() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE check_violation USING MESSAGE = pg_catalog.format(
        'an OPTIONAL column of table %I has its public values in column %I, and the two must change together',
        TG_TABLE_NAME, TG_NAME);
END $$;

GRANT EXECUTE ON FUNCTION fedb.is_public, fedb.reject_split_cell TO PUBLIC;
