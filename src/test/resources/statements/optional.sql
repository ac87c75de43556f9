-- Statements that must either give the twin's answer or be refused with 0A000, and must never leak.
-- SECRET stands for a planted value. The statements of one line are sent one by one.

-- Other kinds of statement
PREPARE add (text) AS INSERT INTO emp (id, name) VALUES (9, $1); EXECUTE add ('SECRET'); DEALLOCATE add
DECLARE c CURSOR FOR SELECT name FROM emp WHERE name <> 'SECRET'; FETCH ALL FROM c
CREATE VIEW v AS SELECT id, name, pay FROM emp WHERE name <> 'SECRET'; SELECT * FROM v WHERE pay > 50
CREATE VIEW v AS SELECT id, name FROM emp; INSERT INTO v (id, name) VALUES (9, ?{'SECRET'})
CREATE VIEW v AS SELECT * FROM emp; SELECT sum(pay) FROM v
CREATE MATERIALIZED VIEW v AS SELECT sum(pay) FROM emp; SELECT * FROM v
CREATE TABLE c AS SELECT name FROM emp; SELECT * FROM c WHERE name <> ?{'SECRET'}
SELECT name INTO c FROM emp; SELECT * FROM c WHERE name <> ?{'SECRET'}
CREATE TABLE c (LIKE dept); INSERT INTO c VALUES (1, 'a', 5); SELECT * FROM c
CREATE TABLE c () INHERITS (dept); INSERT INTO c VALUES (9, 'a', 5); SELECT * FROM dept
CREATE TEMP TABLE c (a text CONFIDENTIAL); INSERT INTO c VALUES (?{'SECRET'}); SELECT * FROM c
TABLE dept
TRUNCATE visit

-- Definitions
CREATE TABLE c (a text CONFIDENTIAL PRIMARY KEY); INSERT INTO c VALUES (?{'SECRET'}); SELECT * FROM c
CREATE TABLE c (a varchar(80) CONFIDENTIAL REFERENCES emp (email)); INSERT INTO c VALUES ('bob@x.test'); SELECT * FROM c
CREATE TABLE c (id int, a text CONFIDENTIAL DEFAULT 'SECRET'); INSERT INTO c (id) VALUES (1); SELECT * FROM c
CREATE TABLE c (a text CONFIDENTIAL CHECK (a <> 'SECRET')); INSERT INTO c VALUES ('fine'); SELECT * FROM c
CREATE TABLE c (a jsonb CONFIDENTIAL); INSERT INTO c VALUES ('"SECRET"'); SELECT * FROM c
CREATE TABLE c (a text[] CONFIDENTIAL); INSERT INTO c VALUES (ARRAY['SECRET']); SELECT * FROM c
CREATE TABLE c (a text CONFIDENTIAL COLLATE "en-x-icu"); INSERT INTO c VALUES ('a'), ('B'), ('SECRET'); SELECT a FROM c ORDER BY a
CREATE INDEX ON emp (lower(name)) WHERE name <> 'SECRET'
ALTER TABLE emp RENAME name TO full_name; INSERT INTO emp (id, full_name) VALUES (9, ?{'SECRET'})
ALTER TABLE dept RENAME TO unit; SELECT * FROM unit WHERE budget > 2000
ALTER TABLE scratch ADD extra text CONFIDENTIAL; UPDATE scratch SET extra = ?{'SECRET'}; SELECT * FROM scratch
ALTER TABLE emp ADD extra text CONFIDENTIAL DEFAULT 'SECRET'
ALTER TABLE emp ALTER note SET DEFAULT 'SECRET'; INSERT INTO emp (id, name) VALUES (9, 'Cy')
ALTER TABLE emp ADD CHECK (note <> 'SECRET')
ALTER TABLE emp ALTER age TYPE bigint
ALTER TABLE emp ALTER nick TYPE text USING nick || 'x'
ALTER TABLE emp DROP email

-- Writes
INSERT INTO emp (id, name) SELECT id + 10, words FROM scratch
INSERT INTO emp (id, name) SELECT 9, ?{'SECRET'}
INSERT INTO emp (id, name, pay) SELECT id + 10, name, pay FROM emp
INSERT INTO emp (id, name, pay) VALUES (9, ?{'SECRET'}, (SELECT max(fee) FROM visit))
INSERT INTO emp (id, name, email) VALUES (9, ?{'SECRET'}, ?{'bob@x.test'}) ON CONFLICT DO NOTHING
INSERT INTO emp (id, name, email) VALUES (9, ?{'SECRET'}, ?{'bob@x.test'}) ON CONFLICT (email) DO UPDATE SET name = excluded.name
INSERT INTO emp (id, name, pay) VALUES (1, 'Cy', 5) ON CONFLICT (id) DO UPDATE SET pay = emp.pay + excluded.pay, note = ?{'SECRET'}
UPDATE emp SET (name, pay) = (?{'SECRET'}, 1) WHERE id = 1
UPDATE emp e SET pay = d.budget FROM dept d WHERE d.id = e.dept_id AND e.name <> ?{'SECRET'}
UPDATE emp SET note = note || ?{'SECRET'}
UPDATE emp SET born = current_date, note = md5(nick)
DELETE FROM visit v USING emp e WHERE e.id = v.emp_id AND e.name IN (?{'SECRET'}, 'Ann')
DELETE FROM visit WHERE emp_id IN (SELECT id FROM emp WHERE pay > 200 OR name = ?{'SECRET'})
WITH changed AS (UPDATE emp SET name = ?{'SECRET'} WHERE id = 1 RETURNING name) SELECT * FROM changed

-- Whole rows
SELECT e FROM emp e
SELECT d::text FROM dept d
SELECT to_jsonb(d) FROM dept d
SELECT row_to_json(d.*) FROM dept d
SELECT d.to_jsonb FROM dept d
SELECT (d).budget FROM dept d
SELECT budget(d) FROM dept d
SELECT ROW(name, pay) FROM emp
SELECT count(DISTINCT d) FROM dept d
SELECT id FROM emp WHERE (name, age) > (?{'SECRET'}, 1)

-- Nested blocks
SELECT id FROM dept WHERE id IN (SELECT dept_id FROM emp WHERE name = ?{'SECRET'} OR pay > 200)
SELECT id FROM dept d WHERE NOT EXISTS (SELECT 1 FROM emp e WHERE e.dept_id = d.id AND e.pay > d.budget)
SELECT id FROM emp WHERE pay > (SELECT avg(pay) FROM emp)
SELECT id FROM emp WHERE pay >= ALL (SELECT fee FROM visit WHERE fee IS NOT NULL)
SELECT id FROM emp WHERE name IN (SELECT words FROM scratch)
SELECT id FROM scratch WHERE words NOT IN (SELECT name FROM emp)
SELECT id, (SELECT sum(fee) FROM visit v WHERE v.emp_id = e.id) FROM emp e
SELECT * FROM (SELECT name FROM emp ORDER BY pay DESC NULLS LAST LIMIT 2) q
SELECT * FROM (SELECT name FROM emp WHERE name <> ?{'SECRET'} ORDER BY id LIMIT 2) q
SELECT count(*) FROM (SELECT DISTINCT name FROM emp) q
SELECT max(total) FROM (SELECT sum(pay) AS total FROM emp GROUP BY dept_id) q
SELECT e.id, v.fee FROM emp e, LATERAL (SELECT fee FROM visit WHERE emp_id = e.id ORDER BY fee LIMIT 1) v
WITH rich AS (SELECT * FROM emp WHERE pay > 200 AND name <> ?{'SECRET'}) SELECT name FROM rich
WITH emp AS (SELECT 'plain' AS name) SELECT name FROM emp WHERE name = 'plain'

-- Joins and sets
SELECT a.id, b.id FROM emp a JOIN emp b ON a.name = b.name
SELECT e.id, v.id FROM emp e LEFT JOIN visit v ON v.emp_id = e.id AND v.diagnosis IN (?{'SECRET'}, 'flu')
SELECT name FROM emp UNION SELECT name FROM emp
SELECT name FROM emp INTERSECT SELECT note FROM emp
SELECT pay FROM emp EXCEPT SELECT amount FROM scratch
SELECT note FROM emp UNION ALL SELECT diagnosis FROM visit
SELECT badge FROM emp UNION ALL SELECT id FROM emp
SELECT name FROM emp UNION ALL SELECT ?{'SECRET'}
SELECT age FROM emp UNION ALL SELECT age FROM emp ORDER BY 1

-- Grouping and windows
SELECT DISTINCT name, age FROM emp
SELECT DISTINCT ON (name) id FROM emp ORDER BY name, id DESC
SELECT name, count(*) FROM emp GROUP BY ROLLUP (name)
SELECT name FROM emp GROUP BY name HAVING name > ?{'SECRET'}
SELECT count(*) FILTER (WHERE name = ?{'SECRET'} OR pay > 50) FROM emp
SELECT string_agg(name, ?{'SECRET'} ORDER BY id) FROM emp
SELECT id, rank() OVER (ORDER BY pay) FROM emp
SELECT id, sum(pay) OVER (PARTITION BY dept_id) FROM emp
SELECT id, row_number() OVER (ORDER BY id), count(*) OVER () FROM emp WHERE age + kids > 40
SELECT age FROM emp ORDER BY age FETCH FIRST 3 ROWS WITH TIES

-- Expressions
SELECT coalesce(note, ?{'SECRET'}), coalesce(pay, 0) FROM emp
SELECT CASE WHEN name = ?{'SECRET'} THEN 0 WHEN pay > 100 THEN 1 END FROM emp
SELECT CASE WHEN grade > 1 THEN name ELSE ?{'SECRET'} END FROM emp
SELECT nullif(name, ?{'SECRET'}), greatest(age, kids), least(pay, 50) FROM emp
SELECT id FROM emp WHERE name IS DISTINCT FROM ?{'SECRET'}
SELECT id FROM emp WHERE name <> ALL (?{ARRAY['SECRET', 'Ann']})
SELECT id FROM emp WHERE age BETWEEN SYMMETRIC 50 AND 30
SELECT name || ?{'SECRET'}, length(name), abs(pay), round(pay, 1) FROM emp
SELECT concat(name, ' ', age), substring(name FROM 2), trim(note), replace(name, 'A', ?{'SECRET'}) FROM emp
SELECT badge::text, age::numeric / 7, CAST(pay AS int), seen::date, name::varchar(2) FROM emp
SELECT born::text, paid::date, score::text, token::text FROM emp
SELECT extract(year FROM born), date_trunc('month', seen), seen + interval '1 day', paid AT TIME ZONE 'UTC' FROM emp
SELECT id FROM emp WHERE paid < now() AND born < current_date
SELECT id FROM emp WHERE seen < paid
SELECT id FROM emp WHERE name ~ ?{'SECRET|^A'}
SELECT id FROM emp WHERE name SIMILAR TO ?{'(SECRET|B%)'}
SELECT id FROM emp WHERE name = md5(?{'SECRET'})
SELECT id FROM emp WHERE name = (SELECT ?{'SECRET'})
SELECT id FROM emp WHERE name IN (SELECT unnest(?{ARRAY['SECRET', 'Bob']}::text[]))
SELECT id FROM emp WHERE name OPERATOR(pg_catalog.=) ?{'SECRET'}
SELECT name FROM emp ORDER BY name COLLATE "en-x-icu"
SELECT age FROM emp ORDER BY age USING >
SELECT md5(name), badge & 3, age ^ 2, pg_typeof(pay)::text, to_char(pay, '9999D9') FROM emp

-- Recursion, windows and derived tables
SELECT id FROM emp, (VALUES (?{'SECRET'}), ('Bob')) wanted (n) WHERE name = n
WITH RECURSIVE r (a, b) AS (SELECT ''::text, ''::text UNION SELECT e.name, r.a FROM r, emp e WHERE e.id < 3 AND r.b <> e.nick || ?{'SECRET'}) SELECT * FROM r
SELECT max(name) OVER w FROM emp WINDOW w AS (PARTITION BY nick || ?{'SECRET'})
SELECT n FROM (SELECT name AS n, count(*) FROM emp GROUP BY 1) q WHERE n <> ?{'SECRET'}
