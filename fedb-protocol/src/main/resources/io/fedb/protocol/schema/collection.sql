-- Requests for a collection, and what came of the last. See docs/collection.md.
CREATE TABLE IF NOT EXISTS fedb.collection (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    requested bigint NOT NULL DEFAULT 0,
    served bigint NOT NULL DEFAULT 0,
    waiting_for text,
    finished timestamptz NOT NULL DEFAULT now(),
    ever_finished boolean NOT NULL DEFAULT false,
    freed bigint NOT NULL DEFAULT 0,
    doubts text[] NOT NULL DEFAULT '{}'
);
INSERT INTO fedb.collection DEFAULT VALUES ON CONFLICT DO NOTHING;

CREATE OR REPLACE FUNCTION fedb.request_collection() RETURNS bigint
LANGUAGE sql SET search_path = pg_catalog, pg_temp AS $$
    NOTIFY fedb_collection;
    UPDATE fedb.collection SET requested = requested + 1 RETURNING requested
$$;

-- Every stored column that can hold FIDs of these domains: bare, or inside arrays, ranges, rows and further domains.
CREATE OR REPLACE FUNCTION fedb.holders(domains name[])
RETURNS TABLE (domain_name name, relation oid, table_name text, column_name name, bare boolean, obstacle text)
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp SET jit = off AS $$
WITH RECURSIVE embedding (domain_name, type, bare) AS (
    SELECT typname, oid, true FROM pg_type WHERE typname = ANY (domains) AND typnamespace = 'fedb'::regnamespace
    UNION
    SELECT domain_name, coalesce(c.reltype, objid), false
    FROM embedding
    JOIN pg_depend ON refclassid = 'pg_type'::regclass AND refobjid = type
    LEFT JOIN pg_class c ON classid = c.tableoid AND objid = c.oid
    WHERE classid = refclassid OR c.reltype <> 0
)
SELECT domain_name, c.oid, format('%I.%I', nspname, relname), attname, bare,
    CASE
        WHEN relkind = 'f' THEN 'is a foreign table'
        WHEN relpersistence = 't' THEN 'is another session''s temporary table'
        WHEN relam <> (SELECT oid FROM pg_am WHERE amname = 'heap') THEN 'is not a heap table'
        WHEN NOT (has_schema_privilege(n.oid, 'USAGE') AND has_column_privilege(c.oid, attnum, 'SELECT')
                  AND has_column_privilege(c.oid, 'ctid', 'SELECT'))
            THEN format('cannot be read by the role %I; its owner can run %s', current_user, CASE
                WHEN bare THEN 'SELECT fedb.allow_collection()' ELSE 'GRANT SELECT' END)
        WHEN row_security_active(c.oid) THEN format('has row security, which the role %I does not bypass', current_user)
    END
FROM embedding
JOIN pg_depend ON refclassid = 'pg_type'::regclass AND refobjid = type
JOIN pg_class c ON classid = c.tableoid AND objid = c.oid AND relkind IN ('r', 'm', 'f') AND relispopulated
JOIN pg_namespace n ON n.oid = relnamespace
JOIN pg_attribute ON attrelid = c.oid AND attnum = objsubid
$$;

-- Lets the server's role read the FIDs in the caller's tables, and no other column. It follows every change to the catalog.
CREATE OR REPLACE FUNCTION fedb.allow_collection() RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    server oid := (SELECT nspowner FROM pg_namespace WHERE nspname = 'fedb');
    held record;
BEGIN
    IF current_user = pg_get_userbyid(server) THEN
        RETURN;
    END IF;
    FOR held IN
        SELECT table_name, relnamespace, string_agg(quote_ident(column_name), ', ') AS columns,
            bool_and(has_column_privilege(server, relation, column_name, 'SELECT')
                     AND has_column_privilege(server, relation, 'ctid', 'SELECT')) AS readable
        FROM fedb.holders(ARRAY(SELECT typname FROM pg_type WHERE typnamespace = 'fedb'::regnamespace AND typtype = 'd'))
        JOIN pg_class c ON c.oid = relation
        WHERE bare AND relpersistence <> 't' AND relkind <> 'f'
            AND pg_has_role(relowner, 'USAGE') AND has_schema_privilege(relnamespace, 'USAGE')
        GROUP BY table_name, relnamespace
    LOOP
        IF NOT held.readable THEN
            EXECUTE format('GRANT SELECT (ctid, %s) ON %s TO %s', held.columns, held.table_name, server::regrole);
        END IF;
        IF NOT has_schema_privilege(server, held.relnamespace, 'USAGE')
            AND has_schema_privilege(held.relnamespace, 'USAGE WITH GRANT OPTION')
        THEN
            EXECUTE format('GRANT USAGE ON SCHEMA %s TO %s', held.relnamespace::regnamespace, server::regrole);
        END IF;
    END LOOP;
END $$;

GRANT EXECUTE ON FUNCTION fedb.holders, fedb.allow_collection TO PUBLIC;
