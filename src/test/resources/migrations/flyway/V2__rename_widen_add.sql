ALTER TABLE person RENAME COLUMN name TO full_name;
ALTER TABLE person ALTER COLUMN full_name TYPE varchar(200);
ALTER TABLE person ADD COLUMN grade text CONFIDENTIAL NOT NULL DEFAULT 'migrated default';
INSERT INTO person (id, full_name, salary) VALUES (9, 'migrated Di', 0);
UPDATE person SET grade = 'migrated senior' WHERE salary > 200;
