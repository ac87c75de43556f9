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
