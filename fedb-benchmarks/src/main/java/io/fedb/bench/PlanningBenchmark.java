package io.fedb.bench;

import static io.fedb.bench.Answers.check;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.annotations.Benchmark;

/** Statements that have never run before: a new label keeps each out of every cache of plans. */
public class PlanningBenchmark extends Client {
    private static final AtomicLong LABELS = new AtomicLong();

    @Benchmark
    public void firstLookup() throws SQLException {
        runOnce("SELECT name AS n%d FROM {patient} WHERE ssn = ?");
    }

    @Benchmark
    public void firstJoin() throws SQLException {
        runOnce("""
                SELECT a.name AS n%d, sum(b.balance * 1.05), count(*) FROM {patient} a JOIN {patient} b ON b.id = a.id
                WHERE a.ssn = ? AND upper(a.name) <> 'X'
                  AND EXISTS (SELECT FROM {patient} c WHERE c.id = a.id AND c.balance >= b.balance)
                GROUP BY a.name ORDER BY 2 DESC LIMIT 10""");
    }

    private void runOnce(String sql) throws SQLException {
        int id = random(Patients.ROWS);
        try (PreparedStatement query = connection.prepareStatement(side.sql(sql.formatted(LABELS.incrementAndGet())))) {
            query.setString(1, Patients.ssn(id));
            try (ResultSet rows = query.executeQuery()) {
                check(rows.next() && rows.getString(1).equals(Patients.name(id)) && !rows.next());
            }
        }
    }
}
