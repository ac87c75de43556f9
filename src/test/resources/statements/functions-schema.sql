-- The table of functions.sql. Columns from "grade" on are plain.
DROP TABLE IF EXISTS chart
CREATE TABLE chart (
    id int PRIMARY KEY, name varchar(40) CONFIDENTIAL, code char(5) CONFIDENTIAL, digits text CONFIDENTIAL,
    kids smallint CONFIDENTIAL, age int CONFIDENTIAL, badge bigint CONFIDENTIAL, pay numeric(12,2) CONFIDENTIAL,
    ratio real CONFIDENTIAL, score double precision CONFIDENTIAL, active boolean CONFIDENTIAL, token uuid CONFIDENTIAL,
    photo bytea CONFIDENTIAL, born date CONFIDENTIAL, starts time CONFIDENTIAL, seen timestamp CONFIDENTIAL,
    paid timestamptz CONFIDENTIAL, grade int, nick text, due timestamptz, span interval)
CREATE INDEX ON chart (born)
CREATE INDEX ON chart (paid)
INSERT INTO chart VALUES
    (1, ' Ann Lee ', 'ab', '12', 2, 31, 7, 1234.56, 1.5, 2.5, true, 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '\x0102',
        '1992-01-31', '08:30', '2021-03-28 02:30', '2021-03-27 01:30:00.25Z', 1, 'a', '2021-10-31 00:30Z', '1 mon'),
    (2, 'Zoë-Ω@x.test', 'Aé%', ' -3 ', 0, 4, 90, -0.50, -0.5, 1e10, false, '00000000-0000-0000-0000-0000000000ff', '\x',
        '1920-02-29', '23:59:59.5', '2021-10-31 02:30', '2021-10-31 01:30Z', 3, 'e', '2020-01-01 23:30Z', '-36:00'),
    (3, '', '', '0', 1, 1, 1, 0, 0, 0, true, 'ffffffff-0000-0000-0000-000000000000', '\xff',
        '2020-01-02', '00:00', '2020-01-02', '2020-01-01 23:00Z', 2, '', '2020-01-01 23:00Z', '30 days')
INSERT INTO chart (id) VALUES (4)
