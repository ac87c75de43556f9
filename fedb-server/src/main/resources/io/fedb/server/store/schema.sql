CREATE SCHEMA fedb;
GRANT USAGE ON SCHEMA fedb TO PUBLIC;

CREATE TABLE fedb.store (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    format integer NOT NULL,
    wrapped_key bytea NOT NULL,
    key_check bytea NOT NULL,
    -- No FID with a slot at or above this has left an enclave.
    slot_ceiling bigint NOT NULL DEFAULT 0
);

CREATE TABLE fedb.catalog (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    version bigint NOT NULL,
    sealed bytea NOT NULL
);

CREATE TABLE fedb.log (record bytea NOT NULL);
-- Sealed records do not compress.
ALTER TABLE fedb.log ALTER COLUMN record SET STORAGE EXTERNAL;

-- Names the active server. It is a sequence because a row would be read from a transaction's old snapshot, and its
-- value is random so that only that server can call the functions which ask for it.
CREATE SEQUENCE fedb.epoch;

-- Advisory locks have the class 1178944578, "FEDB" in ASCII. The active server holds lock 0, transactions that have
-- written to the log share lock 1, and one that changes the catalog holds lock 2.

-- Every name is qualified, since setting search_path would cost each write more than the rest of the function does.
CREATE FUNCTION fedb.append(epoch bigint, sealed bytea) RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER AS $$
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

CREATE FUNCTION fedb.lock_catalog() RETURNS void
LANGUAGE sql SET search_path = pg_catalog, pg_temp AS 'SELECT pg_advisory_xact_lock(1178944578, 2)';

CREATE FUNCTION fedb.read_catalog() RETURNS bytea
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS 'SELECT sealed FROM fedb.catalog';

CREATE FUNCTION fedb.store_catalog(epoch bigint, next_version bigint, next_sealed bytea, changed text)
RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM fedb.lock_catalog(), fedb.append(epoch, NULL);
    UPDATE fedb.catalog SET version = next_version, sealed = next_sealed WHERE version = next_version - 1;
    IF NOT FOUND THEN
        RAISE 'the catalog of confidential columns was changed concurrently' USING ERRCODE = '40001';
    END IF;
    PERFORM fedb.note_change(next_version, changed::integer[]);
    RETURN true;
END $$;

-- Default privileges may have given the tables away, or kept the functions back.
DO $$
DECLARE
    grantee text;
BEGIN
    FOR grantee IN
        SELECT DISTINCT CASE WHEN acl.grantee = 0 THEN 'PUBLIC' ELSE acl.grantee::regrole::text END
        FROM pg_class, aclexplode(relacl) acl
        WHERE relnamespace = 'fedb'::regnamespace AND acl.grantee <> relowner
    LOOP
        EXECUTE 'REVOKE ALL ON fedb.store, fedb.catalog, fedb.log, fedb.epoch FROM ' || grantee;
    END LOOP;
END $$;
GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA fedb TO PUBLIC;
