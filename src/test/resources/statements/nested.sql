-- Queries whose nested blocks and joins the enclave finishes.

-- EXISTS
SELECT id FROM emp e WHERE EXISTS (SELECT 1 FROM visit v WHERE v.emp_id = e.id AND v.diagnosis = ?{'flu'})
SELECT id FROM emp e WHERE NOT EXISTS (SELECT * FROM visit v WHERE v.emp_id = e.id AND fee > ?{50})
SELECT id, EXISTS (SELECT 1 FROM emp o WHERE o.grade = e.grade AND o.age < e.age) FROM emp e ORDER BY id
SELECT id FROM emp WHERE EXISTS (SELECT 1 FROM visit WHERE diagnosis = ?{'none'}) OR age > ?{50}
SELECT title FROM dept d WHERE EXISTS (SELECT 1 FROM emp e WHERE e.dept_id = d.id AND e.pay < d.budget
    AND EXISTS (SELECT 1 FROM visit v WHERE v.emp_id = e.id AND v.fee * 40 < d.budget AND v.diagnosis LIKE ?{'f%'}))
SELECT id FROM emp e WHERE EXISTS (SELECT 1 FROM visit v WHERE v.emp_id = e.id GROUP BY kind HAVING sum(fee) > ?{100})
SELECT id FROM emp e WHERE EXISTS (SELECT max(fee) FROM visit WHERE diagnosis = ?{'none'})
SELECT id FROM emp e WHERE EXISTS (SELECT 1 FROM visit v WHERE v.kind <> e.nick AND v.fee > e.pay OFFSET 1)
SELECT id FROM emp e WHERE EXISTS (SELECT 1 FROM visit v WHERE v.emp_id = e.id AND fee > ?{50}) ORDER BY id FOR UPDATE
SELECT id FROM emp WHERE pay >= (SELECT min(fee) FROM visit) ORDER BY pay DESC, id LIMIT 2

-- Scalar subqueries
SELECT id FROM emp WHERE pay > (SELECT avg(pay) FROM emp)
SELECT id FROM emp e WHERE pay > (SELECT avg(pay) FROM emp o WHERE o.dept_id = e.dept_id)
SELECT id FROM emp e WHERE age >= (SELECT max(age) FROM emp o WHERE o.grade = e.grade)
SELECT id, (SELECT sum(fee) FROM visit WHERE emp_id = e.id), (SELECT count(*) FROM visit WHERE fee > e.pay) FROM emp e
SELECT id, (SELECT diagnosis FROM visit WHERE emp_id = e.id ORDER BY fee DESC NULLS LAST LIMIT 1) FROM emp e
SELECT id, (SELECT kind FROM visit WHERE emp_id = e.id AND fee > ?{100}) FROM emp e ORDER BY 2, 1
SELECT id, CASE WHEN id = 2 THEN (SELECT fee + 1 FROM visit WHERE emp_id = e.id) END FROM emp e
SELECT (SELECT max(pay) FROM emp), (SELECT min(born) FROM emp WHERE age > ?{30})
SELECT count(*), (SELECT max(fee) FROM visit), (SELECT count(*) FROM dept) FROM emp WHERE age > ?{200}
SELECT dept_id, sum(pay) FROM emp GROUP BY dept_id HAVING sum(pay) > (SELECT sum(pay) * ?{0.1} FROM emp)
SELECT dept_id, max(pay) FROM emp e GROUP BY dept_id HAVING max(pay) > (SELECT budget + 0 FROM dept WHERE id = e.dept_id)
SELECT dept_id, count(*), (SELECT budget * 2 FROM dept WHERE id = e.dept_id) FROM emp e GROUP BY dept_id
SELECT sum((SELECT max(fee) FROM visit WHERE emp_id = e.id)) FROM emp e
SELECT id FROM emp e ORDER BY (SELECT sum(fee) FROM visit WHERE emp_id = e.id) DESC NULLS LAST, id
SELECT id, (SELECT e.pay + 1) FROM emp e
SELECT id FROM emp e WHERE (SELECT count(*) FROM visit WHERE emp_id = e.id AND fee > ?{1}) > ?{1}

-- IN, ANY and ALL
SELECT id FROM emp WHERE id IN (SELECT emp_id FROM visit WHERE diagnosis = ?{'flu'})
SELECT id, id NOT IN (SELECT emp_id FROM visit WHERE fee < ?{100}) FROM emp
SELECT id, age IN (SELECT age FROM emp WHERE dept_id = 2), kids NOT IN (SELECT kids FROM emp WHERE dept_id = 2) FROM emp
SELECT id, age IN (SELECT age FROM emp WHERE id < 0), age NOT IN (SELECT badge FROM emp WHERE id = 8) FROM emp
SELECT id FROM emp WHERE name IN (SELECT words FROM scratch)
SELECT id FROM scratch WHERE words IN (SELECT name FROM emp) OR amount = ANY (SELECT age FROM emp)
SELECT id FROM dept WHERE ?{'flu'} IN (SELECT diagnosis FROM visit WHERE emp_id = dept.id)
SELECT id, pay >= ALL (SELECT pay FROM emp WHERE pay IS NOT NULL), pay < ANY (SELECT fee FROM visit) FROM emp
SELECT id, pay > ALL (SELECT fee FROM visit WHERE emp_id = e.id) FROM emp e
SELECT id, (name, age) IN (SELECT name, age FROM emp WHERE dept_id = 2 OR id = 5) FROM emp
SELECT id FROM emp WHERE id > 1 AND ((name, age) IN (SELECT name, age FROM emp WHERE dept_id = 2 OR id = 5))
SELECT id FROM emp WHERE NOT ((name, age) IN (SELECT name, age FROM emp WHERE dept_id = 2 OR id = 5))
SELECT id FROM emp WHERE code IN (SELECT nick FROM emp UNION SELECT ?{'B2'})
SELECT id FROM emp WHERE dept_id IN (SELECT dept_id FROM emp GROUP BY dept_id HAVING avg(age) > ?{35})

-- Derived tables and WITH
SELECT count(*) FROM (SELECT name FROM emp WHERE email ILIKE ?{'%X.TEST'}) a
SELECT e.id, e.name, v.kind, v.diagnosis FROM (SELECT * FROM emp ORDER BY pay, id OFFSET ?{1} LIMIT ?{4}) e
    LEFT JOIN visit v ON v.emp_id = e.id ORDER BY e.pay, e.id, v.id
SELECT d.title, t.* FROM dept d JOIN (SELECT dept_id, sum(pay), count(*) FROM emp GROUP BY 1) t (d, total, n) ON t.d = d.id
SELECT d.title, t.total FROM dept d LEFT JOIN (SELECT dept_id, sum(pay) total FROM emp GROUP BY 1) t
    ON t.dept_id = d.id AND t.total > ?{200} ORDER BY d.id
SELECT band, count(*) FROM (SELECT age / 10 AS band FROM emp) a WHERE band IS NOT NULL GROUP BY band ORDER BY band
SELECT * FROM (SELECT id, ARRAY[id, grade] AS pair, to_jsonb(nick) AS doc FROM emp WHERE age > ?{30}) a
SELECT count(name), count(DISTINCT n) FROM (SELECT DISTINCT name, kids AS n FROM emp) a
SELECT * FROM (SELECT * FROM (SELECT id, pay FROM emp ORDER BY pay, id LIMIT 5) a ORDER BY pay DESC, id LIMIT 2) b
SELECT d.title, t.pay FROM dept d LEFT JOIN LATERAL
    (SELECT pay FROM emp WHERE dept_id = d.id ORDER BY pay DESC NULLS LAST LIMIT 2) t ON true
SELECT e.id, t.id FROM emp e, LATERAL (SELECT id FROM emp o WHERE o.age < e.age ORDER BY age DESC, id LIMIT 1) t
WITH t AS (SELECT dept_id, sum(pay) AS total FROM emp GROUP BY dept_id)
    SELECT title, total FROM dept, t WHERE id = dept_id AND total = (SELECT max(total) FROM t)
WITH plain AS (SELECT id, dept_id FROM emp WHERE grade < 4), held (id) AS MATERIALIZED
    (SELECT emp_id FROM visit, plain WHERE emp_id = plain.id AND fee > ?{10}) SELECT * FROM plain JOIN held ON held.id = plain.id
SELECT id FROM dept d WHERE id IN (WITH own AS (SELECT * FROM emp WHERE grade > 1)
    SELECT dept_id FROM own WHERE pay > (SELECT min(pay) FROM own))
SELECT DISTINCT ON (dept_id) dept_id, name FROM emp ORDER BY dept_id, pay DESC NULLS LAST, id
SELECT DISTINCT ON (age) age, id FROM emp WHERE name <> ?{'Bob'} ORDER BY age DESC, id LIMIT 4
SELECT DISTINCT ON (grade) grade, id FROM emp WHERE age > ?{20} ORDER BY grade, id DESC

-- Joins
SELECT e.id, v.id FROM emp e LEFT JOIN visit v ON v.emp_id = e.id AND v.diagnosis = ?{'flu'}
SELECT e.id, v.kind, d.title FROM visit v RIGHT JOIN emp e ON v.emp_id = e.id AND v.fee < e.pay LEFT JOIN dept d ON d.id = e.dept_id
SELECT e.id FROM emp e LEFT JOIN visit v ON v.emp_id = e.id AND e.age > ?{40} WHERE v.id IS NULL
SELECT d.id, count(e.id), sum(v.fee) FROM dept d LEFT JOIN (emp e JOIN visit v ON v.emp_id = e.id AND v.fee > ?{20})
    ON e.dept_id = d.id GROUP BY d.id
SELECT a.id, b.id, b.nick FROM emp a JOIN emp b ON a.name = b.name AND a.id < b.id
SELECT a.id, b.id FROM emp a LEFT JOIN emp b ON a.code = b.code AND a.id <> b.id ORDER BY a.id DESC LIMIT 5
SELECT e.id, s.id, d.title FROM emp e, dept d, scratch s WHERE e.pay = s.amount AND d.id = e.dept_id
SELECT e.id, s.id, d.title FROM emp e JOIN scratch s ON upper(e.name) = upper(s.words) LEFT JOIN dept d ON d.id = e.dept_id
SELECT md5(a.nick || b.nick) FROM emp a JOIN emp b ON a.pay = b.pay
SELECT a.id, count(*) FROM emp a, emp b, emp c WHERE a.age = b.age AND b.kids = c.badge GROUP BY a.id

-- Set operations
SELECT name FROM emp UNION SELECT diagnosis FROM visit
SELECT name, age FROM emp WHERE age > ?{40} UNION ALL SELECT words, id FROM scratch UNION ALL SELECT NULL, ?{7}
SELECT pay FROM emp UNION SELECT fee FROM visit UNION SELECT kids FROM emp ORDER BY 1 DESC NULLS LAST LIMIT 5
SELECT name FROM emp INTERSECT SELECT words FROM scratch
SELECT age FROM emp EXCEPT SELECT age FROM emp WHERE dept_id = 1 INTERSECT SELECT age FROM emp WHERE grade < 4 UNION SELECT ?{51}
(SELECT id, pay FROM emp ORDER BY pay, id LIMIT 2) UNION ALL (SELECT id, fee FROM visit ORDER BY fee, id LIMIT 1) ORDER BY pay, id
SELECT max(v) FROM (SELECT pay AS v FROM emp UNION ALL SELECT budget FROM dept) a WHERE v < ?{6000}
SELECT id, (SELECT count(*) FROM (SELECT 1 FROM visit WHERE fee > ?{1} UNION SELECT age FROM emp) u) FROM dept

-- Windows, ties and ordered aggregates
SELECT id, rank() OVER (PARTITION BY dept_id ORDER BY pay DESC), sum(pay) OVER (ORDER BY id ROWS 1 PRECEDING) FROM emp
SELECT id, dense_rank() OVER (ORDER BY age), row_number() OVER (PARTITION BY active ORDER BY born, id) FROM emp ORDER BY id LIMIT 6
SELECT id, count(*) OVER (), row_number() OVER (ORDER BY nick COLLATE "C", id) FROM emp WHERE age > ?{20} ORDER BY 3 DESC LIMIT 3
SELECT id, avg(age) OVER (ORDER BY pay), max(name) OVER (PARTITION BY grade), count(kids) FILTER (WHERE active) OVER (ORDER BY id) FROM emp
SELECT id, lag(name) OVER (ORDER BY id), lead(pay, 2, 0) OVER (ORDER BY id), lag(id) OVER (ORDER BY age, id) FROM emp
SELECT id, first_value(note) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING),
    last_value(born) OVER (ORDER BY age, id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING),
    sum(kids) OVER (ORDER BY age GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM emp
SELECT dept_id, sum(pay) / sum(sum(pay)) OVER (), rank() OVER (ORDER BY count(*)) FROM emp GROUP BY dept_id HAVING count(*) > 1
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY dept_id ORDER BY pay DESC, id) n FROM emp) t WHERE n <= ?{2}
SELECT age FROM emp ORDER BY age FETCH FIRST ?{3} ROWS WITH TIES
SELECT grade FROM emp WHERE age > ?{1} ORDER BY grade OFFSET 1 FETCH FIRST 2 ROWS WITH TIES
SELECT pay FROM emp ORDER BY pay OFFSET 3 FETCH FIRST 0 ROWS WITH TIES
SELECT dept_id, string_agg(name, ?{', '} ORDER BY age DESC, id), string_agg(note, email ORDER BY age DESC, id) FROM emp GROUP BY dept_id
SELECT string_agg(DISTINCT name, '|'), count(*) FROM emp WHERE age < ?{60}
SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY pay), percentile_disc(0) WITHIN GROUP (ORDER BY name DESC),
    percentile_cont(0.3) WITHIN GROUP (ORDER BY age), percentile_cont(1) WITHIN GROUP (ORDER BY score) FROM emp
SELECT dept_id, percentile_cont(0.5) WITHIN GROUP (ORDER BY pay DESC) FILTER (WHERE grade < 5) FROM emp GROUP BY dept_id

-- Grouping sets, and plain values beside aggregates
SELECT active, dept_id, sum(pay), count(DISTINCT name) FROM emp GROUP BY ROLLUP (active, dept_id)
SELECT coalesce(kind, 'all'), upper(diagnosis), count(kind) FROM visit GROUP BY CUBE (kind, diagnosis) HAVING count(*) > ?{1}
SELECT grade, age, count(*) FROM emp WHERE age > ?{200} GROUP BY GROUPING SETS ((grade, age), (), ())
SELECT id, (SELECT max(x) FROM (SELECT (v.id % 2 + e.age) * ?{2} AS x FROM visit v GROUP BY CUBE (kind, v.id % 2)) d) FROM emp e
SELECT count(*) FROM (SELECT sum(id) IN (SELECT id FROM emp ORDER BY pay, id LIMIT ?{5}) FROM visit) d
SELECT id FROM emp e WHERE EXISTS (SELECT FROM (SELECT max(v.id) IN (SELECT age FROM emp WHERE pay > ?{0}) FROM visit v WHERE v.emp_id = e.id) d)
SELECT grade, age, max(name) FROM emp GROUP BY DISTINCT grade, ROLLUP (1, age) ORDER BY 1, 2, 3
SELECT current_date - min(born) > 0, current_schema() IS NULL, 1 IN (SELECT id FROM dept) FROM emp WHERE age > ?{200}
WITH sample AS (SELECT id, random() AS r FROM emp WHERE age > ?{1}) SELECT count(*) FROM sample a JOIN sample b ON a.r = b.r

-- Types and errors
SELECT age FROM emp e GROUP BY age HAVING count(*) > (SELECT count(*) FROM emp o WHERE o.badge = e.age)
SELECT CASE WHEN age > 200 THEN (SELECT 1 / kids FROM emp WHERE id = 2) END FROM emp
SELECT * FROM (SELECT name, age FROM emp UNION SELECT email, pay FROM emp) q

-- Few outer rows, whose matches come by index as arrays
SELECT id, (SELECT sum(fee) FROM visit WHERE emp_id = e.id), pay > ALL (SELECT fee FROM visit WHERE emp_id = e.id) FROM emp e WHERE id < ?{5}
SELECT e.id, v.kind FROM emp e LEFT JOIN visit v ON v.emp_id = e.id AND v.diagnosis = ?{'flu'} WHERE e.grade < ?{4}
SELECT id FROM visit v WHERE EXISTS (SELECT 1 FROM visit o WHERE o.kind = v.kind AND o.fee > v.fee)

-- Merged columns whose sides differ in type, and casts that do nothing
SELECT * FROM (VALUES (100), (250.5)) v (pay) JOIN emp USING (pay) ORDER BY id
SELECT age, id FROM emp LEFT JOIN (SELECT ?{34} + 0 AS age) v USING (age) ORDER BY id
SELECT badge, id FROM (VALUES (1), (2)) v (badge) RIGHT JOIN emp USING (badge) ORDER BY id
SELECT CAST(note AS text), name::varchar(40), name::varchar, q.* FROM emp, LATERAL (SELECT age::int AS n) q ORDER BY id
SELECT dept_id, bit_and(age), bit_or(kids), bit_xor(badge) FROM emp GROUP BY 1 ORDER BY 1
SELECT bit_or(age) OVER w, bit_xor(age) OVER w FROM emp WINDOW w AS (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 2 FOLLOWING) ORDER BY id
