-- CREATE SCHEMA IF NOT EXISTS would need a privilege on the database that the owner may have given up since.
DO $$ BEGIN IF to_regnamespace('fedb') IS NULL THEN CREATE SCHEMA fedb; END IF; END $$;
GRANT USAGE ON SCHEMA fedb TO PUBLIC;

CREATE TABLE IF NOT EXISTS fedb.store (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    format integer NOT NULL,
    key_check bytea NOT NULL,
    -- No FID with a slot at or above this has left an enclave.
    slot_ceiling bigint NOT NULL DEFAULT 0
);

CREATE TABLE IF NOT EXISTS fedb.catalog (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    version bigint NOT NULL,
    sealed bytea NOT NULL,
    key_ring bytea NOT NULL
);

CREATE TABLE IF NOT EXISTS fedb.log (record bytea NOT NULL);
-- Sealed records do not compress.
ALTER TABLE fedb.log ALTER COLUMN record SET STORAGE EXTERNAL;
-- Otherwise a publication of all tables would forbid a checkpoint's DELETE.
ALTER TABLE fedb.log REPLICA IDENTITY FULL;

-- The last checkpoint: a manifest, which names the blocks of the page tables, which name those of the pages.
CREATE TABLE IF NOT EXISTS fedb.page (id bigint PRIMARY KEY, sealed bytea NOT NULL);
ALTER TABLE fedb.page ALTER COLUMN sealed SET STORAGE EXTERNAL;

CREATE TABLE IF NOT EXISTS fedb.manifest (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    -- These are NULL until the first checkpoint.
    id bigint,
    sealed bytea,
    written timestamptz
);
INSERT INTO fedb.manifest DEFAULT VALUES ON CONFLICT DO NOTHING;

-- Names the active server. It is a sequence because a row would be read from a transaction's old snapshot, and its
-- value is random so that only that server can call the functions which ask for it.
CREATE SEQUENCE IF NOT EXISTS fedb.epoch;

-- Advisory locks have the class 1178944578, "FEDB" in ASCII. The active server holds lock 0, transactions that have
-- written to the log share lock 1, and one that changes the catalog holds lock 2. The server shares lock 65536 + N
-- while a connection that came with master key N is open.

-- The result is whether a commit will outlive a crash.
-- Every name is qualified, since setting search_path would cost each write more than the rest of the function does.
CREATE OR REPLACE FUNCTION fedb.append(epoch bigint, sealed bytea) RETURNS boolean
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
    RETURN pg_catalog.current_setting('synchronous_commit') OPERATOR(pg_catalog.<>) 'off';
END $$;

CREATE OR REPLACE FUNCTION fedb.lock_catalog() RETURNS void
LANGUAGE sql SET search_path = pg_catalog, pg_temp AS 'SELECT pg_advisory_xact_lock(1178944578, 2)';

CREATE OR REPLACE FUNCTION fedb.read_catalog() RETURNS bytea
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS 'SELECT sealed FROM fedb.catalog';

CREATE OR REPLACE FUNCTION fedb.store_catalog(epoch bigint, next_version bigint, next_sealed bytea, changed text)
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

GRANT EXECUTE ON FUNCTION fedb.append, fedb.lock_catalog, fedb.read_catalog, fedb.store_catalog TO PUBLIC;
