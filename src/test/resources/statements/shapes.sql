-- Recursion, full joins, set operations, VALUES, arrays, windows and aggregates that the enclave finishes.

-- Recursive WITH queries
WITH RECURSIVE r (n) AS (SELECT age FROM emp WHERE id = 4 UNION ALL SELECT n + 1 FROM r WHERE n < ?{22}) SELECT * FROM r
WITH RECURSIVE r AS (SELECT id, name, 1 AS depth, name::text AS path FROM emp WHERE name = ?{'Ann'}
    UNION ALL SELECT e.id, e.name, depth + 1, path || ?{'/'} || e.name FROM emp e JOIN r ON e.grade = r.id AND e.id > r.id)
    SELECT * FROM r ORDER BY path, id
WITH RECURSIVE r (id, total) AS (SELECT 0::bigint, 0::numeric UNION ALL
    SELECT e.id, total + coalesce(pay, 0) FROM r, emp e WHERE e.id = r.id + 1 AND total < ?{5000}) SELECT max(total), count(*) FROM r
WITH RECURSIVE r (a) AS (SELECT age FROM emp UNION SELECT (a * 2) % ?{7} FROM r) SELECT a FROM r x WHERE a IN (SELECT a + 1 FROM r)
WITH RECURSIVE r AS (SELECT * FROM emp WHERE pay > ?{200} UNION (SELECT e.* FROM emp e, r WHERE e.kids = r.id)) SELECT name, nick FROM r
WITH RECURSIVE r (id, fee, n) AS (SELECT id, NULL::numeric, 0 FROM dept UNION SELECT 9, 1, 1 UNION ALL
    SELECT r.id + 1, v.fee, n + 1 FROM r LEFT JOIN visit v ON v.id = r.id AND v.fee > ?{10} WHERE n < 3) SELECT * FROM r
SELECT id, (WITH RECURSIVE r (n) AS (SELECT e.kids::int UNION ALL SELECT n + 1 FROM r WHERE n < e.age / 10) SELECT sum(n) FROM r) FROM emp e
WITH RECURSIVE r (id) AS (SELECT id FROM emp WHERE age = ?{19} UNION ALL
    SELECT id + 1 FROM r WHERE EXISTS (SELECT FROM visit v WHERE v.id = r.id AND coalesce(fee, 9) > ?{6})) SELECT name FROM emp JOIN r ON r.id = emp.id

-- FULL JOIN
SELECT e.id, s.id, coalesce(s.words, e.name) FROM emp e FULL JOIN scratch s ON s.words = e.name
SELECT e.name, v.* FROM emp e FULL JOIN visit v ON v.emp_id = e.id AND v.fee > ?{20} AND e.grade < 5 WHERE e.age IS DISTINCT FROM ?{19}
SELECT a.id, b.id, d.title FROM dept d JOIN (emp a FULL JOIN emp b ON a.kids = b.age) ON d.id = coalesce(a.dept_id, b.dept_id)
SELECT count(*), sum(x.total), max(y.budget), count(s.id) FROM (SELECT dept_id, sum(pay) AS total FROM emp GROUP BY 1) x
    FULL JOIN dept y ON y.id = x.dept_id FULL JOIN scratch s ON s.amount = floor(x.total) + 1
SELECT e.id, (SELECT count(*) FROM (SELECT fee FROM visit WHERE emp_id = e.id) v FULL JOIN dept d ON d.budget = v.fee) FROM emp e

-- A plain group key, and a copy of it whose literal is secret
SELECT coalesce(nick, 'none'), (SELECT max(diagnosis) FROM visit) || coalesce(nick, 'none') FROM emp GROUP BY coalesce(nick, 'none')
SELECT e.id, e.age + d.n FROM emp e, LATERAL (SELECT max(count(*)) OVER (ORDER BY v.id % 2) AS n FROM visit v GROUP BY v.id % 2) d

-- Set operations
SELECT age FROM emp INTERSECT ALL SELECT age FROM emp WHERE id < 7
SELECT pay FROM emp EXCEPT ALL SELECT amount FROM scratch EXCEPT ALL SELECT NULL
SELECT name FROM emp UNION SELECT words FROM scratch UNION ALL SELECT name FROM emp INTERSECT ALL SELECT note FROM emp
SELECT name FROM emp UNION ALL SELECT nick FROM emp EXCEPT ALL SELECT ?{'Ann'} UNION ALL SELECT diagnosis FROM visit ORDER BY 1 LIMIT 20
SELECT age FROM emp UNION ALL SELECT kids FROM emp ORDER BY 1 FETCH FIRST 2 ROWS WITH TIES

-- VALUES
SELECT id, w.n FROM emp, (VALUES (?{'Ann'}, 1), ('Bob', 2.5), (NULL, NULL)) w (who, n) WHERE name = who
SELECT id FROM emp WHERE (name, age) IN (VALUES (?{'Ann'}, ?{34}), ('Bob', 1))
SELECT id, v FROM emp, LATERAL (VALUES (age), (kids + grade), (0)) q (v)
VALUES ((SELECT max(age) FROM emp), 'a'), (1, ?{'b'}) ORDER BY 1
SELECT name FROM emp EXCEPT VALUES (?{'Ann'}), ('Nil')

-- Arrays, and plain values of types that the enclave lacks
SELECT dept_id, array_agg(name ORDER BY id), array_agg(id ORDER BY pay DESC, id), array_agg(DISTINCT age) FROM emp GROUP BY 1
SELECT array_agg(note ORDER BY id), array_agg(code ORDER BY id), array_agg(photo ORDER BY id), array_agg(paid ORDER BY id),
    array_agg(pay ORDER BY id), array_agg(active ORDER BY id), array_agg(age) FILTER (WHERE age < 0) FROM emp
SELECT id, ARRAY(SELECT fee FROM visit WHERE emp_id = e.id ORDER BY id), ARRAY(SELECT id FROM visit WHERE fee > e.pay ORDER BY 1) FROM emp e
WITH q AS (SELECT id, to_jsonb(nick) AS j, ARRAY[grade, dept_id] AS a FROM emp WHERE age > ?{30}) SELECT x.j, y.a FROM q x, q y WHERE x.id = y.id
SELECT d.id, q.* FROM dept d, LATERAL (SELECT ARRAY[grade], name FROM emp WHERE grade > d.id ORDER BY age, id LIMIT 2) q
SELECT name, generate_series(1, grade) FROM emp WHERE age + kids > ?{40} ORDER BY 1, 2 LIMIT 7
SELECT count(*) FROM (SELECT name, unnest(ARRAY[1, 2]) FROM emp WHERE age > ?{40}) q

-- WITH queries that share a name
WITH emp AS (SELECT id, pay FROM emp WHERE pay > ?{50}) SELECT emp.id FROM emp WHERE pay < (SELECT max(pay) FROM public.emp)
WITH q AS (SELECT id FROM dept) SELECT id, (WITH q AS (SELECT age FROM emp WHERE age > ?{40}) SELECT sum(age) FROM q) FROM q
WITH visit AS (SELECT emp_id FROM visit WHERE kind = 'ward') SELECT id FROM emp e WHERE pay < (SELECT max(age) FROM emp, visit v WHERE v.emp_id = id)

-- Outer columns in a derived table
SELECT id, (SELECT max(x) FROM visit, (SELECT fee + pay AS x FROM visit v WHERE v.emp_id <= grade) q WHERE visit.id = 1) FROM emp
SELECT title FROM dept d WHERE EXISTS (SELECT FROM (SELECT name FROM emp WHERE dept_id = d.id ORDER BY age LIMIT 1) q WHERE name > ?{'a'})

-- Rows that are NOT IN rows with NULLs
SELECT id, (age, kids) NOT IN (SELECT age, kids + 1 FROM emp WHERE id <> 5), (grade, pay) IN (SELECT emp_id, fee FROM visit) FROM emp

-- Windows
SELECT id, sum(pay) OVER w, rank() OVER (v ORDER BY age), row_number() OVER p FROM emp
    WINDOW v AS (PARTITION BY dept_id), w AS (v ORDER BY id ROWS ?{1} PRECEDING), p AS (ORDER BY id DESC)
SELECT name, rank() OVER w FROM emp WHERE age > ?{1} GROUP BY name WINDOW w AS (ORDER BY sum(grade))
SELECT id, count(*) OVER (ORDER BY age RANGE BETWEEN ?{15} PRECEDING AND 11 FOLLOWING), sum(age) OVER (ORDER BY pay DESC RANGE 150.5 PRECEDING),
    max(name) OVER (ORDER BY score NULLS FIRST RANGE BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) FROM emp
SELECT id, count(*) OVER (ORDER BY born RANGE BETWEEN interval '11 years' PRECEDING AND CURRENT ROW),
    sum(kids) OVER (ORDER BY paid DESC RANGE BETWEEN '1 hour' PRECEDING AND '6 months' FOLLOWING) FROM emp
SELECT id, sum(age) OVER (ORDER BY pay ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW),
    count(*) OVER (ORDER BY pay GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE GROUP),
    last_value(age) OVER (ORDER BY age RANGE UNBOUNDED PRECEDING EXCLUDE TIES), min(age) OVER (ORDER BY id ROWS 1 PRECEDING EXCLUDE NO OTHERS) FROM emp
SELECT id, ntile(?{3}) OVER w, ntile(20) OVER w, nth_value(name, ?{2}) OVER w, lag(name, ?{2}, 'x') OVER w, lead(age, kids, -1) OVER w,
    percent_rank() OVER (PARTITION BY dept_id ORDER BY age), cume_dist() OVER (ORDER BY pay) FROM emp WINDOW w AS (ORDER BY age, id)
SELECT id, string_agg(note, nick) OVER w, array_agg(age) FILTER (WHERE active) OVER w, stddev(pay) OVER w, bool_or(active) OVER w FROM emp
    WINDOW w AS (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING)
SELECT m, n, id, sum(v) OVER w, min(v) OVER w, count(v) OVER w, avg(age) OVER w, var_pop(v) OVER w
    FROM (SELECT b.id AS m, c.id AS n, a.id, a.age, a.pay / (b.grade + c.id) AS v FROM emp a, emp b, visit c) q
    WINDOW w AS (ORDER BY m, n, id ROWS BETWEEN 500 PRECEDING AND 40 FOLLOWING EXCLUDE CURRENT ROW)

-- Grouping and aggregates
SELECT grade + dept_id, rank() OVER w FROM emp GROUP BY grade + dept_id WINDOW w AS (ORDER BY sum(pay))
SELECT name, dept_id, grouping(name, dept_id), grouping(dept_id), count(*) FROM emp GROUP BY CUBE (name, dept_id) HAVING grouping(name) < 2
SELECT upper(name), age / 10, grouping(age / 10), sum(pay), percentile_cont(0.5) WITHIN GROUP (ORDER BY pay) FROM emp GROUP BY ROLLUP (1, age / 10)
SELECT age, grouping(age) FROM emp GROUP BY age
SELECT string_agg(name, ',' ORDER BY age, id), string_agg(name, nick ORDER BY id DESC), sum(score ORDER BY id) FROM emp
SELECT dept_id, mode() WITHIN GROUP (ORDER BY name DESC), percentile_disc(?{0.3}) WITHIN GROUP (ORDER BY born),
    percentile_cont(?{0.75}) WITHIN GROUP (ORDER BY age DESC), percentile_cont(0.4) WITHIN GROUP (ORDER BY seen - born) FROM emp GROUP BY 1
SELECT dept_id, bool_and(active), bool_or(active), every(age > ?{10}), sum(seen - born), avg(seen - born) FROM emp GROUP BY 1
SELECT dept_id, stddev(pay), stddev_pop(age), variance(kids), var_pop(badge), stddev_samp(badge), var_samp(pay / 7), stddev(0 * age),
    stddev(DISTINCT score), var_pop(DISTINCT ratio) FROM emp GROUP BY ROLLUP (1)

-- Joins with an alias, USING or NATURAL
SELECT age, a.id, b.id FROM emp a JOIN emp b USING (age)
SELECT * FROM dept a NATURAL JOIN dept b
SELECT * FROM emp NATURAL LEFT JOIN (SELECT email, age + 1 AS older FROM emp WHERE age < ?{50}) q
SELECT id, name, fee FROM emp FULL JOIN visit USING (id) WHERE id > 1 AND coalesce(fee, pay) > ?{1} ORDER BY id
SELECT * FROM (SELECT amount AS pay FROM scratch) s RIGHT JOIN (SELECT name, pay FROM emp) e USING (pay) FULL JOIN (SELECT fee AS pay FROM visit) v USING (pay)
SELECT j.* FROM (dept d JOIN visit v ON v.id = d.id AND v.fee < d.budget) j
SELECT j.name, e.title FROM (emp e LEFT JOIN visit v ON v.fee = e.age - 4) AS j JOIN dept e ON e.id = j.dept_id WHERE j.kind IS NULL
SELECT name, fee FROM (emp e JOIN visit v ON v.emp_id = e.id) j WHERE fee > ?{20} AND age > kids FOR UPDATE
SELECT u.name, count(*), (SELECT count(*) FROM emp a WHERE a.note = name) FROM emp a JOIN emp b USING (name) AS u GROUP BY name
SELECT id FROM emp JOIN visit USING (id) WHERE pay > ?{50} AND EXISTS (SELECT FROM emp WHERE grade = visit.id) FOR SHARE OF emp
SELECT id, name, total FROM emp LEFT JOIN (SELECT emp_id AS id, sum(fee) AS total FROM visit GROUP BY 1) t USING (id)
TABLE dept EXCEPT SELECT * FROM dept WHERE budget > ?{2000} ORDER BY budget

-- Conditions that reach into a derived table
SELECT * FROM (SELECT dept_id, sum(pay) AS total FROM emp GROUP BY 1) q WHERE (dept_id) = ?{1} AND total > ?{0}
SELECT name FROM (SELECT DISTINCT name, nick FROM emp) q WHERE nick ~ ?{'^a'} AND name >= ?{'Ann'}
SELECT * FROM (SELECT name, count(*) FROM emp GROUP BY name) q WHERE name = ?{'Ann'}
SELECT * FROM (SELECT e.id, fee, fee * 2 FROM emp e LEFT JOIN visit v ON v.emp_id = e.id) q WHERE coalesce(fee, 0) < ?{10}
SELECT * FROM (SELECT id, grade, rank() OVER (ORDER BY age) FROM emp) q WHERE grade = ?{1}
SELECT * FROM (SELECT id, grade, name FROM emp ORDER BY age, id LIMIT 4) q WHERE grade > ?{1} AND name <> ?{'Bob'}
SELECT id FROM (SELECT id, 100 / age AS share FROM emp) q WHERE id < 8 AND share > ?{1}
SELECT d.id, q.id FROM dept d LEFT JOIN (SELECT a.id, a.grade FROM emp a JOIN emp b ON a.name = b.note) q ON q.id > d.id AND q.grade = 2

-- Locks
SELECT id, name FROM emp ORDER BY pay, id LIMIT 2 FOR UPDATE SKIP LOCKED
SELECT nick, age + 1 FROM emp WHERE age > ?{20} AND email <> ?{'ob@y.test'} ORDER BY name DESC, age, id LIMIT ?{2} OFFSET 1 FOR SHARE NOWAIT
SELECT e.id, v.id FROM emp e LEFT JOIN visit v ON v.emp_id = e.id WHERE pay < (SELECT avg(pay) FROM emp) ORDER BY fee DESC, 1 LIMIT 4 FOR NO KEY UPDATE OF e
SELECT id FROM emp WHERE age < ?{0} ORDER BY born LIMIT 1 FOR UPDATE
SELECT e.id FROM emp e, scratch s WHERE s.words = e.name ORDER BY e.email LIMIT 1 FOR UPDATE OF e SKIP LOCKED
WITH held AS (SELECT id, pay FROM emp WHERE age > ?{40} FOR UPDATE) SELECT sum(pay) FROM held
SELECT id FROM dept d WHERE budget > (SELECT pay + 1 FROM emp WHERE id = d.id FOR SHARE)

-- Plain functions that the enclave lacks, on rows that it joins
SELECT md5(nick), to_jsonb(grade), ARRAY[grade, id], total FROM (SELECT id, nick, grade, pay + 1 AS total FROM emp ORDER BY age, id LIMIT 5) q
SELECT quote_literal(dept_id), total FROM dept d, (SELECT dept_id, sum(pay) AS total FROM emp GROUP BY 1) q WHERE d.id = dept_id ORDER BY quote_literal(dept_id)
SELECT a.id, to_hex(s.id), quote_nullable(b.nick) FROM emp a JOIN scratch s ON s.words = a.name JOIN emp b ON b.note = a.name WHERE s.words ~ 'A'

-- WITH inside a nested block
SELECT * FROM (WITH s AS (SELECT * FROM scratch), t AS (SELECT words FROM s) SELECT name, words FROM emp FULL JOIN t ON words = name) q
SELECT id FROM emp WHERE age IN (WITH RECURSIVE s (n) AS (SELECT id FROM dept UNION SELECT n + n / n FROM s WHERE n < (SELECT max(id) FROM visit)),
    r (a) AS (SELECT kids::int FROM emp WHERE id = 1 UNION SELECT a + n FROM r, s WHERE a < ?{40}) SELECT a FROM r)
WITH RECURSIVE r (n) AS (SELECT age FROM emp WHERE id = 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r LIMIT ?{5} OFFSET 2
(SELECT name FROM emp WHERE pay > (SELECT fee FROM visit ORDER BY fee LIMIT 1)) ORDER BY name LIMIT 3
SELECT * FROM (WITH t AS (SELECT words FROM scratch) SELECT name, words FROM emp JOIN t ON words = name) q
WITH RECURSIVE t AS (SELECT id FROM emp WHERE name = 'Bob' UNION ALL SELECT e.id FROM emp e JOIN t USING (id) WHERE false) SELECT * FROM t
