-- What runs what, by name: using the relation in the last column also uses the object "used".
-- The kind says when that reaches FIDs:
--   holds      if "used" holds them, or computes on them
--   computes   if "used" computes on them
--   column     if "detail" is a confidential column of "used"
--   trigger    as computes; also if the routine "used" names a confidential column of that relation
--   before     as trigger; also if it names a plain column that shares a key with a confidential one
WITH part (class, oid, owner) AS (
    SELECT tableoid, oid, ev_class FROM pg_rewrite
    UNION ALL SELECT tableoid, oid, polrelid FROM pg_policy
    UNION ALL SELECT tableoid, oid, adrelid FROM pg_attrdef
    UNION ALL SELECT tableoid, oid, conrelid FROM pg_constraint WHERE contype = 'c' AND conname !~ '^fedb_tag_'
    UNION ALL SELECT tableoid, oid, tgrelid FROM pg_trigger WHERE NOT tgisinternal AND tgqual IS NOT NULL
), edge (kind, used, detail, user_oid) AS (
    SELECT CASE WHEN p.oid IS NOT NULL THEN 'computes' WHEN class = 'pg_rewrite'::regclass THEN 'holds' ELSE 'column' END,
           coalesce(p.proname, c.relname), a.attname, owner
    FROM part
    JOIN pg_depend d ON d.classid = part.class AND d.objid = part.oid
    LEFT JOIN pg_proc p ON d.refclassid = p.tableoid AND d.refobjid = p.oid
    LEFT JOIN pg_class c ON d.refclassid = c.tableoid AND d.refobjid = c.oid
    LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = d.refobjsubid
    WHERE owner >= 16384
  UNION
    SELECT CASE WHEN tgtype & 3 = 3 THEN 'before' ELSE 'trigger' END, proname, NULL, tgrelid
    FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid WHERE NOT tgisinternal
  UNION
    SELECT 'computes', relname, NULL, inhparent FROM pg_inherits JOIN pg_class c ON c.oid = inhrelid
  UNION
    SELECT 'computes', relname, NULL, confrelid FROM pg_constraint JOIN pg_class c ON c.oid = conrelid
    WHERE contype = 'f' AND (confupdtype NOT IN ('a', 'r') OR confdeltype NOT IN ('a', 'r'))
)
SELECT kind, used, coalesce(detail, ''), relname FROM edge JOIN pg_class c ON c.oid = user_oid WHERE used IS NOT NULL
