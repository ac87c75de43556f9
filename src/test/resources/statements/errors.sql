-- Statements that must fail with the twin's SQLSTATE, abort the transaction and change nothing.

-- Constraints
INSERT INTO emp (name, email) VALUES ('Cy', ?{'ann@x.test'})
INSERT INTO emp (name, email) VALUES ('Cy', ?{'cy@x.test'}), ('Di', ?{'cy@x.test'})
INSERT INTO emp (name, badge) VALUES ('Cy', ?{6.6})
INSERT INTO emp (id, name) VALUES (?{1}, ?{'Cy'})
INSERT INTO emp (name) VALUES (?{NULL})
INSERT INTO emp (nick) VALUES (?{'c'})
INSERT INTO emp (name, dept_id) VALUES (?{'Cy'}, ?{404})
INSERT INTO visit VALUES (8, ?{1}, 'home', 1, ?{'flu'})
UPDATE emp SET email = ?{'ann@x.test'} WHERE id = ?{2}
UPDATE emp SET email = ?{'all@x.test'}
UPDATE emp SET badge = badge + ?{1} WHERE id = 6
UPDATE emp SET name = note
UPDATE visit SET emp_id = ?{1} WHERE id = ?{3}

-- Values that do not fit
INSERT INTO emp (name) VALUES (?{'a value that is longer than the forty characters of the column'})
INSERT INTO emp (name, code) VALUES ('Cy', 'ok'), ('Di', ?{'ABCDEF'})
INSERT INTO emp (name, pay) VALUES ('Cy', ?{9999999999.995})
INSERT INTO emp (name, kids) VALUES ('Cy', ?{32768})
INSERT INTO emp (name, age) VALUES ('Cy', ?{2147483648})
INSERT INTO emp (name, ratio) VALUES ('Cy', ?{1e300::float8})
INSERT INTO emp (name, age) VALUES ('Cy', 'many')
INSERT INTO emp (name, age) VALUES ('Cy', '1.5')
INSERT INTO emp (name, pay) VALUES ('Cy', '1,5')
INSERT INTO emp (name, active) VALUES ('Cy', 'perhaps')
INSERT INTO emp (name, born) VALUES ('Cy', '2023-02-29')
INSERT INTO emp (name, starts) VALUES ('Cy', '25:00')
INSERT INTO emp (name, token) VALUES ('Cy', 'not-a-uuid')
INSERT INTO emp (name, photo) VALUES ('Cy', '\x0g')
UPDATE emp SET pay = pay * ?{10000000}
UPDATE emp SET code = name

-- Arithmetic
SELECT ?{100} / age FROM emp
SELECT pay / ?{0} FROM emp
SELECT pay % ?{0} FROM emp
SELECT score / ?{0} FROM emp
SELECT id FROM emp WHERE ?{100} / age > 1
SELECT age * ?{2147483647} FROM emp
SELECT badge * badge FROM emp
SELECT score * ?{1e308::float8} FROM emp
SELECT sum(?{1} / kids) FROM emp
UPDATE emp SET age = ?{100} / age
DELETE FROM emp WHERE ?{100} / age > 1
SELECT name, 1 / (grade - 2) FROM emp
SELECT id FROM emp ORDER BY pay LIMIT ?{-1}
SELECT id FROM emp ORDER BY pay OFFSET ?{-1}
SELECT id FROM emp WHERE name LIKE ?{'A%'} ESCAPE ?{'ab'}
SELECT id FROM emp WHERE note LIKE ?{'%\'}

-- Names and types
SELECT missing FROM emp WHERE name = ?{'Ann'}
SELECT x.name FROM emp
SELECT id FROM emp, dept WHERE name = ?{'Ann'}
SELECT name FROM emp a, emp b
SELECT name FROM emp JOIN missing ON true
INSERT INTO emp (name, missing) VALUES (?{'Cy'}, 1)
INSERT INTO emp (name, name) VALUES (?{'Cy'}, ?{'Di'})
INSERT INTO emp (name) VALUES (?{'Cy'}, ?{'Di'})
UPDATE emp SET missing = 1 WHERE name = ?{'Ann'}
SELECT id FROM emp WHERE name = ?{1}
SELECT id FROM emp WHERE age LIKE ?{'3%'}
SELECT id FROM emp WHERE age
SELECT id FROM emp WHERE age = 'old'
SELECT sum(name) FROM emp
SELECT name, sum(pay) FROM emp
SELECT name, pay FROM emp GROUP BY name
SELECT id FROM emp WHERE sum(pay) > ?{1}
SELECT name FROM emp ORDER BY 2
UPDATE emp SET active = ?{1}
UPDATE emp SET age = name

-- Syntax
SELECT name FROM emp WHERE name = ?{'Ann'} AND
SELECT name FORM emp WHERE name = ?{'Ann'}
INSERT INTO emp (name) VALUE (?{'Cy'})
UPDATE emp SET name = ?{'Cy'} WHER id = 1

-- Definitions
CREATE TABLE emp (name text CONFIDENTIAL)
CREATE TABLE twice (a text CONFIDENTIAL, a int)
CREATE INDEX emp_name ON emp (age)
CREATE UNIQUE INDEX ON emp (name)
DROP TABLE dept
INSERT INTO dept VALUES (1, 'a', ?{1}), (1, 'b', 2) ON CONFLICT (id) DO UPDATE SET budget = dept.budget + excluded.budget
INSERT INTO dept VALUES (9, 'a', ?{1}), (9, 'b', 2) ON CONFLICT (id) DO UPDATE SET budget = dept.budget + excluded.budget
INSERT INTO dept VALUES (1, 'a', ?{9000}), (1, 'b', 2) ON CONFLICT (id) DO UPDATE SET title = 'x' WHERE dept.budget < excluded.budget
INSERT INTO dept VALUES (9, 'a', 1), (1, 'b', ?{0}) ON CONFLICT (id) DO UPDATE SET budget = dept.budget / excluded.budget
INSERT INTO emp (id, name) VALUES (3, 'x') ON CONFLICT (id) DO UPDATE SET email = replace(emp.email, ?{'2'}, '')
-- These have an = but no common type. If both are missing, which one PostgreSQL reports depends on its version.
SELECT id FROM (SELECT xmin AS age FROM scratch) v JOIN emp USING (age)
UPDATE emp SET (pay, note) = (SELECT fee, diagnosis FROM visit)
UPDATE emp SET (pay, note) = (SELECT 1)
