-- Writes with nested blocks that the enclave finishes.
UPDATE emp SET grade = 9 WHERE id IN (SELECT emp_id FROM visit WHERE diagnosis = ?{'flu'})
UPDATE emp e SET pay = (SELECT avg(pay) FROM emp o WHERE o.grade = e.grade) WHERE pay < (SELECT max(fee) FROM visit)
UPDATE dept d SET budget = (SELECT sum(pay) FROM emp WHERE dept_id = d.id) RETURNING *
UPDATE dept d SET budget = t.total FROM (SELECT dept_id, max(pay) AS total FROM emp GROUP BY 1) t WHERE t.dept_id = d.id
UPDATE dept d SET title = 'x' WHERE id = 1 RETURNING (SELECT max(pay) FROM emp)
DELETE FROM emp e WHERE NOT EXISTS (SELECT 1 FROM visit WHERE emp_id = e.id AND fee > ?{10})
DELETE FROM visit v USING (SELECT id FROM emp ORDER BY age DESC NULLS LAST LIMIT 2) old WHERE old.id = v.emp_id
WITH flu AS (SELECT emp_id FROM visit WHERE diagnosis = ?{'flu'}) DELETE FROM emp WHERE id IN (SELECT emp_id FROM flu)
INSERT INTO dept VALUES (4, 'new', (SELECT sum(pay) FROM emp WHERE age > ?{30}))
UPDATE scratch s SET words = e.nick, amount = (SELECT count(*) FROM dept) FROM emp e WHERE e.id = s.id AND e.age > ?{40}

-- INSERT ... SELECT
INSERT INTO dept SELECT id + 10, nick, pay * 2 FROM emp WHERE age > ?{30} RETURNING *
INSERT INTO emp (id, name, email) SELECT id + 10, words, words || ?{'@z.test'} FROM scratch
INSERT INTO emp (id, name, born) SELECT nextval('emp_id_seq'), ?{'New'}, '2001-02-03' WHERE NOT EXISTS (SELECT 1 FROM emp WHERE name = ?{'New'})
INSERT INTO visit (id, emp_id, diagnosis) SELECT id + 10, id, name FROM emp UNION ALL SELECT id + 20, emp_id, diagnosis FROM visit
    ON CONFLICT DO NOTHING
INSERT INTO dept (id, budget) SELECT dept_id + 10, sum(pay) FROM emp WHERE dept_id > 0 GROUP BY dept_id
INSERT INTO dept SELECT * FROM dept ON CONFLICT (id) DO UPDATE SET budget = excluded.budget
INSERT INTO scratch (id, words) SELECT id, 'x' FROM emp WHERE name = ?{'Ann'}
INSERT INTO dept (id, budget) SELECT id, pay FROM emp WHERE name = ?{'Nobody'}

-- Writes inside WITH
WITH ids (id) AS MATERIALIZED (SELECT id FROM emp WHERE name = ?{'Ann'}),
    raised (id) AS (UPDATE emp e SET pay = e.pay * 1.05, grade = grade + 1 WHERE e.id IN (SELECT id.id FROM ids id) RETURNING id),
    freed AS (UPDATE visit SET fee = ?{0} WHERE emp_id IN (SELECT id FROM ids) RETURNING id) SELECT count(*) FROM ids id
WITH ids AS (SELECT id FROM emp WHERE age = ?{34}), a AS (DELETE FROM visit WHERE emp_id IN (SELECT id FROM ids)),
    b AS (DELETE FROM emp WHERE id IN (SELECT id FROM ids)) SELECT * FROM ids
WITH changed AS (UPDATE emp SET email = upper(email) WHERE id < 3 RETURNING id, email) SELECT * FROM changed
WITH changed AS (UPDATE emp SET age = age + 1 RETURNING age) SELECT sum(age) FROM changed
WITH a AS (INSERT INTO dept VALUES (4, 'a', ?{1.50}) RETURNING budget), b AS (INSERT INTO visit (id, fee) SELECT id + 10, budget FROM dept)
    SELECT * FROM a

-- Joins on confidential values
UPDATE emp e SET grade = o.grade, pay = o.pay FROM emp o WHERE o.code = e.code AND o.id > e.id
DELETE FROM emp USING scratch s WHERE s.words = emp.name

-- Other tables' columns and subqueries in RETURNING
UPDATE emp e SET pay = e.pay + 1, nick = d.title || e.nick FROM dept d WHERE d.id = e.dept_id AND e.age > ?{30} RETURNING e.id, d.title, d.budget, upper(d.title)
UPDATE dept d SET budget = d.budget * 2 FROM dept was WHERE was.id = d.id RETURNING *, d.budget - was.budget, was.budget IS NULL
DELETE FROM visit v USING emp e WHERE e.id = v.emp_id AND v.fee > ?{100} RETURNING v.id, e.nick, e.name
WITH dept AS (SELECT 1 AS id) UPDATE dept SET budget = budget + 1 WHERE id IN (SELECT id FROM dept) RETURNING *

-- A confidential order, which the new rows must not show
INSERT INTO dept (id, budget) SELECT id + 10, pay FROM emp ORDER BY pay DESC NULLS LAST, id LIMIT ?{3}

-- Writes inside the WITH of a write
WITH gone AS (DELETE FROM visit WHERE kind = 'ward' RETURNING *) INSERT INTO dept SELECT id + 10, kind, fee FROM gone
WITH gone AS (DELETE FROM visit WHERE fee > ?{10} RETURNING *) INSERT INTO dept SELECT id + 10, kind, fee * 2 FROM gone RETURNING *
WITH hired AS (INSERT INTO emp (name) VALUES (?{'Cy'}) RETURNING id) INSERT INTO visit (id, emp_id, diagnosis) SELECT 8, id, ?{'new'} FROM hired
WITH hired AS (INSERT INTO emp (name) VALUES (?{'Cy'}) RETURNING id) INSERT INTO scratch (id) SELECT id FROM hired
WITH hired AS (INSERT INTO emp (name) VALUES (?{'Cy'}) RETURNING id) INSERT INTO visit VALUES (8, (SELECT id FROM hired), 'x', ?{1}, ?{'new'})
WITH raised AS (UPDATE emp SET pay = pay + 1) UPDATE dept SET budget = (SELECT sum(pay) FROM emp) RETURNING *
WITH raised AS (UPDATE emp SET pay = pay + 1) INSERT INTO scratch VALUES (3, ?{'raised'}, (SELECT count(*) FROM emp))
WITH noted AS (UPDATE scratch SET amount = 0) DELETE FROM emp WHERE age > ?{40}
WITH a AS (UPDATE scratch s SET words = e.nick FROM emp e WHERE e.id = s.id AND e.age > ?{40} RETURNING s.*) SELECT * FROM a

-- Values that PostgreSQL makes for the rows that the enclave keeps
WITH n AS (SELECT nextval('emp_id_seq') AS id, name FROM emp WHERE age > ?{40}) INSERT INTO emp (id, name) SELECT id, upper(name) FROM n;
    SELECT nextval('emp_id_seq')
WITH n AS (SELECT nextval('emp_id_seq') AS id, name, pay FROM emp WHERE age = ?{34}), a AS (INSERT INTO emp (id, name) SELECT id, name FROM n),
    b AS (INSERT INTO visit (id, emp_id, fee) SELECT id, id, pay FROM n) SELECT count(*) FROM n
INSERT INTO dept (id, budget) SELECT n, -n * ?{1.5} FROM generate_series(10, ?{30}) n

-- Writes to the first rows that can be locked
UPDATE emp SET grade = 7 WHERE id = (SELECT id FROM emp WHERE age > ?{20} ORDER BY pay, id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING *
UPDATE emp SET note = ?{'taken'}, age = age + 1 WHERE id IN (SELECT id FROM emp WHERE active ORDER BY id LIMIT 2 FOR UPDATE)
WITH next AS (SELECT *, ctid AS place FROM visit ORDER BY fee DESC, id LIMIT 1 FOR UPDATE SKIP LOCKED)
    UPDATE visit v SET fee = next.fee * 2, kind = next.kind || '!' FROM next WHERE v.ctid = next.place RETURNING v.*, next.diagnosis
DELETE FROM visit WHERE id = (SELECT id FROM visit WHERE fee > ?{0} ORDER BY diagnosis, id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING fee

-- Several columns from one subquery
UPDATE emp e SET (pay, note) = (SELECT sum(fee), max(diagnosis) || ?{'!'} FROM visit WHERE emp_id = e.id) RETURNING pay
UPDATE emp e SET (nick, pay, grade) = (SELECT title, budget, 3 FROM dept WHERE id = e.dept_id), age = 5 WHERE id < 5
INSERT INTO emp (id, name, pay) VALUES (1, 'x', 5) ON CONFLICT (id) DO UPDATE SET (name, pay) = (SELECT excluded.name, excluded.pay + emp.pay)
