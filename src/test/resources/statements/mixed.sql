-- Statements with fedb.public, on the tables of staff-schema.sql with every confidential column OPTIONAL. Each is rolled
-- back, and must give the twin's results or SQLSTATE, and leave the twin's tables.

-- Values from the driver
INSERT INTO emp (id, name, email, code, pay, age, kids, badge, score, ratio, active, born, starts, seen, paid, token, photo, note)
    VALUES (9, fedb.public(?{'Pia'}), fedb.public(?{'pia@x.test'}), fedb.public(?{'P'}), fedb.public(?{1.005}), fedb.public(?{-3}),
    fedb.public(?{2}), fedb.public(?{-2147483648}), fedb.public(?{0.1}), fedb.public(?{0.1}), fedb.public(?{true}),
    fedb.public(?{date '2020-02-29'}), fedb.public(?{'10:00'::time}), fedb.public(?{'2020-01-01 10:00'::timestamp}),
    fedb.public(?{'2020-01-01 10:00+02'::timestamptz}), fedb.public(?{'00000000-0000-0000-0000-000000000009'::uuid}),
    fedb.public(?{'\x01'::bytea}), fedb.public(NULL)) RETURNING *
INSERT INTO emp (id, name, pay, active, born) VALUES
    (9, fedb.public(?{'a'}, ?{true}), fedb.public(?{1.005}, ?{true}), fedb.public(?{false}, ?{true}), fedb.public(?{date '2020-01-01'}, ?{true})),
    (10, fedb.public(?{'b'}, ?{false}), fedb.public(?{2.005}, ?{false}), fedb.public(?{true}, ?{false}), fedb.public(?{date '2020-01-02'}, false)),
    (11, fedb.public(?{'c'}, NULL), fedb.public(?{3}, ?{1} < 2), DEFAULT, fedb.public(NULL::date, true)), (12, 'd', 4, true, NULL) RETURNING name, pay + 1
INSERT INTO dept VALUES (4, 'x', fedb.public(?{1} + ?{2.5}))
INSERT INTO dept VALUES (4, 'x', fedb.public(pi()::numeric)), (5, 'y', fedb.public((SELECT max(amount) FROM scratch), ?{true}))
UPDATE emp SET pay = fedb.public(?{7.777}), name = fedb.public(?{'all'}) RETURNING id, pay, name
UPDATE emp SET pay = fedb.public(?{7.777}, ?{true}), note = fedb.public(?{'n'}, ?{false}) WHERE id = ?{2}
UPDATE emp SET pay = fedb.public(?{7.777}, ?{false}), note = fedb.public(?{'n'}, ?{true}) WHERE age > ?{30}
UPDATE emp SET (pay, age) = (fedb.public(?{1}), ?{2}) WHERE email = ?{'bob@x.test'}

-- Values from other columns
UPDATE emp SET note = fedb.public(upper(nick)), age = fedb.public(grade, dept_id = 1)
UPDATE emp SET pay = fedb.public(s.amount * ?{2}, ?{true}) FROM scratch s WHERE s.id = emp.id
UPDATE emp SET pay = fedb.public(pay, fedb.is_public(pay)), email = email, score = fedb.public(age, fedb.is_public(age))
UPDATE visit v SET fee = fedb.public(?{1}) FROM emp e WHERE e.id = v.emp_id AND v.fee > 0 RETURNING e.name, e.pay + 1, e.pay IS NULL
INSERT INTO dept SELECT id + 10, words, fedb.public(amount, id = 1) FROM scratch
INSERT INTO dept SELECT i, 'n', fedb.public(i / 2.0) FROM generate_series(10, 14) i
INSERT INTO dept SELECT id + 10, nick, fedb.public(pay, fedb.is_public(pay)) FROM emp WHERE age > ?{20}
INSERT INTO dept (id, budget) SELECT 9, fedb.public(v, shown) FROM (VALUES (?{1.5}, ?{true})) listed (v, shown)
WITH made AS (INSERT INTO dept VALUES (4, 'x', fedb.public(?{1}, ?{true})), (5, 'y', ?{2}) RETURNING *) SELECT budget FROM made ORDER BY 1

-- Upserts and MERGE
INSERT INTO dept VALUES (1, 'x', fedb.public(?{1})), (2, 'y', ?{2}), (4, 'z', fedb.public(?{3})) ON CONFLICT (id) DO UPDATE SET budget = excluded.budget
INSERT INTO dept VALUES (1, 'x', ?{1}) ON CONFLICT (id) DO UPDATE SET budget = fedb.public(?{2}, ?{true}) RETURNING *
INSERT INTO dept VALUES (1, 'x', fedb.public(?{1})), (2, 'y', ?{2}) ON CONFLICT (id) DO UPDATE SET budget = excluded.budget WHERE dept.budget > excluded.budget
INSERT INTO dept VALUES (1, 'x', fedb.public(?{1})), (2, 'y', ?{2}) ON CONFLICT (id) DO UPDATE SET budget = dept.budget + excluded.budget
INSERT INTO emp (id, name, email) VALUES (9, 'a', fedb.public(?{'ann@x.test'})), (10, 'b', fedb.public(?{'bob@x.test'}))
    ON CONFLICT (email) DO UPDATE SET name = fedb.public(?{'again'})
MERGE INTO dept d USING (VALUES (1, ?{1.5}, ?{true}), (2, ?{2.5}, ?{false}), (4, ?{3.5}, ?{true}), (5, ?{4.5}, ?{false})) s (id, v, shown) ON d.id = s.id
    WHEN MATCHED THEN UPDATE SET budget = fedb.public(s.v, s.shown) WHEN NOT MATCHED THEN INSERT (id, budget) VALUES (s.id, fedb.public(s.v, s.shown))
MERGE INTO dept d USING scratch s ON d.id = s.id * 3 WHEN MATCHED THEN UPDATE SET budget = fedb.public(?{1}, ?{true})
    WHEN NOT MATCHED THEN INSERT VALUES (s.id * 3, s.words, fedb.public(s.amount))

-- Errors
INSERT INTO emp (id, name) VALUES (9, fedb.public(?{'a name that has more than forty characters'}))
INSERT INTO emp (id, name) VALUES (9, fedb.public(?{'a name that has more than forty characters'}, ?{false}))
INSERT INTO emp (id, name) VALUES (9, fedb.public(NULL, ?{true}))
INSERT INTO emp (id, name, email) VALUES (9, 'a', fedb.public(?{'ann@x.test'}))
INSERT INTO emp (id, name, email) VALUES (9, 'a', fedb.public(?{'bob@x.test'}, ?{true}))
UPDATE emp SET pay = fedb.public(?{1e10}, ?{true})
UPDATE emp SET kids = fedb.public(?{40000})
UPDATE emp SET age = fedb.public(?{true})
UPDATE emp SET name = fedb.public(nick)

-- Tests that PostgreSQL makes on the public values
SELECT id FROM emp WHERE pay > fedb.public(?{99}) AND age BETWEEN fedb.public(?{30}) AND fedb.public(?{60})
SELECT id FROM emp WHERE name LIKE fedb.public(?{'A%'}) OR email = fedb.public(?{'bob@x.test'}) OR age < ?{10}
SELECT id FROM emp WHERE NOT (age IN (fedb.public(?{34}), fedb.public(?{51}))) AND code IS DISTINCT FROM fedb.public(?{'z'}::bpchar)
SELECT id, pay < fedb.public(?{100}) FROM emp WHERE age BETWEEN fedb.public(?{30}) AND ?{60} ORDER BY pay, id LIMIT 3
SELECT d.id, e.id FROM dept d LEFT JOIN emp e ON e.dept_id = d.id AND e.pay >= fedb.public(?{100})
SELECT id FROM (SELECT * FROM emp) e WHERE born > fedb.public(?{date '1980-01-01'}) AND age > ?{1}
SELECT id FROM dept d WHERE EXISTS (SELECT FROM emp WHERE dept_id = d.id AND pay > fedb.public(?{200}))
SELECT id FROM emp WHERE age = ANY (fedb.public(?{ARRAY[34, 51]}::int[])) OR name ~ fedb.public(?{'^[a-z]'})
DELETE FROM visit WHERE fee = fedb.public(?{30}) RETURNING *

-- Cells that PostgreSQL passes on
WITH next AS (SELECT * FROM visit WHERE fee > ?{0} ORDER BY id LIMIT 2 FOR UPDATE SKIP LOCKED)
    UPDATE visit v SET fee = next.fee * 2 FROM next WHERE v.id = next.id RETURNING v.*, next.diagnosis
SELECT count(n), count(*) FILTER (WHERE n IS NULL) FROM (SELECT pay AS n FROM emp UNION ALL SELECT e.pay FROM dept d LEFT JOIN emp e ON e.id = d.id * 4) u
