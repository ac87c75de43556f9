-- Default privileges may have given the tables away, or kept the functions back. An upgrade leaves the right to read,
-- which a role that takes backups needs.
DO $$
DECLARE
    privileges text := CASE WHEN EXISTS (SELECT FROM fedb.store) THEN 'INSERT, UPDATE, DELETE, TRUNCATE, TRIGGER' ELSE 'ALL' END;
    relation regclass;
    grantee text;
BEGIN
    FOR relation, grantee IN
        SELECT DISTINCT c.oid, CASE WHEN acl.grantee = 0 THEN 'PUBLIC' ELSE acl.grantee::regrole::text END
        FROM pg_class c, aclexplode(relacl) acl
        WHERE relnamespace = 'fedb'::regnamespace AND (relkind = 'r' OR relname = 'epoch') AND acl.grantee <> relowner
    LOOP
        EXECUTE format('REVOKE %s ON %s FROM %s', privileges, relation, grantee);
    END LOOP;
END $$;
