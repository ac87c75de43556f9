-- How a server notices that the database is a restored copy. See docs/collection.md.

-- The stamp names the database, table and transaction that wrote the row, so it is wrong in any copy made from a dump.
CREATE TABLE IF NOT EXISTS fedb.origin (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    stamp text NOT NULL DEFAULT '',
    -- Collection spares the slots below until then, since the tables that refer to them may not be loaded yet.
    restored_below bigint NOT NULL DEFAULT 0,
    spared_until timestamptz NOT NULL DEFAULT '-infinity'
);
INSERT INTO fedb.origin DEFAULT VALUES ON CONFLICT DO NOTHING;

-- PostgreSQL empties it after a crash, and in a base backup or a replica.
CREATE UNLOGGED TABLE IF NOT EXISTS fedb.unbroken (present boolean NOT NULL DEFAULT true);

CREATE OR REPLACE FUNCTION fedb.stamp(writer xid) RETURNS text
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
    SELECT concat_ws(' ', oid, 'fedb.origin'::regclass::oid, writer) FROM pg_database WHERE datname = current_database()
$$;

UPDATE fedb.origin SET stamp = fedb.stamp(pg_catalog.pg_current_xact_id()::xid) WHERE NOT EXISTS (SELECT FROM fedb.store);
INSERT INTO fedb.unbroken SELECT WHERE NOT EXISTS (SELECT FROM fedb.store);

CREATE OR REPLACE FUNCTION fedb.has_pg_restore() RETURNS boolean
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
    SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'pg_restore')
$$;

-- A server calls this before it leases slots. The database that a copy was taken from may have gone on to issue FIDs, so
-- the copy leaps far past them, and by a random distance to miss other copies. Leaps take a share of what is left of the
-- lower half of the slots, so the upper half stays for values. The result is whether restored values are being spared.
CREATE OR REPLACE FUNCTION fedb.notice_restore() RETURNS boolean
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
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

-- An operator's word that every table has been restored. It may come before any server has started.
CREATE OR REPLACE FUNCTION fedb.confirm_restore() RETURNS void
LANGUAGE sql SET search_path = pg_catalog, pg_temp AS $$
    SELECT fedb.notice_restore() WHERE pg_try_advisory_xact_lock(1178944578, 0);
    UPDATE fedb.origin SET stamp = fedb.stamp(pg_current_xact_id()::xid), spared_until = '-infinity'
    WHERE stamp = fedb.stamp(xmin)
$$;

-- Why the tables may not hold all their rows just now, if there is a sign of it. A restore makes primary keys last.
CREATE OR REPLACE FUNCTION fedb.restore_sign() RETURNS text
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
    SELECT CASE
        WHEN NOT EXISTS (SELECT FROM fedb.origin WHERE stamp = fedb.stamp(xmin))
            THEN 'the schema fedb was restored while the server ran'
        WHEN NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = 'fedb.origin'::regclass AND contype = 'p')
            THEN 'the restore of this database has not finished'
        WHEN fedb.has_pg_restore() THEN 'pg_restore is connected to this database'
    END
$$;
