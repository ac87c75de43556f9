-- What format 3 added to released.sql. These never change either.
CREATE TABLE kept_mixed (id int PRIMARY KEY, lat double precision CONFIDENTIAL OPTIONAL, label text CONFIDENTIAL OPTIONAL UNIQUE)
INSERT INTO kept_mixed VALUES (1, 2.5, 'near'), (2, fedb.public(3.5), fedb.public('far')), (3, NULL, NULL),
    (4, fedb.public(0.5), 'half')
