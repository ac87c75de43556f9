-- The functions that planned statements call.

-- Fails a statement whose plan is stale: a name now means another table than the one expected (unless that
-- is 0) or, if a shape is given, that table's columns
-- have changed. It is declared immutable so that PostgreSQL runs it while planning, which it does again after any such
-- change, and not for each execution. On SQLSTATE 26000 the driver plans again.
CREATE OR REPLACE FUNCTION fedb.unchanged(relation regclass, expected oid, shape text) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF expected <> 0 AND relation::oid <> expected OR shape <> '' AND shape IS DISTINCT FROM fedb.shape(relation) THEN
        RAISE EXCEPTION 'the plan for table % is out of date', relation USING ERRCODE = '26000';
    END IF;
    RETURN true;
END
$$;

-- A digest of the names, types and defaults of a table's columns.
CREATE OR REPLACE FUNCTION fedb.shape(relation regclass) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE SET search_path = pg_catalog, pg_temp AS $$
    SELECT left(encode(sha256(convert_to(
               coalesce(string_agg(format('%I %s %s %s', attname, atttypid, atttypmod, d.oid), ',' ORDER BY attnum), ''),
               'UTF8')), 'hex'), 16)
    FROM pg_attribute LEFT JOIN pg_attrdef d ON adrelid = attrelid AND adnum = attnum
    WHERE attrelid = relation AND attnum > 0 AND NOT attisdropped
$$;

GRANT EXECUTE ON FUNCTION fedb.unchanged(regclass, oid, text), fedb.shape(regclass) TO PUBLIC;
