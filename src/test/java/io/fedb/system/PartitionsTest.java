package io.fedb.system;

import static io.fedb.system.Migration.confidentialColumns;
import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Confidential tables that are partitioned by plain columns. */
class PartitionsTest {
    @Test
    void partitionsFollowTheirParent() throws SQLException {
        Migration.compare("""
                CREATE TABLE admission (year int, ward text, ssn text CONFIDENTIAL, fee int CONFIDENTIAL DEFAULT 5 CHECK (fee >= 0), PRIMARY KEY (ssn, year, ward)) PARTITION BY RANGE (year)
                CREATE TABLE admission_old PARTITION OF admission FOR VALUES FROM (MINVALUE) TO (2000)
                CREATE TABLE IF NOT EXISTS admission_old PARTITION OF admission DEFAULT
                CREATE TABLE admission_new PARTITION OF admission FOR VALUES FROM (2000) TO (2030) PARTITION BY LIST (ward)
                CREATE TABLE admission_new_a PARTITION OF admission_new FOR VALUES IN ('a')
                CREATE TABLE admission_new_rest PARTITION OF admission_new DEFAULT
                ? admission
                ? admission_new_a
                INSERT INTO admission VALUES (1999, 'a', 'x', 1), (2001, 'a', 'x', 2), (2001, 'b', 'y', 3)
                INSERT INTO admission_old (year, ward, ssn) VALUES (1998, 'a', 'z')
                ! INSERT INTO admission_old VALUES (1999, 'a', 'x', 1)
                ! INSERT INTO admission_old VALUES (2005, 'a', 'x', 1)
                ! INSERT INTO admission_new_a VALUES (2005, 'a', 'x', -1)
                ! INSERT INTO admission VALUES (2040, 'a', 'x', 1)
                INSERT INTO admission VALUES (2001, 'a', 'x', 20) ON CONFLICT (year, ward, ssn) DO UPDATE SET fee = excluded.fee
                UPDATE admission SET fee = fee + 1 WHERE ssn = 'x'
                ! UPDATE admission SET year = 2001 WHERE fee = 2
                UPDATE admission SET year = 1990 WHERE ssn = 'y'
                SELECT ssn, sum(fee) FROM admission GROUP BY ssn
                SELECT * FROM admission_old WHERE fee > 2
                ALTER TABLE admission ADD note text CONFIDENTIAL NOT NULL DEFAULT 'none', ALTER fee TYPE numeric(6,1)
                ALTER TABLE admission RENAME fee TO cost
                ! ALTER TABLE admission ADD UNIQUE (cost)
                ! ALTER TABLE admission ADD CHECK (cost < 10)
                ! ALTER TABLE admission_old DROP note
                ALTER TABLE admission ADD UNIQUE (cost, year, ward)
                ? admission_old
                ALTER TABLE admission RENAME TO admitted
                ALTER TABLE admitted ALTER note SET DEFAULT 'later'
                INSERT INTO admission_new_rest VALUES (2002, 'c', 'w')
                DELETE FROM admitted WHERE cost = 2
                SELECT tableoid::regclass::text, * FROM admitted
                TRUNCATE admission_new_a
                DROP TABLE admission_new
                CREATE TABLE admission_new_a (ssn int)
                INSERT INTO admission_new_a VALUES (1)
                SELECT * FROM admitted
                """);
        assertThat(confidentialColumns("admission_old")).containsExactly("ssn", "cost", "note");
    }

    @Test
    void tablesAreAttachedAndDetached() {
        Migration.compare("""
                CREATE TABLE yearbook (year int, who varchar(9) CONFIDENTIAL, sum int CONFIDENTIAL DEFAULT 1 CHECK (sum < 100), UNIQUE (year, who)) PARTITION BY LIST (year)
                CREATE TABLE yearbook_1 PARTITION OF yearbook FOR VALUES IN (1)
                CREATE TABLE yearbook_2 (LIKE yearbook INCLUDING ALL)
                CREATE TABLE yearbook_3 (LIKE yearbook INCLUDING CONSTRAINTS)
                CREATE TABLE yearbook_4 (LIKE yearbook)
                INSERT INTO yearbook VALUES (1, 'a', 1), (1, 'b', 2)
                INSERT INTO yearbook_2 VALUES (2, 'a', 3), (2, 'b', NULL)
                INSERT INTO yearbook_3 VALUES (3, 'a', 5), (3, 'a', 6)
                ! ALTER TABLE yearbook ATTACH PARTITION yearbook_2 FOR VALUES IN (5)
                ALTER TABLE ONLY yearbook ATTACH PARTITION yearbook_2 FOR VALUES IN (2)
                ! ALTER TABLE yearbook ATTACH PARTITION yearbook_2 FOR VALUES IN (6)
                ! ALTER TABLE yearbook ATTACH PARTITION yearbook_3 DEFAULT
                ! ALTER TABLE yearbook ATTACH PARTITION yearbook_4 DEFAULT
                ? yearbook_2
                ! INSERT INTO yearbook VALUES (2, 'a', 9)
                SELECT who, sum(sum) FROM yearbook WHERE sum > 0 GROUP BY who
                ALTER TABLE yearbook DETACH PARTITION yearbook_1
                ! INSERT INTO yearbook_1 VALUES (1, 'a', 9)
                ALTER TABLE yearbook_1 ALTER who TYPE varchar(20)
                ALTER TABLE yearbook ADD extra int CONFIDENTIAL
                ? yearbook
                ? yearbook_1
                ALTER TABLE yearbook DROP extra
                ! ALTER TABLE yearbook ATTACH PARTITION yearbook_1 FOR VALUES IN (1)
                ALTER TABLE yearbook_1 ALTER who TYPE varchar(9)
                ALTER TABLE yearbook ATTACH PARTITION yearbook_1 FOR VALUES IN (1)
                SELECT * FROM yearbook
                ALTER TABLE yearbook DETACH PARTITION yearbook_2
                DROP TABLE yearbook
                ALTER TABLE yearbook_2 DROP CONSTRAINT yearbook_2_year_who_key
                INSERT INTO yearbook_2 VALUES (2, 'a')
                SELECT * FROM yearbook_2 WHERE who = 'a'
                """);
    }

    @Test
    void aPartitionedTableIsConverted() throws SQLException {
        Migration.compare("""
                CREATE TABLE shard (id int, word text DEFAULT 'w', UNIQUE (id, word)) PARTITION BY HASH (id)
                CREATE TABLE shard_0 PARTITION OF shard FOR VALUES WITH (MODULUS 2, REMAINDER 0)
                CREATE TABLE shard_1 PARTITION OF shard FOR VALUES WITH (MODULUS 2, REMAINDER 1)
                INSERT INTO shard SELECT i, 'w' || i FROM generate_series(1, 9) i
                + ALTER TABLE shard ALTER word SET CONFIDENTIAL
                ? shard_1
                ! INSERT INTO shard VALUES (3, 'w3')
                INSERT INTO shard VALUES (3)
                SELECT * FROM shard_1 WHERE word < 'w6'
                """);
        assertThat(confidentialColumns("shard_0")).containsExactly("word");
        Migration.compare("+ ALTER TABLE shard ALTER word DROP CONFIDENTIAL\nTABLE shard_0\nTABLE shard_1");
    }

    @Test
    void whatAPartitionCannotHaveIsRefused() throws SQLException {
        try (Connection connection = Route.SERVER.connect()) {
            execute(connection, "CREATE TABLE split_all (k int, v int CONFIDENTIAL) PARTITION BY LIST (k)");
            execute(connection, "CREATE TABLE split_1 PARTITION OF split_all FOR VALUES IN (1)");
            execute(connection, "CREATE TABLE split_plain (k int, v int)");
            execute(connection, "ALTER TABLE split_all ADD d int DEFAULT 1; ALTER TABLE split_1 ALTER d SET DEFAULT 2");
            assertFails("0A000", () -> execute(connection, "ALTER TABLE split_all ALTER d SET CONFIDENTIAL"));
            for (String sql : List.of(
                    "CREATE TABLE split_2 (v int CONFIDENTIAL) PARTITION BY RANGE ((v + 1))",
                    "CREATE TABLE split_2 PARTITION OF split_all DEFAULT PARTITION BY HASH (v)",
                    "CREATE TABLE split_2 PARTITION OF split_all (CHECK (v > 0)) DEFAULT",
                    "ALTER TABLE split_all ATTACH PARTITION split_plain DEFAULT",
                    "ALTER TABLE split_all DETACH PARTITION split_1 CONCURRENTLY",
                    "ALTER TABLE split_1 ADD CHECK (v > 0)",
                    "ALTER TABLE split_1 ADD UNIQUE (v)")) {
                assertThat(assertFails("0A000", () -> execute(connection, sql)).getMessage())
                        .contains("\"v\"");
            }
            assertThat(assertFails("0A000", () -> execute(connection, "ALTER TABLE split_all ALTER k SET CONFIDENTIAL"))
                            .getMessage())
                    .contains("partition key", "\"k\"");
        }
    }
}
