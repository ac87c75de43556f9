-- Statements that must be refused with 0A000, since PostgreSQL would need a value or would compute on FIDs.
-- SECRET stands for a planted value.

UPDATE emp SET nick = name WHERE name <> ?{'SECRET'}
UPDATE emp SET grade = age + 1
UPDATE emp SET nick = upper(name)
UPDATE emp SET grade = (SELECT max(fee) FROM visit)
UPDATE scratch s SET words = e.name FROM emp e WHERE e.id = s.id
INSERT INTO scratch (words) SELECT name FROM emp
INSERT INTO scratch (amount) SELECT sum(pay) FROM emp
INSERT INTO scratch (amount) VALUES ((SELECT badge FROM emp WHERE id = 1))
WITH gone AS (DELETE FROM emp RETURNING name) INSERT INTO scratch (words) SELECT name FROM gone
DO $$ BEGIN UPDATE emp SET name = 'SECRET'; END $$
DO 'BEGIN INSERT INTO emp (name) VALUES (''SECRET''); END'
CREATE FUNCTION total() RETURNS numeric LANGUAGE sql AS 'SELECT sum(pay) FROM emp WHERE name <> ''SECRET'''
CREATE FUNCTION total() RETURNS numeric LANGUAGE sql RETURN (SELECT sum(pay) FROM emp)
CREATE PROCEDURE raise_pay() LANGUAGE plpgsql AS $$ BEGIN UPDATE emp SET pay = pay + 1, note = 'SECRET'; END $$
CREATE TRIGGER rich BEFORE UPDATE ON emp FOR EACH ROW WHEN (NEW.name = 'SECRET')
    EXECUTE FUNCTION suppress_redundant_updates_trigger()
CREATE POLICY own ON emp USING (name = 'SECRET')
CREATE RULE copy AS ON INSERT TO emp DO ALSO INSERT INTO scratch (words) VALUES (NEW.name)
CREATE TABLE child (email varchar(80) REFERENCES emp (email))
CREATE TABLE derived (pay int CONFIDENTIAL, twice int GENERATED ALWAYS AS (pay * 2) STORED)
CREATE TABLE split (pay int CONFIDENTIAL) PARTITION BY RANGE (pay)
SELECT set_config('my.setting', name, true) FROM emp
SELECT pg_notify('news', name) FROM emp WHERE name = ?{'SECRET'}
INSERT INTO scratch (words) WITH RECURSIVE r (a, b) AS (SELECT ''::text, ''::text UNION SELECT e.name, r.a FROM r, emp e) SELECT b FROM r
INSERT INTO scratch (words) SELECT ARRAY(SELECT name FROM emp)::text
INSERT INTO scratch (words) SELECT words FROM scratch FULL JOIN (SELECT name AS words FROM emp) e USING (words)
