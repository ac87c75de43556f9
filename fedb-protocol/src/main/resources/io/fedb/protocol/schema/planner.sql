-- The functions that planned statements call.

-- Fails a statement whose plan is stale: a name now means another table than the one expected (unless that is 0) or,
-- if a shape is given, that table's columns have changed. It is declared immutable so that PostgreSQL runs it while
-- planning, which it does again after any such change, and not for each execution. On SQLSTATE 26000 the driver plans again.
CREATE OR REPLACE FUNCTION fedb.unchanged(relation regclass, expected oid, shape text) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    stale boolean := expected <> 0 AND relation::oid <> expected;
BEGIN
    -- A condition with a subquery starts an executor, so most callers are spared it.
    IF shape <> '' THEN
        stale := stale OR shape IS DISTINCT FROM fedb.shape(relation)
            -- A snapshot from before a wait for the table's lock lacks a new column, but this function sees it.
            OR has_column_privilege(
                relation, (SELECT relnatts + 1 FROM pg_class WHERE oid = relation)::smallint, 'SELECT') IS NOT NULL;
    END IF;
    IF stale THEN
        RAISE EXCEPTION 'the plan for table % is out of date', relation USING ERRCODE = '26000';
    END IF;
    RETURN true;
END
$$;

-- A digest of the names, types and defaults of a table's columns. A function in SQL would plan its query for each call.
CREATE OR REPLACE FUNCTION fedb.shape(relation regclass) RETURNS text
LANGUAGE plpgsql STABLE PARALLEL SAFE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN (
        SELECT left(encode(sha256(convert_to(
                   coalesce(string_agg(format('%I %s %s %s', attname, atttypid, atttypmod, d.oid), ',' ORDER BY attnum), ''),
                   'UTF8')), 'hex'), 16)
        FROM pg_attribute LEFT JOIN pg_attrdef d ON adrelid = attrelid AND adnum = attnum
        WHERE attrelid = relation AND attnum > 0 AND NOT attisdropped);
END
$$;

-- The partitions of the tables that each recent version of the catalog changed.
CREATE TABLE IF NOT EXISTS fedb.catalog_change (version bigint PRIMARY KEY, partitions integer[] NOT NULL);

-- Writes fedb.is_current anew. That fails a statement that was planned under an older catalog than the last to change
-- its table, as one is that waited for the DDL's lock. The changes are in its body because a table would be read from
-- the statement's old snapshot, and because replacing it makes PostgreSQL plan its callers again.
CREATE OR REPLACE FUNCTION fedb.note_change(new_version bigint, changed integer[]) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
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
$$;
SELECT fedb.note_change(0, '{}') WHERE to_regproc('fedb.is_current') IS NULL;

-- Whether the transaction keeps a snapshot that is older than a version of the catalog.
CREATE OR REPLACE FUNCTION fedb.is_before(newer bigint) RETURNS boolean
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT max(version) < newer AND current_setting('transaction_isolation') <> 'read committed' FROM fedb.catalog_change
$$;

GRANT EXECUTE ON FUNCTION fedb.unchanged(regclass, oid, text), fedb.shape(regclass), fedb.is_current(integer, bigint),
    fedb.is_before(bigint) TO PUBLIC;

-- Hands the server a record from the WHERE of ON CONFLICT DO UPDATE, and leaves the row locked but unchanged. Only there
-- does PostgreSQL show the existing row beside the proposed one, and a notice is the one way out that writes nothing.
CREATE OR REPLACE FUNCTION fedb.report(fields bytea) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    RAISE INFO USING ERRCODE = '01FED', MESSAGE = pg_catalog.encode(fields, 'hex');
    RETURN false;
END
$$;

-- Fails a write if the enclave has marked any of its rows, as it does one that an upsert proposes again.
CREATE OR REPLACE FUNCTION fedb.fail_if_any(marks boolean[], state text, message text) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF true OPERATOR(pg_catalog.=) ANY (marks) THEN
        RAISE USING MESSAGE = message, ERRCODE = state;
    END IF;
    RETURN true;
END
$$;
-- Format 2 had these in its place.
DROP FUNCTION IF EXISTS fedb.updates_once(boolean[]), fedb.refuses_any(boolean[], text);

-- Fails an UPDATE at its first row, if the enclave has found that the new values break a CHECK.
CREATE OR REPLACE FUNCTION fedb.violates(message text) RETURNS bigint LANGUAGE plpgsql VOLATILE AS $$
BEGIN
    RAISE USING MESSAGE = message, ERRCODE = '23514';
END
$$;

GRANT EXECUTE ON FUNCTION fedb.report(bytea), fedb.fail_if_any(boolean[], text, text), fedb.violates(text) TO PUBLIC;
