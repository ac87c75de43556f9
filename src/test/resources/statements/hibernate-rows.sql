-- The rows of HibernateSqlTest. No two tie in any order that its statements ask for.
INSERT INTO account VALUES (10.50, 1, 'NO1'), (0, 3, 'NO3')
INSERT INTO department VALUES (1, 'ACTIVE'), (2, 'Lab'), (6, 'Empty')
INSERT INTO person (birth_date, id, version, zip, ssn, city, email, first_name, last_name, status, street) VALUES
    ('1980-02-03', 1, 0, '1000', 's1', 'Oslo', 'a@x.test', 'Ann', 'Berg', 'ACTIVE', 'Elm'),
    ('1975-02-11', 2, 2, 'ACTIVE', 'ACTIVE', 'ACTIVE', 'ACTIVE', 'Bo', 'ACTIVE', 'ACTIVE', 'ACTIVE'),
    (NULL, 3, 1, NULL, '123-45-6789', NULL, NULL, '', ' Dahl ', 'ON_LEAVE', NULL),
    ('1999-12-31', 4, 0, '2000', 's2', 'Bergen', 'd@x.test', 'Di', 'Berg', 'ACTIVE', 'Oak'),
    ('2012-06-01', 5, 0, '2000', 's''1', 'Bergen', 'e@x.test', 'Ed', 'Eng', 'ACTIVE', 'Oak'),
    ('1960-01-01', 6, 0, '3000', 's6', 'Bodø', 'f@x.test', 'Fe', 'Foss', NULL, 'Ash'),
    (NULL, 7, 7, NULL, 's7', NULL, NULL, NULL, NULL, NULL, NULL)
INSERT INTO employee VALUES (1, true, 1000, 1, '2019-01-01 09:00+00', 1, 2), (2, true, 2, 1, '2020-01-01 09:00+00', 2, NULL),
    (NULL, false, 1250.50, 2, NULL, 3, 1), (5, false, 3000, 2, '2021-01-01 09:00+00', 4, 3), (3, true, 1.25, NULL, NULL, 5, 4)
INSERT INTO patient VALUES (2, '00000000-0000-0000-0000-000000000002', 'notes', '\x01'), (6, NULL, NULL, NULL)
INSERT INTO person_phones VALUES (1, '555'), (2, 'ACTIVE'), (2, '556'), (4, 'ACTIVE'), (5, '557')
INSERT INTO visit VALUES (30, 0, 1, 2, '2024-01-01 10:00', 'flu', '{ACTIVE}'), (1.50, 2, 2, 2, NULL, 'ACTIVE', NULL),
    (NULL, 1, 3, 6, NULL, 'cough', '{a,b}')
