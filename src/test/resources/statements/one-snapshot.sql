-- Writes whose later step reads a table, which READ COMMITTED would show in a later state.
UPDATE emp SET pay = pay + 1 RETURNING id, (SELECT count(*) FROM visit WHERE emp_id = emp.id), (SELECT sum(pay) FROM emp)
DELETE FROM visit WHERE fee > ?{10} RETURNING (SELECT name FROM emp WHERE id = emp_id), fee > (SELECT min(pay) FROM emp WHERE age > ?{40})
WITH raised AS (UPDATE emp SET pay = pay + 1 WHERE id < 3 RETURNING id, pay) UPDATE dept SET budget = budget - r.pay FROM raised r WHERE r.id = dept.id
UPDATE emp SET note = ?{'taken'} WHERE id = 1 OR id = ANY (ARRAY(SELECT id FROM emp WHERE age > 900 ORDER BY pay LIMIT 2 FOR UPDATE))
WITH n AS (INSERT INTO emp (id, name, email) VALUES (90, 'New', ?{'ann@x.test'}) ON CONFLICT DO NOTHING RETURNING id)
    SELECT id FROM n UNION ALL SELECT id FROM emp WHERE email = ?{'ann@x.test'} ORDER BY 1
WITH u AS (UPDATE emp SET pay = pay + 1 WHERE age > ?{30} RETURNING id, dept_id, pay * ?{12} AS yearly, upper(name))
    SELECT u.*, d.title, e.pay FROM u JOIN emp e USING (id) LEFT JOIN dept d ON d.id = u.dept_id ORDER BY id
WITH gone AS (DELETE FROM visit WHERE fee > ?{10} RETURNING emp_id, fee), sums AS (SELECT emp_id, sum(fee) AS total FROM gone GROUP BY 1)
    INSERT INTO dept (id, budget) SELECT emp_id + 10, total + pay FROM sums JOIN emp e ON emp_id = e.id
INSERT INTO dept (id, budget) SELECT dept_id * 2, sum(pay) FROM emp WHERE dept_id > 0 GROUP BY dept_id
    ON CONFLICT (id) DO UPDATE SET budget = dept.budget + excluded.budget RETURNING *, (SELECT count(*) FROM scratch)
INSERT INTO dept (id, budget) SELECT id, pay FROM emp WHERE id < 3 ON CONFLICT (id) DO UPDATE SET title = (SELECT min(words) FROM scratch)
UPDATE emp SET grade = 7 WHERE dept_id = (SELECT dept_id FROM emp ORDER BY pay, id LIMIT 1 FOR UPDATE)
UPDATE dept SET title = 'x' WHERE id = (SELECT id FROM emp ORDER BY pay, id LIMIT 1 FOR UPDATE)
