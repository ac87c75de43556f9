package io.fedb.system;

import static io.fedb.system.Shared.twin;

import org.junit.jupiter.api.Test;

/** A probe of so many values that PostgreSQL gets its bitmap through a subquery. */
class LargeBitmapsTest {
    @Test
    void workInParallelPlansNestedBlocksAndWrites() {
        twin().compareInText(session -> {
            session.connection().setAutoCommit(false);
            session.run("CREATE TABLE meter (id int PRIMARY KEY, reading int CONFIDENTIAL)");
            session.run("INSERT INTO meter SELECT n, nullif(n % 1000, 0) FROM generate_series(1, 70000) n");
            session.run("SET LOCAL parallel_setup_cost = 0; SET LOCAL parallel_tuple_cost = 0");
            session.run("SET LOCAL min_parallel_table_scan_size = 0");
            session.run("SELECT id FROM meter WHERE reading < 3 OR reading IS NULL");
            session.run("""
                    SELECT id, (SELECT sum(reading) FROM meter next WHERE id = m.id + 1 AND reading > 997)
                    FROM meter m WHERE reading > 995 AND id NOT IN (SELECT id FROM meter WHERE reading = 998)""");
            session.run("UPDATE meter SET reading = reading + 1 WHERE reading = 7");
            session.run("DELETE FROM meter WHERE reading = 8 RETURNING id");
            session.connection().rollback();
        });
    }
}
