-- Statements on the views of ViewsTest. Each is rolled back, and must give the twin's results or SQLSTATE.

SELECT * FROM every_member
TABLE rich
SELECT public.rich.who, r.pay FROM public.rich, rich r (a) WHERE rich.who = ?{'Ann'} AND r.a = rich.id
SELECT id FROM every_member WHERE email = ?{'bob@x.test'}
SELECT id FROM every_member WHERE id = 2
SELECT who, count(*) FROM rich GROUP BY who ORDER BY 1
SELECT pay AS who FROM rich ORDER BY who DESC LIMIT 1
SELECT * FROM club_pay WHERE total > ?{100} ORDER BY club
SELECT * FROM club_pay WHERE total = (SELECT max(total) FROM club_pay)
SELECT c.title, r.who FROM club c LEFT JOIN rich r ON r.club = c.id
SELECT c.title, r.* FROM rich r LEFT JOIN club c ON r.club = c.id
SELECT * FROM rich JOIN club_pay USING (club)
SELECT title FROM club WHERE EXISTS (SELECT FROM rich WHERE club = club.id AND who <> 'SECRET')
SELECT * FROM rich_shouts
SELECT * FROM with_query a, with_query b WHERE a.id = b.id
SELECT * FROM above_average
SELECT * FROM both_names
WITH member AS (SELECT 1 AS id), rich AS (SELECT 2 AS id) SELECT * FROM every_member, member, rich
SELECT who FROM rich WHERE id = 2 FOR UPDATE
SELECT * FROM roster
SELECT m.name, r.club FROM roster r JOIN member m ON m.id = r.id WHERE m.name <> 'SECRET'
SELECT email FROM rich

INSERT INTO every_member VALUES (9, 1, ?{'SECRET'}, 'new@x.test') RETURNING *
INSERT INTO rich (who, id, pay) VALUES (?{'SECRET'}, 9, 1), ('Eve', 10, 900) RETURNING who
INSERT INTO rich SELECT id + 10, club, who, pay FROM rich
INSERT INTO every_member (id, email) VALUES (9, 'ann@x.test')
INSERT INTO rich (id, who) VALUES (1, ?{'SECRET'}) ON CONFLICT (id) DO UPDATE SET who = excluded.who
UPDATE rich SET pay = pay + ?{5} RETURNING *
UPDATE rich r SET who = ?{'SECRET'} WHERE r.id IN (1, 2)
UPDATE rich SET club = c.id FROM club c WHERE title = 'chess'
UPDATE rich_shouts SET id = id + 10 WHERE shout = ?{'BOB'} RETURNING shout, id
UPDATE above_average SET name = 'SECRET'
UPDATE rich_shouts SET shout = 'SECRET'
UPDATE club_pay SET total = 1
DELETE FROM rich
DELETE FROM every_member WHERE id = 1
DELETE FROM rich USING club WHERE club.id = club AND title = 'go' RETURNING who
INSERT INTO roster VALUES (9, 2)
UPDATE roster SET club = 2 WHERE id = 1

DROP VIEW rich
DROP TABLE member
ALTER TABLE member DROP COLUMN pay
CREATE VIEW rich AS SELECT name FROM member WHERE name <> 'SECRET'
CREATE OR REPLACE VIEW rich AS SELECT name FROM member WHERE name <> 'SECRET'
CREATE VIEW misspelt AS SELECT id FROM member WHERE nmae = 'SECRET'
