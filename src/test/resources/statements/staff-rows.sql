-- Floating-point values are sums of powers of two, so that totals do not depend on the order of rows.
DELETE FROM visit
DELETE FROM emp
DELETE FROM dept
DELETE FROM scratch
INSERT INTO dept VALUES (1, 'care', 5000.00), (2, 'lab', 1200.50), (3, 'empty', NULL)
INSERT INTO emp VALUES
    (1, 1, 3, 'annie', 'Ann', 'ann@x.test', 'A1', 100.00, 34, 2, 9000000001, 1.5, 0.25, true, '1990-02-28', '08:30',
     '2024-03-31 02:30:00', '2024-03-31 01:30:00+00', '00000000-0000-0000-0000-000000000001', '\x0001', 'likes 5% milk'),
    (2, 1, 1, 'Bob', 'Bob', 'bob@x.test', 'B2', 250.50, 51, 0, 9000000002, -2.25, 0.5, false, '1973-11-05', '09:00:00.5',
     '2023-12-31 23:59:59.999999', '2023-12-31 23:59:59+09', 'ffffffff-0000-0000-0000-000000000002', '\xff', 'a_b'),
    (3, 2, 2, NULL, 'Ann', 'ann2@x.test', 'A1', NULL, 34, NULL, 9000000003, 8, 4, true, '2000-02-29', '23:59:59',
     '2024-01-01 00:00:00', '2024-10-27 00:30:00+00', '80000000-0000-0000-0000-000000000003', '', ''),
    (4, 2, 2, 'z', 'Zoë', NULL, 'z', -0.01, 19, 1, -4, 0.125, -1.5, NULL, '2005-07-14', '00:00', NULL, NULL, NULL, NULL, NULL),
    (5, NULL, NULL, NULL, 'Nil', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
    (6, 1, 5, 'e', 'émile', 'EMILE@x.test', 'ABCDE', 9999.99, 67, 7, 6, 1024, 0.25, false, '1957-01-01', '12:00',
     '1999-12-31 12:00:00', '1999-12-31 12:00:00-05', '00000000-0000-0000-0000-000000000006', '\x000102', 'back\slash'),
    (7, 2, 1, 'ob', 'O''Brien', 'ob@y.test', 'B2', 100.00, 45, 3, 7, 1.5, 2, true, '1979-08-20', '08:30',
     '2024-01-01 00:00:00', '2024-10-27 01:30:00+00', '00000000-0000-0000-0000-000000000007', '\x00', 'Иван 😀'),
    (8, 1, 4, 'ann', 'ann', 'ann@y.test', '', 0.00, 0, 0, 0, 3, 1, true, '2024-01-01', '17:45:30',
     '2024-06-15 08:00:00.25', '2024-06-15 08:00:00.25+02', '00000000-0000-0000-0000-000000000008', '\x7f80', 'Ann')
INSERT INTO visit VALUES
    (1, 1, 'home', 30.00, 'flu'), (2, 1, 'ward', 120.75, 'fracture'), (3, 2, 'home', 30.00, 'flu'),
    (4, 3, 'ward', NULL, NULL), (5, 6, 'ward', 999.99, 'Flu'), (6, NULL, 'home', 5.05, 'cough'), (7, 3, 'home', 0.10, NULL)
INSERT INTO scratch VALUES (1, '42', 42), (2, 'Ann', 100)
