-- The data key, once under each master key.
CREATE TABLE IF NOT EXISTS fedb.wrapping (wrapped bytea NOT NULL);

DO $$
BEGIN
    IF EXISTS (SELECT FROM fedb.store WHERE format = 1) THEN
        INSERT INTO fedb.wrapping SELECT wrapped_key FROM fedb.store;
        ALTER TABLE fedb.store DROP COLUMN wrapped_key;
    END IF;
END $$;
