package io.fedb.bench;

import static io.fedb.bench.Answers.check;
import static io.fedb.bench.Patients.INSERT;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.TearDown;

/** Writes, each ending in a durable commit. Every count is checked, and the last row written is read back. */
public class WriteBenchmark extends Client {
    private static final int BATCH_ROWS = 200;
    private static final int VARIANTS = 1000;

    private int lastId;
    private int lastVisits;

    @Benchmark
    public void update() throws SQLException {
        lastId = keys.next();
        lastVisits = lastId * VARIANTS + random(VARIANTS);
        PreparedStatement update = statement("UPDATE {patient} SET visits = ? WHERE id = ?");
        update.setInt(1, lastVisits);
        update.setLong(2, lastId);
        check(update.executeUpdate() == 1);
    }

    /** On a confidential column this takes two trips to PostgreSQL. */
    @Benchmark
    public void increment() throws SQLException {
        lastId = keys.next();
        PreparedStatement update = statement("UPDATE {patient} SET visits = visits + 1 WHERE id = ? RETURNING visits");
        update.setLong(1, lastId);
        try (ResultSet row = update.executeQuery()) {
            check(row.next() && row.getInt(1) > 0);
            lastVisits = row.getInt(1);
        }
    }

    @Benchmark
    public void insert() throws SQLException {
        check(bindNewRow().executeUpdate() == 1);
    }

    @Benchmark
    public void batchInsert() throws SQLException {
        for (int i = 0; i < BATCH_ROWS; i++) {
            bindNewRow().addBatch();
        }
        check(Arrays.stream(statement(INSERT).executeBatch()).sum() == BATCH_ROWS);
    }

    @TearDown(Level.Iteration)
    public void readBack() throws SQLException {
        PreparedStatement query = statement("SELECT ssn, visits FROM {patient} WHERE id = ?");
        query.setLong(1, lastId);
        try (ResultSet row = query.executeQuery()) {
            check(row.next() && row.getString(1).equals(Patients.ssn(lastId)));
            // Another client may have updated the row since.
            int precision = clients == 1 ? 1 : VARIANTS;
            check(row.getInt(2) / precision == lastVisits / precision);
        }
    }

    private PreparedStatement bindNewRow() throws SQLException {
        PreparedStatement insert = statement(INSERT);
        lastId = Patients.newId();
        Patients.bind(insert, lastId);
        return insert;
    }
}
