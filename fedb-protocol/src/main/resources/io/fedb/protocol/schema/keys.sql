-- The key ring shares the catalog's row, since each revision of it seals the catalog under a key of its own.
DO $$
BEGIN
    IF EXISTS (SELECT FROM fedb.store WHERE format = 1) THEN
        ALTER TABLE fedb.catalog ADD COLUMN key_ring bytea;
        UPDATE fedb.catalog SET key_ring = (SELECT wrapped_key FROM fedb.store);
        ALTER TABLE fedb.catalog ALTER COLUMN key_ring SET NOT NULL;
        ALTER TABLE fedb.store DROP COLUMN wrapped_key;
    END IF;
END $$;

CREATE OR REPLACE FUNCTION fedb.read_key_ring() RETURNS bytea
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS 'SELECT key_ring FROM fedb.catalog';

GRANT EXECUTE ON FUNCTION fedb.read_key_ring TO PUBLIC;

-- How far the active server has moved the store to the newest data key.
CREATE TABLE IF NOT EXISTS fedb.resealing (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    data_key integer NOT NULL DEFAULT 1,
    -- Nothing is sealed under an earlier data key than this, not even in a transaction that has yet to commit.
    finished integer NOT NULL DEFAULT 1,
    -- The pages before this FID are done. It is NULL once all are.
    next_fid bigint,
    pages bigint NOT NULL DEFAULT 0,
    waiting_for text
);
INSERT INTO fedb.resealing DEFAULT VALUES ON CONFLICT DO NOTHING;
