package io.fedb.bench;

import static io.fedb.bench.Answers.check;
import static io.fedb.bench.Patients.ROWS;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/** The transactions of sysbench's oltp_read_only, oltp_write_only and oltp_read_write, with their default counts. */
public class SysbenchBenchmark extends Client {
    private static final int POINT_SELECTS = 10;
    private static final int RANGE_ROWS = 100;
    private static final String RANGE = " FROM {sbtest} WHERE id BETWEEN ? AND ?";

    /** No sum can have grown by more. */
    private static final LongAdder INCREMENTS = new LongAdder();

    @Benchmark
    public void readOnly() throws SQLException {
        connection.setAutoCommit(false);
        read();
        connection.setAutoCommit(true);
    }

    @Benchmark
    public void writeOnly() throws SQLException {
        connection.setAutoCommit(false);
        while (!write()) {
            connection.rollback();
        }
        connection.setAutoCommit(true);
    }

    @Benchmark
    public void readWrite() throws SQLException {
        connection.setAutoCommit(false);
        for (read(); !write(); read()) {
            connection.rollback();
        }
        connection.setAutoCommit(true);
    }

    private void read() throws SQLException {
        PreparedStatement point = statement("SELECT c FROM {sbtest} WHERE id = ?");
        for (int i = 0; i < POINT_SELECTS; i++) {
            int id = keys.next();
            point.setInt(1, id);
            try (ResultSet row = point.executeQuery()) {
                check(row.next() && Sysbench.idOf(row.getString(1)) == id && !row.next());
            }
        }
        readTexts("SELECT c" + RANGE, false);
        readSum();
        readTexts("SELECT c" + RANGE + " ORDER BY c", true);
        readTexts("SELECT DISTINCT c" + RANGE + " ORDER BY c", true);
    }

    private void readTexts(String sql, boolean ordered) throws SQLException {
        int first = firstOfRange();
        try (ResultSet rows = range(sql, first)) {
            String previous = "";
            for (int i = 0; i < RANGE_ROWS; i++) {
                check(rows.next());
                String text = rows.getString(1);
                int id = Sysbench.idOf(text);
                check(id >= first && id < first + RANGE_ROWS && (!ordered || previous.compareTo(text) < 0));
                previous = text;
            }
            check(!rows.next());
        }
    }

    private void readSum() throws SQLException {
        int first = firstOfRange();
        try (ResultSet row = range("SELECT sum(k)" + RANGE, first)) {
            check(row.next());
            long growth = row.getLong(1)
                    - IntStream.range(first, first + RANGE_ROWS)
                            .map(Sysbench::k)
                            .sum();
            check(growth >= 0 && growth <= INCREMENTS.sum());
        }
    }

    private int firstOfRange() {
        return Math.min(keys.next(), ROWS - RANGE_ROWS);
    }

    private ResultSet range(String sql, int first) throws SQLException {
        PreparedStatement query = statement(sql);
        query.setInt(1, first);
        query.setInt(2, first + RANGE_ROWS - 1);
        return query.executeQuery();
    }

    /** False if another client replaced a row while this one waited for it. Ids ascend, which rules out deadlocks. */
    private boolean write() throws SQLException {
        int[] ids = {keys.next(), keys.next(), keys.next()};
        Arrays.sort(ids);
        INCREMENTS.increment();
        boolean found = update("UPDATE {sbtest} SET k = k + 1 WHERE id = ?", ids[0]) == 1
                && update("UPDATE {sbtest} SET c = ? WHERE id = ?", Sysbench.text(ids[1], random(ROWS)), ids[1]) == 1
                && update("DELETE FROM {sbtest} WHERE id = ?", ids[2]) == 1;
        if (!found) {
            check(clients > 1);
            return false;
        }
        int id = ids[2];
        check(update(
                        "INSERT INTO {sbtest} (id, k, c, pad) VALUES (?, ?, ?, ?)",
                        id,
                        Sysbench.k(id),
                        Sysbench.text(id, random(ROWS)),
                        Sysbench.pad(id))
                == 1);
        return true;
    }
}
