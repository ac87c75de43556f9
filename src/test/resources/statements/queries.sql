-- Queries that must give the twin's answer. Each ?{value} is run as a literal and as a parameter.
-- An outermost ORDER BY makes the order count, so it must leave no visible ties.

-- Carrying values
SELECT * FROM emp
SELECT e.* FROM emp e ORDER BY id DESC
SELECT name, name, id, pay AS "Pay Day", email e FROM emp WHERE id = ?{2}
SELECT name FROM emp WHERE id = ?{404}
SELECT name, grade + ?{1}, upper(nick), ?{'tag'}, now() IS NULL FROM emp WHERE grade >= ?{2}
SELECT name, ARRAY[id, grade], jsonb_build_object('n', nick), interval '1 day' * grade, point(1, 2) FROM emp
SELECT id, name FROM emp ORDER BY grade DESC NULLS LAST, id LIMIT ?{3} OFFSET ?{1}
SELECT id FROM emp WHERE pay IS NULL
SELECT id, pay IS NOT NULL, note IS NULL FROM emp
SELECT count(*), count(pay), count(email) FROM emp
SELECT name FROM emp WHERE id = ?{1} FOR UPDATE
SELECT name FROM emp WHERE id < 3 UNION ALL SELECT name FROM emp WHERE id > 6
SELECT q.n FROM (SELECT id, name AS n FROM emp) q WHERE q.id < ?{3}
WITH few AS (SELECT id, pay FROM emp WHERE grade = ?{2}) SELECT * FROM few
SELECT v.id, (SELECT name FROM emp e WHERE e.id = v.emp_id) FROM visit v
SELECT id FROM visit WHERE emp_id IN (SELECT id FROM emp WHERE email = ?{'ann@x.test'})
SELECT id FROM dept d WHERE EXISTS (SELECT 1 FROM emp e WHERE e.dept_id = d.id AND e.pay IS NULL)
SELECT nick AS name FROM emp WHERE id = 1
SELECT grade AS pay, id FROM emp ORDER BY pay, id
SELECT pay AS grade, id FROM emp ORDER BY grade, id

-- Spelling
select NAME, "name", PUBLIC.EMP.name, Emp.Name from Public."emp" where "pay" > ?{99}
SELECT /* 'a' /* nested */ ; */ name FROM emp WHERE name = /* $1 */ ?{'Bob'}
SELECT id FROM emp WHERE name = 'O''Brien'
SELECT id FROM emp WHERE name = E'O\'Bri\x65n'
SELECT id FROM emp WHERE name = $$O'Brien$$ OR name = $q$Bob$q$
SELECT id FROM emp WHERE name = U&'Zo\00EB'
SELECT id FROM emp WHERE note = 'back\slash'
SELECT id FROM emp WHERE((name)=(?{'Bob'}))AND(pay>1e2)
SELECT id FROM emp WHERE pay>-1 AND pay<.5
SELECT id FROM emp WHERE born = {d '1990-02-28'} OR {fn ucase(name)} = 'BOB'
SELECT n FROM emp AS e (i, d, g, k, n) WHERE n = ?{'Bob'}

-- Comparisons
SELECT id FROM emp WHERE name = ?{'Ann'}
SELECT id FROM emp WHERE ?{'Ann'} = name
SELECT id FROM emp WHERE name <> ?{'Ann'}
SELECT id FROM emp WHERE name != ?{'nobody'}
SELECT id FROM emp WHERE name > ?{'Z'}
SELECT id FROM emp WHERE name = ?{'a value that is far longer than the forty characters of the column'}
SELECT * FROM emp WHERE email = ?{'bob@x.test'}
SELECT id FROM emp WHERE email = ?{'BOB@x.test'}
SELECT id FROM emp WHERE email = ?{'bob@x.test '}
SELECT id FROM emp WHERE email <> ?{'bob@x.test'}
SELECT id FROM emp WHERE NOT (email = ?{'bob@x.test'})
SELECT id FROM emp WHERE email = ?{NULL}
SELECT id FROM emp WHERE NOT (email = ?{NULL})
SELECT id, email = ?{'bob@x.test'}, pay > ?{100} FROM emp
SELECT id FROM emp WHERE badge = ?{7}
SELECT id FROM emp WHERE badge = ?{7.0}
SELECT id FROM emp WHERE badge = ?{6.5}
SELECT id FROM emp WHERE badge = ?{9000000002}
SELECT id FROM emp WHERE code = ?{'A1'}
SELECT id FROM emp WHERE code = ?{'A1      '}
SELECT id FROM emp WHERE code < ?{'B2'}
SELECT id FROM emp WHERE pay = ?{100}
SELECT id FROM emp WHERE pay = ?{100.000}
SELECT id FROM emp WHERE pay = ?{100.001}
SELECT id FROM emp WHERE pay = '250.5'
SELECT id FROM emp WHERE pay >= ?{250.5::float8}
SELECT id FROM emp WHERE pay < ?{0}
SELECT id FROM emp WHERE ?{100} <= pay
SELECT id FROM emp WHERE age > ?{33.5}
SELECT id FROM emp WHERE age < ?{9000000000}
SELECT id FROM emp WHERE kids <= ?{70000}
SELECT id FROM emp WHERE score = ?{1.5}
SELECT id FROM emp WHERE ratio > ?{0.25::real}
SELECT id FROM emp WHERE active
SELECT id FROM emp WHERE NOT active
SELECT id FROM emp WHERE active = ?{false}
SELECT id FROM emp WHERE active IS NOT TRUE
SELECT id FROM emp WHERE born < ?{DATE '1990-02-28'}
SELECT id FROM emp WHERE born >= '2000-02-29'
SELECT id FROM emp WHERE starts > ?{TIME '09:00'}
SELECT id FROM emp WHERE seen >= ?{TIMESTAMP '2024-01-01 00:00'}
SELECT id FROM emp WHERE seen < ?{DATE '2024-01-01'}
SELECT id FROM emp WHERE paid = ?{TIMESTAMPTZ '2024-10-27 02:30+02'}
SELECT id FROM emp WHERE paid >= '2024-10-27 02:30'
SELECT id FROM emp WHERE paid > ?{DATE '2024-03-31'}
SELECT id FROM emp WHERE token = ?{'00000000-0000-0000-0000-000000000007'::uuid}
SELECT id FROM emp WHERE token > ?{CAST('7fffffff-0000-0000-0000-000000000000' AS uuid)}
SELECT id FROM emp WHERE photo = ?{'\x0001'::bytea}
SELECT id FROM emp WHERE photo >= ?{'\x7f'::bytea}
SELECT id FROM emp WHERE age > pay
SELECT id FROM emp WHERE kids < grade
SELECT id FROM emp WHERE name = nick

-- BETWEEN, IN and ANY
SELECT id FROM emp WHERE pay BETWEEN ?{0} AND ?{250.50}
SELECT id FROM emp WHERE pay NOT BETWEEN ?{0} AND ?{100}
SELECT id FROM emp WHERE pay BETWEEN ?{200} AND ?{100}
SELECT id FROM emp WHERE pay NOT BETWEEN ?{50} AND ?{NULL}
SELECT id FROM emp WHERE name BETWEEN ?{'B'} AND ?{'a'}
SELECT id FROM emp WHERE born BETWEEN ?{DATE '1970-01-01'} AND ?{DATE '1999-12-31'}
SELECT id FROM emp WHERE ?{40} BETWEEN kids AND age
SELECT id FROM emp WHERE name IN (?{'Ann'}, ?{'Zoë'}, ?{'nobody'})
SELECT id FROM emp WHERE name IN (?{'Ann'}, ?{NULL})
SELECT id FROM emp WHERE name NOT IN (?{'Ann'}, ?{'Bob'})
SELECT id FROM emp WHERE name NOT IN (?{'Ann'}, ?{NULL})
SELECT id FROM emp WHERE email IN (?{'ann@x.test'}, ?{'ob@y.test'}, ?{'ann@x.test'})
SELECT id FROM emp WHERE email NOT IN (?{'ann@x.test'}, ?{'ob@y.test'})
SELECT id FROM emp WHERE age IN (?{34}, ?{51.0}, ?{9000000000})
SELECT id FROM emp WHERE name = ANY (?{ARRAY['Ann', 'Bob']})
SELECT id FROM emp WHERE email = ANY (?{ARRAY['bob@x.test', NULL]})
SELECT id FROM emp WHERE NOT (age = ANY (?{ARRAY[34, NULL]}))
SELECT id FROM emp WHERE pay = ANY (?{ARRAY[100, 250.5]})
SELECT id FROM emp WHERE badge = ANY (?{ARRAY[6, 7]})
SELECT id FROM emp WHERE NOT (age = ANY (?{ARRAY[]::int[]}))
SELECT id FROM emp WHERE age = ANY ('{19,45}')
SELECT id FROM emp WHERE age = ANY (ARRAY[?{19}, ?{45}])
SELECT name FROM emp WHERE id = ANY (?{ARRAY[1, 2, 4]}) AND age > ?{20}

-- LIKE and case
SELECT id FROM emp WHERE name LIKE ?{'A%'}
SELECT id FROM emp WHERE name LIKE ?{'%n'}
SELECT id FROM emp WHERE name LIKE ?{'Zo_'}
SELECT id FROM emp WHERE name NOT LIKE ?{'%n%'}
SELECT id FROM emp WHERE note LIKE ?{'%'}
SELECT id FROM emp WHERE note LIKE ?{''}
SELECT id FROM emp WHERE note LIKE ?{'____ _'}
SELECT id FROM emp WHERE note LIKE ?{'%5\%%'}
SELECT id FROM emp WHERE note LIKE ?{'%\\%'}
SELECT id FROM emp WHERE note LIKE ?{'a!_b'} ESCAPE ?{'!'}
SELECT id FROM emp WHERE note LIKE ?{'%k\s%'} ESCAPE ''
SELECT id FROM emp WHERE note NOT LIKE ?{NULL}
SELECT id FROM emp WHERE code LIKE ?{'A1'}
SELECT id FROM emp WHERE code LIKE ?{'A1___'}
SELECT id FROM emp WHERE email LIKE ?{'%@x.test'}
SELECT id FROM emp WHERE upper(name) = ?{'ÉMILE'}
SELECT id FROM emp WHERE lower(email) = lower(?{'Emile@X.test'})
SELECT id FROM emp WHERE upper(name) LIKE upper(?{'%an%'}) ESCAPE '\'
SELECT id FROM emp WHERE name ILIKE ?{'a_N'}
SELECT id FROM emp WHERE name LIKE concat('%', ?{'nn'}, '%')
SELECT id FROM emp WHERE name LIKE '%' || ?{'nn'} || '%'
SELECT upper(name), lower(name), upper(note), lower(code) FROM emp

-- AND, OR and NOT
SELECT id FROM emp WHERE name = ?{'Ann'} AND dept_id = ?{2}
SELECT id FROM emp WHERE name = ?{'Ann'} OR grade = ?{1}
SELECT id FROM emp WHERE pay > ?{50} AND age < ?{50} OR NOT active AND kids > ?{1}
SELECT id FROM emp WHERE NOT (pay > ?{50} OR age < ?{20})
SELECT id FROM emp WHERE NOT (pay > ?{50} AND grade > ?{2})
SELECT id FROM emp WHERE (pay > ?{50}) IS NULL
SELECT id FROM emp WHERE email = ?{'bob@x.test'} OR pay IS NULL OR nick LIKE ?{'a%'}
SELECT id FROM emp WHERE ?{'Bob'} IS NULL OR name = ?{'Bob'}
SELECT id FROM emp WHERE 1 = 0 AND name = ?{'Ann'}
SELECT id FROM emp WHERE id <> 8 AND ?{100} / age > ?{2}
SELECT id FROM emp WHERE name = ?{'Ann'} AND id IN (SELECT emp_id FROM visit WHERE kind = ?{'home'})

-- Arithmetic
SELECT id, pay * ?{1.05}, pay + ?{1}, pay - ?{0.005}, pay / ?{3}, pay % ?{7}, -pay FROM emp
SELECT id, age + ?{1}, age * ?{2}, age / ?{-4}, age % ?{-4}, age - ?{0.5}, -age FROM emp
SELECT id, kids + kids, kids * age, age + badge, badge * pay, badge / ?{7} FROM emp
SELECT id, score * ?{2}, score / ?{3}, ratio + ratio, ratio * score, ratio * age, pay * score, ratio + pay FROM emp
SELECT id, pay * grade + id, age - kids * ?{2} - ?{1}, (age - kids) * ?{2} FROM emp
SELECT id, born + ?{30}, born - ?{1}, born - DATE '2000-01-01' FROM emp
SELECT id, age + NULL FROM emp
SELECT id FROM emp WHERE pay * ?{12} > ?{3000}
SELECT id FROM emp WHERE age + kids >= ?{48} - grade

-- Aggregates
SELECT sum(pay), avg(pay), min(pay), max(pay), count(pay), count(*) FROM emp
SELECT sum(age), avg(age), sum(kids), avg(kids), sum(badge), avg(badge) FROM emp
SELECT sum(score), avg(score), sum(ratio), avg(ratio), min(ratio), max(score) FROM emp
SELECT min(name), max(name), min(code), max(code), max(note), min(born), max(starts), min(seen), max(paid) FROM emp
SELECT sum(pay), avg(age), min(name), count(pay), count(*) FROM emp WHERE id > ?{100}
SELECT sum(pay), max(pay) FROM emp WHERE id IN (3, 5)
SELECT count(*) FROM emp WHERE pay >= ?{100}
SELECT count(id), sum(grade), max(nick), avg(grade) FROM emp WHERE name LIKE ?{'A%'}
SELECT count(*) FROM emp WHERE name = ?{'nobody'}
SELECT count(DISTINCT name), count(DISTINCT pay), sum(DISTINCT age) FROM emp
SELECT sum(pay * ?{1.1}) + ?{1}, max(age) - min(age), sum(pay) / count(*) FROM emp

-- GROUP BY
SELECT dept_id, sum(pay), avg(age), count(*) FROM emp GROUP BY dept_id
SELECT name, count(*) FROM emp GROUP BY name
SELECT pay, count(*), min(id) FROM emp GROUP BY pay
SELECT code, active, sum(age) FROM emp GROUP BY code, active
SELECT dept_id, age, count(*) FROM emp GROUP BY 1, 2 ORDER BY 3 DESC, 2, 1
SELECT lower(name) AS n, count(*) FROM emp GROUP BY lower(name) ORDER BY n
SELECT age / 10 AS decade, avg(pay) FROM emp GROUP BY decade
SELECT count(*) FROM emp GROUP BY seen
SELECT name FROM emp WHERE pay > ?{1000000} GROUP BY name
SELECT grade, count(*) FROM emp WHERE age > ?{20} GROUP BY grade ORDER BY grade
SELECT dept_id, sum(pay) AS total FROM emp GROUP BY dept_id ORDER BY total DESC NULLS LAST LIMIT ?{2}
SELECT dept_id FROM emp GROUP BY dept_id ORDER BY max(age)
SELECT dept_id, sum(pay) FROM emp GROUP BY dept_id HAVING sum(pay) > ?{100}
SELECT e.id, e.name, sum(v.fee) FROM emp e JOIN visit v ON v.emp_id = e.id GROUP BY e.id

-- ORDER BY, LIMIT and OFFSET
SELECT id, pay FROM emp ORDER BY pay, id
SELECT id FROM emp ORDER BY pay DESC, id DESC
SELECT id FROM emp ORDER BY pay NULLS FIRST, id
SELECT id FROM emp ORDER BY pay DESC NULLS LAST, id
SELECT name FROM emp ORDER BY name
SELECT name, id FROM emp ORDER BY 1 DESC, 2
SELECT id FROM emp ORDER BY dept_id, name DESC, id
SELECT id FROM emp ORDER BY active, nick, id
SELECT id FROM emp ORDER BY lower(name), age * -1, id
SELECT id FROM emp ORDER BY pay DESC, id LIMIT ?{3}
SELECT id FROM emp ORDER BY age, id LIMIT ?{3} OFFSET ?{2}
SELECT id FROM emp ORDER BY age, id OFFSET ?{6}
SELECT id FROM emp ORDER BY age, id LIMIT ?{0}
SELECT id FROM emp ORDER BY age, id LIMIT ALL OFFSET ?{100}
SELECT id FROM emp ORDER BY age, id LIMIT NULL
SELECT id FROM emp ORDER BY age, id OFFSET ?{1} ROWS FETCH FIRST ?{2} ROWS ONLY
SELECT id FROM emp ORDER BY age, id FETCH FIRST ROW ONLY
SELECT id FROM emp WHERE pay >= ?{100} ORDER BY id LIMIT ?{2} OFFSET ?{1}
SELECT id FROM emp WHERE age + kids > ?{40} ORDER BY id DESC LIMIT ?{2}
SELECT id FROM emp WHERE name > ?{'Ann'} OR name = ?{'Ann'} AND id > ?{1} ORDER BY name, id LIMIT 3

-- Joins on plain keys
SELECT * FROM emp e JOIN dept d ON d.id = e.dept_id
SELECT * FROM dept JOIN visit USING (id)
SELECT e.name, d.title FROM emp e, dept d WHERE d.id = e.dept_id AND e.pay < d.budget
SELECT e.name, v.fee FROM emp e LEFT JOIN visit v ON v.emp_id = e.id
SELECT e.name, v.fee FROM emp e LEFT JOIN visit v ON v.emp_id = e.id WHERE v.fee IS NULL OR v.fee > ?{100}
SELECT e.name, v.diagnosis FROM emp e FULL JOIN visit v ON v.emp_id = e.id WHERE NOT (v.diagnosis = ?{'flu'})
SELECT e.id, v.id FROM emp e JOIN visit v ON v.emp_id = e.id AND v.fee >= ?{30} WHERE e.name = ?{'Ann'}
SELECT a.name, b.name FROM emp a JOIN emp b ON a.dept_id = b.dept_id AND a.id < b.id WHERE a.pay > b.pay
SELECT d.title, count(e.id), sum(e.pay) FROM emp e RIGHT JOIN dept d ON d.id = e.dept_id GROUP BY d.title ORDER BY d.title
SELECT d.title, v.diagnosis, sum(v.fee) FROM visit v JOIN emp e ON e.id = v.emp_id JOIN dept d ON d.id = e.dept_id
    WHERE e.born < ?{DATE '2001-01-01'} GROUP BY d.title, v.diagnosis ORDER BY 3 DESC, 1, 2
SELECT e.name, s.words FROM emp e JOIN scratch s ON s.id = e.id WHERE e.pay > s.amount
