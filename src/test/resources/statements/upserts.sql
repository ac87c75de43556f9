-- ON CONFLICT that must give the twin's count and rows, and leave the twin's tables.
INSERT INTO dept VALUES (?{1}, 'x', ?{10}) ON CONFLICT (id) DO UPDATE SET budget = dept.budget + excluded.budget
INSERT INTO dept VALUES (?{9}, 'x', ?{10}) ON CONFLICT (id) DO UPDATE SET budget = dept.budget + excluded.budget
INSERT INTO dept AS d VALUES (9, 'a', ?{1}), (2, 'b', ?{2.005}), (8, 'c', NULL), (3, 'd', ?{4}), (1, NULL, 5) ON CONFLICT (id)
    DO UPDATE SET budget = coalesce(d.budget, 0) + excluded.budget * ?{2}, title = d.title || excluded.title || ?{'!'} RETURNING *, xmax = 0, budget * 2
INSERT INTO dept AS d VALUES (1, 'a', ?{1}), (2, 'b', ?{2000}), (7, 'c', 3) ON CONFLICT ON CONSTRAINT dept_pkey
    DO UPDATE SET budget = excluded.budget WHERE d.budget < excluded.budget RETURNING id, budget
INSERT INTO dept AS d VALUES (1, 'a', ?{0}), (2, 'b', 4) ON CONFLICT (id) DO UPDATE SET budget = d.budget / excluded.budget WHERE excluded.budget <> 0
INSERT INTO dept AS d VALUES (1, 'a', 1), (1, 'b', ?{9000}) ON CONFLICT (id) DO UPDATE SET budget = excluded.budget WHERE d.budget < excluded.budget
INSERT INTO dept (id) VALUES (1), (2), (9) ON CONFLICT (id) DO UPDATE SET budget = ?{7}
INSERT INTO dept (id, title) VALUES (1, 'a'), (2, 'b') ON CONFLICT (id) DO UPDATE SET title = excluded.title WHERE dept.budget > ?{2000}
INSERT INTO dept (id) VALUES (1) ON CONFLICT (id) DO UPDATE SET budget = DEFAULT, title = DEFAULT
INSERT INTO dept (id, budget) VALUES (1, ?{1}) ON CONFLICT (id) DO UPDATE
    SET budget = (SELECT max(pay) FROM emp WHERE dept_id = excluded.id) + excluded.budget, title = (SELECT min(words) FROM scratch)
INSERT INTO emp AS e (name, email, pay) VALUES (?{'Cy'}, ?{'bob@x.test'}, ?{1}), ('Di', ?{'di@x.test'}, 2) ON CONFLICT (email)
    DO UPDATE SET pay = e.pay + excluded.pay, name = e.name || excluded.name, grade = e.grade + excluded.grade RETURNING id, name, pay
INSERT INTO emp AS e (name, email) VALUES ('Cy', ?{'bob@x.test'}) ON CONFLICT ON CONSTRAINT emp_email_key DO UPDATE SET email = upper(e.email);
    SELECT id FROM emp WHERE email = 'BOB@X.TEST'
INSERT INTO emp (name, email) VALUES ('Cy', ?{'bob@x.test'}) ON CONFLICT ON CONSTRAINT emp_email_key DO NOTHING
INSERT INTO emp (name, email) VALUES (?{'Cy'}, ?{'bob@x.test'}) ON CONFLICT (email) DO UPDATE SET name = excluded.name, note = ?{'seen'}
INSERT INTO visit AS v VALUES (8, 1, 'x', ?{5}, ?{'flu'}), (9, 2, 'y', 6, ?{'cold'}) ON CONFLICT (diagnosis, emp_id) DO UPDATE SET fee = v.fee + excluded.fee
INSERT INTO visit (id, emp_id) VALUES (1, 4) ON CONFLICT (id) DO UPDATE SET emp_id = excluded.emp_id;
    INSERT INTO visit VALUES (8, 4, 'x', 1, 'flu'), (9, 1, 'x', 1, 'flu') ON CONFLICT DO NOTHING
INSERT INTO dept (id, title) SELECT id * 2, words FROM scratch ON CONFLICT (id) DO UPDATE SET budget = dept.budget * ?{2}
INSERT INTO dept (id, budget) SELECT id, pay FROM emp WHERE name = ?{'Nobody'} ON CONFLICT (id) DO UPDATE SET budget = dept.budget + 1 RETURNING *
WITH gone AS (DELETE FROM visit WHERE fee > ?{100}) INSERT INTO dept VALUES (1, 'a', 1) ON CONFLICT (id) DO UPDATE SET budget = dept.budget + 1
