-- Two transactions each, which commit at their end. Rows start as (id, team, pay, email): (1, 1, 100, 'a'), (2, 1, 50, 'b'),
-- (3, 2, 10, 'c'). All others have no team and a pay below zero. "waits more" says that B locks a row that
-- plaintext would pass over, and so can wait for it or, above READ COMMITTED, fail on it.
lost update
    A: SELECT pay FROM clash WHERE email = 'a'
    A: UPDATE clash SET pay = 110 WHERE email = 'a'
    B: SELECT pay FROM clash WHERE pay >= 100
    B: UPDATE clash SET pay = 120 WHERE pay >= 100
increments
    A: UPDATE clash SET pay = pay + 1 WHERE pay > 60 RETURNING pay
    B: UPDATE clash SET pay = pay * 2 WHERE id = 1 RETURNING pay
compare and set
    A: UPDATE clash SET pay = 101 WHERE id = 1 AND pay = 100
    B: UPDATE clash SET pay = 102 WHERE id = 1 AND pay = 100
read skew
    A: SELECT pay FROM clash WHERE email = 'a'
    A: SELECT sum(pay) FROM clash WHERE pay BETWEEN 20 AND 80
    B: UPDATE clash SET pay = pay + CASE id WHEN 1 THEN -15 ELSE 15 END WHERE team = 1
write skew
    A: SELECT count(*) FROM clash WHERE pay >= 50
    A: UPDATE clash SET pay = 1 WHERE id = 1
    B: SELECT count(*) FROM clash WHERE pay >= 50
    B: UPDATE clash SET pay = 1 WHERE id = 2
write skew on absent values
    A: SELECT id FROM clash WHERE pay = 77
    A: INSERT INTO clash VALUES (4, 3, 88, 'd')
    B: SELECT id FROM clash WHERE pay = 88
    B: INSERT INTO clash VALUES (5, 3, 77, 'e')
write skew on absent keys
    A: SELECT id FROM clash WHERE email = 'e'
    A: INSERT INTO clash VALUES (4, 3, 88, 'd')
    B: SELECT id FROM clash WHERE email = 'd'
    B: INSERT INTO clash VALUES (5, 3, 77, 'e')
write skew on the top row
    A: SELECT id FROM clash ORDER BY pay DESC LIMIT 1
    A: UPDATE clash SET pay = 200 WHERE id = 2
    B: SELECT id FROM clash ORDER BY pay DESC LIMIT 1
    B: UPDATE clash SET pay = 300 WHERE id = 3
write skew on sums
    A: INSERT INTO clash SELECT 4, 2, sum(pay), 'd' FROM clash WHERE team = 1
    B: INSERT INTO clash SELECT 5, 1, sum(pay), 'e' FROM clash WHERE team = 2
phantom
    A: SELECT id FROM clash WHERE pay > 40 ORDER BY pay
    A: SELECT team, max(pay) FROM clash WHERE pay > 40 GROUP BY team ORDER BY 2
    B: INSERT INTO clash VALUES (4, 2, 70, 'd')
    B: DELETE FROM clash WHERE pay = 50
phantom at the top
    A: SELECT id FROM clash ORDER BY pay DESC LIMIT 2
    A: SELECT id FROM clash ORDER BY pay DESC LIMIT 2
    B: UPDATE clash SET pay = 110 - pay WHERE pay > 0
a waiting update whose row stops matching
    A: UPDATE clash SET pay = 5 WHERE id = 1
    B: UPDATE clash SET team = 9 WHERE pay > 40
a waiting update whose row still matches
    A: UPDATE clash SET pay = 45 WHERE id = 1
    B: UPDATE clash SET team = 9, pay = pay + 1 WHERE pay > 40
a row that starts to match
    A: UPDATE clash SET pay = 60 WHERE id = 3
    B: UPDATE clash SET team = 9 WHERE pay > 40
a waiting delete
    A: UPDATE clash SET pay = pay + 50 WHERE team = 1
    B: DELETE FROM clash WHERE pay = 100
a waiting update of a deleted row
    A: DELETE FROM clash WHERE email = 'a'
    B: UPDATE clash SET pay = pay + 1 WHERE pay >= 50
a waiting lock
    A: UPDATE clash SET pay = 20 WHERE id = 1
    B: SELECT id, pay FROM clash WHERE pay > 15 ORDER BY id FOR UPDATE
writes to different rows
    A: UPDATE clash SET pay = pay + 1 WHERE pay = 100
    B: UPDATE clash SET pay = pay + 1 WHERE pay = 50
a condition on two columns, waits more
    A: UPDATE clash SET pay = 11 WHERE id = 3
    B: UPDATE clash SET pay = pay + 1 WHERE pay > team * 60
one key twice
    A: INSERT INTO clash VALUES (4, 3, 1, 'new')
    B: UPDATE clash SET email = 'new' WHERE pay = 50
a key that is freed
    A: UPDATE clash SET email = 'z' WHERE pay = 100
    B: INSERT INTO clash VALUES (4, 3, 1, 'a') ON CONFLICT DO NOTHING
upserts
    A: INSERT INTO clash VALUES (4, 3, 1, 'new') ON CONFLICT (email) DO UPDATE SET pay = excluded.pay
    B: INSERT INTO clash VALUES (5, 3, 2, 'new') ON CONFLICT (email) DO UPDATE SET pay = excluded.pay
upserts that add
    A: INSERT INTO clash VALUES (4, 3, 1, 'new') ON CONFLICT (email) DO UPDATE SET pay = clash.pay + excluded.pay
    B: INSERT INTO clash VALUES (5, 3, 2, 'new') ON CONFLICT (email) DO UPDATE SET pay = clash.pay + excluded.pay
a savepoint releases its locks and values
    A: SAVEPOINT s; UPDATE clash SET pay = 7 WHERE pay = 100
    A: ROLLBACK TO s
    B: UPDATE clash SET pay = pay + 1 WHERE pay >= 100
skip locked
    A: SELECT id FROM clash WHERE pay > 40 ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED
    B: SELECT id FROM clash WHERE pay > 40 ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED
a queue in the order of values
    A: SELECT id FROM clash WHERE pay > 0 ORDER BY pay LIMIT 1 FOR UPDATE SKIP LOCKED
    B: SELECT id FROM clash WHERE pay > 0 ORDER BY pay LIMIT 1 FOR UPDATE SKIP LOCKED
nowait
    A: UPDATE clash SET pay = pay + 1 WHERE pay = 100
    B: SELECT id FROM clash WHERE pay = 50 FOR UPDATE NOWAIT
    B: SELECT id FROM clash WHERE pay > 60 FOR UPDATE NOWAIT
shared locks
    A: SELECT id FROM clash WHERE pay = 100 FOR SHARE
    B: SELECT id FROM clash WHERE pay >= 50 ORDER BY pay FOR SHARE
    B: UPDATE clash SET pay = 0 WHERE pay = 100
an update above the mean, waits more
    A: UPDATE clash SET pay = 20 WHERE id = 1
    B: UPDATE clash SET team = 9 WHERE team > 0 AND pay > (SELECT avg(pay) FROM clash WHERE team > 0)
an update from another row
    A: UPDATE clash SET pay = pay + 5 WHERE team = 1
    B: UPDATE clash c SET pay = c.pay + o.pay FROM clash o WHERE c.id = 1 AND o.id = 2
