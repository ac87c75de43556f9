CREATE SCHEMA kept
GRANT USAGE ON SCHEMA kept TO PUBLIC
CREATE TYPE kept.mood AS ENUM ('sad', 'glad')
CREATE TABLE kept.team (id int PRIMARY KEY)
CREATE TABLE kept."Staff list" (id bigint GENERATED ALWAYS AS IDENTITY (START 5 INCREMENT 5) PRIMARY KEY, gone int, n serial, team int REFERENCES kept.team ON DELETE CASCADE DEFERRABLE, boss bigint REFERENCES kept."Staff list", "e'mail" varchar(40) COLLATE "C" NOT NULL CHECK ("e'mail" LIKE '%@%'), pay numeric(9,2) DEFAULT 1.5, twice bigint GENERATED ALWAYS AS (n * 2) STORED, mood kept.mood, tags text[], doc jsonb, ratio float8, span int4range, took interval, seen timestamptz, touched int DEFAULT 0, UNIQUE (boss, pay) DEFERRABLE INITIALLY DEFERRED, UNIQUE (n) WITH (fillfactor = 70), EXCLUDE USING gist (span WITH &&)) WITH (fillfactor = 80, toast.autovacuum_enabled = false)
ALTER TABLE kept."Staff list" DROP gone, ALTER doc SET STORAGE MAIN, ALTER mood SET STATISTICS 7, ALTER ratio SET (n_distinct = 4)
CREATE UNIQUE INDEX by_mail ON kept."Staff list" (lower("e'mail")) WITH (fillfactor = 65)
CREATE INDEX by_pay ON kept."Staff list" (pay DESC, team) INCLUDE (n)
CREATE INDEX by_doc ON kept."Staff list" USING gin (doc jsonb_path_ops) WHERE team > 0
CREATE TABLE kept.badge (holder bigint REFERENCES kept."Staff list" ON DELETE CASCADE, n int)
CREATE TABLE kept.visit (holder bigint REFERENCES kept."Staff list", day int) PARTITION BY RANGE (day)
CREATE TABLE kept.visit_1 PARTITION OF kept.visit FOR VALUES FROM (0) TO (10)
INSERT INTO kept.team VALUES (1), (2)
INSERT INTO kept."Staff list" (team, boss, "e'mail", pay, mood, tags, doc, ratio, span, took, seen) VALUES (1, 5, 'a@x', 3, 'sad', '{"a,b",NULL}', '{"k": [1.10]}', 0.1::float8 + 0.2::float8, '[1,3)', '1 mon -2 days 3.5 s', '0044-03-15 10:00:00.123Z BC'), (2, 5, 'B"\@x', NULL, NULL, '[0:1][1:1]={{x},{y}}', 'null', 'NaN', 'empty', NULL, 'infinity')
INSERT INTO kept.badge VALUES (5, 1), (10, 99)
INSERT INTO kept.visit VALUES (5, 1)
ALTER TABLE kept.badge ADD FOREIGN KEY (n) REFERENCES kept."Staff list" (n) NOT VALID
ALTER TABLE kept."Staff list" ADD CONSTRAINT excused CHECK (team > 1) NOT VALID, REPLICA IDENTITY USING INDEX "Staff list_n_key", CLUSTER ON "Staff list_pkey"
CREATE STATISTICS kept.together ON team, mood FROM kept."Staff list"
CREATE FUNCTION kept.touch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.touched = NEW.touched + 1; RETURN NEW; END'
CREATE TRIGGER touch BEFORE INSERT OR UPDATE ON kept."Staff list" FOR EACH ROW EXECUTE FUNCTION kept.touch()
CREATE TRIGGER asleep BEFORE UPDATE ON kept."Staff list" FOR EACH ROW EXECUTE FUNCTION kept.touch()
ALTER TABLE kept."Staff list" DISABLE TRIGGER asleep, ENABLE ROW LEVEL SECURITY
CREATE POLICY "own team" ON kept."Staff list" AS RESTRICTIVE FOR UPDATE TO pg_monitor USING (team = 1) WITH CHECK (team < 3)
CREATE POLICY everyone ON kept."Staff list" USING (true)
CREATE POLICY manned ON kept.team USING (EXISTS (SELECT FROM kept."Staff list" s WHERE s.team = team.id))
CREATE VIEW kept.roster WITH (security_barrier) AS SELECT id, team FROM kept."Staff list" WHERE team < 9 WITH CHECK OPTION
CREATE VIEW kept.sizes AS SELECT team, count(*) FROM kept.roster GROUP BY 1
CREATE FUNCTION kept.headcount() RETURNS bigint RETURN (SELECT count(id) FROM kept."Staff list")
GRANT SELECT (id, pay), INSERT ON kept."Staff list" TO pg_monitor WITH GRANT OPTION
GRANT SELECT ON kept.roster, kept."Staff list_id_seq", kept."Staff list_n_seq" TO PUBLIC
REVOKE TRUNCATE ON kept."Staff list" FROM app
COMMENT ON TABLE kept."Staff list" IS 'it''s kept'
COMMENT ON COLUMN kept."Staff list".pay IS 'a month'
COMMENT ON INDEX kept.by_mail IS 'one each'
COMMENT ON CONSTRAINT excused ON kept."Staff list" IS 'old rows'
COMMENT ON CONSTRAINT badge_holder_fkey ON kept.badge IS 'who'
COMMENT ON TRIGGER touch ON kept."Staff list" IS 'counts'
COMMENT ON POLICY everyone ON kept."Staff list" IS 'all'
COMMENT ON STATISTICS kept.together IS 'both'
COMMENT ON SEQUENCE kept."Staff list_id_seq" IS 'ids'
CREATE TABLE kept.event (id serial, day int, team int REFERENCES kept.team, who text DEFAULT 'nobody', cost int CHECK (cost > 0), touched int DEFAULT 0, PRIMARY KEY (id, day), UNIQUE (day, who)) PARTITION BY RANGE (day)
CREATE TABLE kept.event_1 PARTITION OF kept.event FOR VALUES FROM (0) TO (10) WITH (fillfactor = 50)
CREATE TABLE kept.event_2 PARTITION OF kept.event DEFAULT PARTITION BY HASH (day)
CREATE TABLE kept.event_2a PARTITION OF kept.event_2 FOR VALUES WITH (MODULUS 1, REMAINDER 0)
CREATE INDEX ON kept.event (cost)
CREATE INDEX own_index ON kept.event_1 (team)
CREATE TRIGGER touch BEFORE UPDATE ON kept.event FOR EACH ROW EXECUTE FUNCTION kept.touch()
ALTER TABLE kept.event_2a DISABLE TRIGGER touch
GRANT SELECT ON kept.event_1 TO PUBLIC
CREATE TABLE kept.remark (event int, day int, FOREIGN KEY (event, day) REFERENCES kept.event)
INSERT INTO kept.event (day, team, who, cost) VALUES (1, 1, 'ann', 4), (20, 2, 'bob', NULL), (21, 2, NULL, 9)
INSERT INTO kept.remark VALUES (1, 1)
ALTER DEFAULT PRIVILEGES IN SCHEMA kept GRANT ALL ON TABLES TO pg_signal_backend
ALTER DEFAULT PRIVILEGES IN SCHEMA kept GRANT ALL ON SEQUENCES TO pg_signal_backend
