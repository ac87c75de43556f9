-- Writes that must give the twin's count and rows, and leave the twin's tables.

INSERT INTO emp (name) VALUES (?{'Cy'})
INSERT INTO emp (name, email, pay) VALUES (?{'Cy'}, ?{'cy@x.test'}, ?{12.345})
INSERT INTO emp (pay, nick, name) VALUES (?{7}, ?{'c'}, ?{'Cy'}), (?{NULL}, NULL, 'Di'), (?{-0.005}, 'e', ?{'Ed'})
INSERT INTO emp (id, grade, name, email, pay) VALUES (DEFAULT, DEFAULT, ?{'Cy'}, DEFAULT, DEFAULT)
INSERT INTO emp (name, email) VALUES (?{'Cy'}, ?{NULL}), (?{'Di'}, NULL)
INSERT INTO emp (name, email) VALUES (?{'Cy'}, ?{'ANN@x.test'}), ('Di', ?{'ann@x.test '})
INSERT INTO emp (name, code) VALUES (?{'Cy                                              '}, ?{'ab       '})
INSERT INTO emp (name, age, kids, badge, ratio, score) VALUES (?{'Cy'}, ?{2.5}, ?{3}, ?{-1.5}, ?{0.1}, ?{1})
INSERT INTO emp (name, note) VALUES (?{42}, ?{1.50})
INSERT INTO emp (name, pay, age, active, born) VALUES ('Cy', ' 1e2 ', '+7', 'yes', '2020-1-5')
INSERT INTO emp (name, born, seen, paid) VALUES ('Cy', ?{TIMESTAMP '2020-01-05 23:00'}, ?{DATE '2020-01-05'}, ?{TIMESTAMP '2020-07-05 12:00'})
INSERT INTO emp (name, pay) VALUES (upper(?{'cy'}), ?{100} * ?{1.05})
INSERT INTO emp (name, nick, grade) VALUES (?{'Cy'}, md5(?{'x'}), (SELECT max(id) FROM dept))
INSERT INTO emp (name, pay) VALUES (?{'Cy'}, ?{1.005}) RETURNING *
INSERT INTO emp AS e (name, pay) VALUES (?{'Cy'}, ?{10}), (?{'Di'}, ?{20}) RETURNING e.id, upper(name), pay * ?{2} AS twice
INSERT INTO dept VALUES (?{4}, ?{'new'}, ?{1})
INSERT INTO dept VALUES (?{4})
INSERT INTO dept (id, title) SELECT id + 10, words FROM scratch
INSERT INTO emp (name, pay) SELECT name, (SELECT fee FROM visit v WHERE v.emp_id = e.id ORDER BY fee LIMIT 1) FROM emp e ORDER BY id
INSERT INTO dept (id, budget) SELECT 50, rank() OVER (ORDER BY pay) FROM emp ORDER BY id ON CONFLICT DO NOTHING
INSERT INTO dept (id, budget) VALUES (1, ?{5000}) ON CONFLICT (id) DO UPDATE SET title = 'met'
    WHERE EXISTS (SELECT FROM (SELECT pay, age + 1 AS next FROM emp) e WHERE e.pay < excluded.budget)
INSERT INTO visit VALUES (?{8}, ?{2}, 'home', ?{1}, ?{'fracture'}), (9, ?{NULL}, 'home', 1, ?{'cough'})

UPDATE emp SET name = ?{'Cy'} WHERE id = ?{1}
UPDATE emp SET name = ?{'Cy'} WHERE id = ?{404}
UPDATE emp SET note = ?{'same for all'}
UPDATE emp SET pay = ?{NULL}, note = DEFAULT WHERE dept_id = ?{1}
UPDATE emp SET nick = ?{'x'}, grade = grade + ?{1} WHERE id < ?{4}
UPDATE emp SET nick = ?{'x'} WHERE name = ?{'Ann'}
UPDATE emp SET nick = ?{'x'} WHERE email = ?{'bob@x.test'}
UPDATE emp SET pay = pay * ?{1.05}
UPDATE emp SET pay = pay + ?{1} WHERE id = ?{2}
UPDATE emp SET pay = pay + ?{1} WHERE pay >= ?{100}
UPDATE emp SET pay = pay + grade, grade = grade + 1 WHERE age BETWEEN ?{30} AND ?{60}
UPDATE emp SET pay = pay WHERE name LIKE ?{'nobody%'}
UPDATE emp SET age = kids, kids = age
UPDATE emp SET note = name WHERE active
UPDATE emp SET note = nick, age = grade
UPDATE emp SET age = pay WHERE pay IS NOT NULL
UPDATE emp SET name = upper(name), born = born + ?{1} WHERE NOT (pay < ?{100})
UPDATE emp e SET pay = e.pay - ?{0.5} WHERE e.age + e.kids > ?{40} OR e.grade = ?{4}
UPDATE emp SET email = ?{'new@x.test'} WHERE email = ?{'ann@x.test'}
UPDATE emp SET email = ?{'ann@x.test'} WHERE id = ?{1}
UPDATE emp SET email = upper(email)
UPDATE emp SET email = NULL WHERE id = 1; INSERT INTO emp (name, email) VALUES ('Cy', ?{'ann@x.test'})
UPDATE emp SET badge = badge + ?{100}
UPDATE emp SET id = id + 100, pay = pay * 2 WHERE name = ?{'Zoë'}
UPDATE emp SET pay = ?{5} WHERE id IN (SELECT emp_id FROM visit WHERE kind = ?{'home'})
UPDATE emp SET pay = pay * ?{2} WHERE dept_id = ?{1} RETURNING id, pay, name, pay > ?{300}
UPDATE emp SET name = ?{'Cy'} WHERE name = ?{'Ann'} RETURNING *
UPDATE emp SET grade = 9 WHERE id = ?{2} RETURNING email
UPDATE visit SET emp_id = ?{4} WHERE id = ?{1}; INSERT INTO visit VALUES (8, 1, 'home', 1, ?{'flu'})
UPDATE visit SET diagnosis = ?{'cold'} WHERE diagnosis = ?{'flu'}

DELETE FROM visit
DELETE FROM emp WHERE id = ?{1}
DELETE FROM emp WHERE name = ?{'Ann'}
DELETE FROM emp WHERE name = ?{'nobody'}
DELETE FROM emp WHERE email = ?{'bob@x.test'}; INSERT INTO emp (name, email) VALUES ('Cy', ?{'bob@x.test'})
DELETE FROM emp WHERE NOT (pay > ?{50})
DELETE FROM emp e WHERE e.pay IS NULL OR e.age > e.pay
DELETE FROM emp WHERE upper(name) LIKE ?{'A%'} AND grade > ?{2} RETURNING *
DELETE FROM visit WHERE kind = ?{'ward'} RETURNING fee * ?{2}, diagnosis
