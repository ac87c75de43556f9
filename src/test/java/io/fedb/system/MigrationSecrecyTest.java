package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** DDL that moves confidential values, or has literals beside them, shows PostgreSQL neither. */
class MigrationSecrecyTest {
    private static final Secret SECRET = Secret.word("keptthroughmigrations");

    @Test
    void noValueOrLiteralIsSent() {
        Watched watched = Watched.get();
        watched.twin().compareInText(session -> {
            for (String sql : """
                    CREATE TABLE hush (k int, w text CONFIDENTIAL DEFAULT @ CHECK (w <> @ || '!'), PRIMARY KEY (k, w)) PARTITION BY LIST (k)
                    CREATE TABLE hush_1 (LIKE hush INCLUDING ALL)
                    INSERT INTO hush_1 VALUES (1)
                    ALTER TABLE hush_1 ALTER w TYPE text USING w || @
                    ALTER TABLE hush ATTACH PARTITION hush_1 FOR VALUES IN (1)
                    CREATE TABLE hush_copy AS SELECT k, w || @ AS w FROM hush WHERE w <> @
                    SELECT k, coalesce(w, @) AS w INTO hush_into FROM hush_copy
                    CREATE UNIQUE INDEX hush_key ON hush_copy (k, replace(w, @, '')) WHERE w <> @
                    ALTER TABLE hush_copy ALTER k TYPE text CONFIDENTIAL USING k || @
                    INSERT INTO hush_copy VALUES ('2', @) ON CONFLICT (k, replace(w, @, '')) WHERE w <> @ DO NOTHING
                    SELECT * FROM hush_copy""".split("\n", -1)) {
                session.run(sql.replace("@", SECRET.literal()));
            }
            for (String sql : List.of(
                    "CREATE UNIQUE INDEX hush_key ON hush_copy (k) WHERE w <> @",
                    "CREATE UNIQUE INDEX ON hush_copy (k) WHERE typo <> @",
                    "CREATE UNIQUE INDEX ON hush_into (w) WHERE w + 1 = @",
                    "ALTER TABLE hush_into ALTER typo TYPE text USING @",
                    "ALTER TABLE hush_into ALTER w TYPE int USING (w || @)::int",
                    "CREATE TABLE hush_copy AS SELECT w || @ AS w FROM hush")) {
                session.fails(sql.replace("@", SECRET.literal()));
            }
        });
        assertThat(Watched.leaks(watched.traffic(), List.of(SECRET))).isEmpty();
    }
}
