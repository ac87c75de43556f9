-- MERGE that must give the twin's count and rows, and leave the twin's tables.

-- As Hibernate writes an upsert, and the update of an optional secondary table
merge into dept as t using (select cast(?{1} as integer) id, cast(?{'x'} as text) title, cast(?{7.125} as numeric) budget) as s on (t.id=s.id)
    when not matched then insert (id, title, budget) values (s.id, s.title, s.budget) when matched then update set title=s.title, budget=s.budget
merge into dept as t using (select cast(?{9} as integer) id, cast(?{'x'} as text) title, cast(?{7} as numeric) budget) as s on (t.id=s.id)
    when not matched then insert (id, title, budget) values (s.id, s.title, s.budget) when matched then update set title=s.title, budget=s.budget
merge into dept as t using (select cast(?{3} as integer) id, cast(?{NULL} as text) title, cast(?{NULL} as numeric) budget) as s on (t.id=s.id)
    when not matched then insert (id, title, budget) values (s.id, s.title, s.budget)
    when matched and s.title is null and s.budget is null then delete when matched then update set title=s.title, budget=s.budget

-- Listed sources
MERGE INTO emp e USING (SELECT ?{'bob@x.test'} AS email, ?{5} AS bonus) s ON e.email = s.email WHEN MATCHED THEN UPDATE SET pay = pay + bonus
MERGE INTO emp e USING (SELECT ?{'cy@x.test'} AS email) s ON e.email = s.email
    WHEN NOT MATCHED THEN INSERT (name, email) VALUES (?{'Cy'}, email) WHEN MATCHED THEN DO NOTHING RETURNING e.id, e.email
MERGE INTO dept d USING (VALUES (?{1}, ?{10.5}), (?{9}, ?{20.5}), (3, NULL)) s (id, budget) ON d.id = s.id
    WHEN MATCHED THEN UPDATE SET budget = d.budget + s.budget WHEN NOT MATCHED THEN INSERT VALUES (id, 'new', budget)
MERGE INTO emp e USING (VALUES (?{'bob@x.test'}, ?{'B'}), (?{'cy@x.test'}, 'C')) s (email, name) ON e.email = s.email
    WHEN MATCHED THEN UPDATE SET name = s.name WHEN NOT MATCHED THEN INSERT (name, email) VALUES (s.name, s.email)
MERGE INTO dept d USING (VALUES (1), (9)) s (id) ON d.id = s.id WHEN MATCHED THEN UPDATE SET budget = ?{1} WHEN NOT MATCHED THEN INSERT (id, budget) VALUES (id, ?{2})

-- Tables and queries as sources
MERGE INTO dept d USING visit v ON d.id = v.id
    WHEN MATCHED AND d.budget IS NULL THEN DELETE
    WHEN MATCHED AND v.fee > ?{100} THEN UPDATE SET budget = d.budget - v.fee, title = title || v.kind
    WHEN MATCHED THEN UPDATE SET title = ?{'cheap'}
    WHEN NOT MATCHED AND fee IS NULL THEN DO NOTHING
    WHEN NOT MATCHED AND fee < ?{1} THEN INSERT (id) VALUES (id)
    WHEN NOT MATCHED THEN INSERT VALUES (id + 10, kind, fee * 2)
    RETURNING merge_action(), d.*, v.kind, v.fee
MERGE INTO dept d USING (SELECT dept_id, sum(pay) AS total FROM emp WHERE dept_id IS NOT NULL GROUP BY 1) s ON d.id = s.dept_id + 1
    WHEN MATCHED AND total > coalesce(budget, 0) THEN UPDATE SET budget = total WHEN NOT MATCHED THEN INSERT (id, budget) VALUES (dept_id, total)
MERGE INTO emp e USING scratch s ON e.name = s.words
    WHEN MATCHED THEN UPDATE SET pay = s.amount, nick = s.words WHEN NOT MATCHED THEN INSERT (name, pay) VALUES (words, amount)
MERGE INTO dept d USING scratch s ON d.id = s.id AND d.budget > ?{2000}
    WHEN MATCHED THEN UPDATE SET budget = budget / s.amount WHEN NOT MATCHED THEN INSERT (id, title) VALUES (s.id + 10, s.words)
MERGE INTO visit v USING emp e JOIN dept d ON d.id = e.dept_id ON v.emp_id = e.id AND v.fee > e.pay WHEN MATCHED THEN DELETE RETURNING v.*
MERGE INTO visit v USING scratch s ON v.id = s.id WHEN MATCHED AND s.id = 1 THEN UPDATE SET emp_id = 4;
    INSERT INTO visit VALUES (8, 4, 'x', 1, 'flu'), (9, 1, 'x', 1, 'flu') ON CONFLICT DO NOTHING
MERGE INTO dept d USING emp e ON d.id = e.dept_id WHEN MATCHED AND e.name = ?{'Bob'} THEN UPDATE SET budget = budget / e.pay
MERGE INTO scratch s USING emp e ON s.id = e.id WHEN MATCHED AND e.age > ?{40} THEN DELETE WHEN NOT MATCHED AND e.active THEN INSERT VALUES (e.id, nick)
MERGE INTO dept d USING scratch s ON d.id = s.id WHEN MATCHED THEN UPDATE SET budget = (SELECT max(pay) FROM emp WHERE dept_id = s.id), title = (SELECT min(kind) FROM visit)
MERGE INTO dept d USING (SELECT * FROM visit ORDER BY fee DESC NULLS LAST LIMIT 2) v ON d.id = v.id WHEN NOT MATCHED THEN INSERT VALUES (id, kind, fee)
MERGE INTO dept d USING emp e ON d.id = e.id AND e.name = ?{'Nobody'} WHEN MATCHED THEN UPDATE SET budget = 1 RETURNING d.id
WITH rich AS (SELECT id, pay FROM emp WHERE pay > ?{200}) MERGE INTO dept USING rich ON dept.id = rich.id
    WHEN MATCHED THEN UPDATE SET budget = pay WHEN NOT MATCHED THEN INSERT (id, budget) VALUES (rich.id, pay)
WITH m AS (MERGE INTO dept d USING visit v ON d.id = v.id WHEN MATCHED THEN UPDATE SET budget = v.fee RETURNING d.budget) SELECT sum(budget) FROM m

-- Nothing for the enclave to decide
MERGE INTO dept d USING scratch s ON d.id = s.id WHEN MATCHED THEN UPDATE SET title = s.words WHEN NOT MATCHED BY SOURCE THEN DELETE RETURNING *
MERGE INTO dept d USING scratch s ON d.id = s.id + 2 WHEN NOT MATCHED THEN INSERT (id, title) VALUES (s.id + 2, words)
