package io.fedb.bench;

import static io.fedb.bench.Answers.check;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.postgresql.PGConnection;

/** Many rows in or out. Data and checks are made ahead, so that they do not dilute the difference between the sides. */
public class BulkBenchmark extends Client {
    static final int COPY_ROWS = 50_000;
    static final int READ_ROWS = 1_000_000;

    private static final int FETCH_ROWS = 10_000;
    private static final byte[] LINES = IntStream.range(0, COPY_ROWS)
            .mapToObj(id -> Patients.line(id) + "\n")
            .collect(joining())
            .getBytes(UTF_8);
    private static final int[] DIGESTS = IntStream.range(0, READ_ROWS)
            .map(id -> digest(Patients.ssn(id), Patients.name(id), Patients.money(Patients.cents(id))))
            .toArray();

    private boolean copied;

    @Benchmark
    public void copyIn() throws SQLException, IOException {
        copied = true;
        check(connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn(side.sql("COPY {arrival} FROM STDIN"), new ByteArrayInputStream(LINES))
                == COPY_ROWS);
    }

    @Benchmark
    public void readMillion() throws SQLException {
        read("{archive}", READ_ROWS);
    }

    @Setup(Level.Invocation)
    public void empty() throws SQLException {
        Deployment.execute(connection, side.sql("TRUNCATE {arrival}"));
    }

    @TearDown(Level.Iteration)
    public void readBack() throws SQLException {
        if (copied) {
            read("{arrival}", COPY_ROWS);
        }
    }

    /** Through a cursor, as an application reads what it cannot keep. */
    private void read(String table, int rowCount) throws SQLException {
        PreparedStatement query = statement("SELECT id, ssn, name, balance FROM " + table);
        query.setFetchSize(FETCH_ROWS);
        connection.setAutoCommit(false);
        long ids = 0;
        int count = 0;
        try (ResultSet rows = query.executeQuery()) {
            for (; rows.next(); count++) {
                int id = rows.getInt(1);
                ids += id;
                check(digest(rows.getString(2), rows.getString(3), rows.getBigDecimal(4)) == DIGESTS[id]);
            }
        }
        connection.setAutoCommit(true);
        check(count == rowCount && ids == (long) rowCount * (rowCount - 1) / 2);
    }

    private static int digest(String ssn, String name, Number balance) {
        return 31 * (31 * ssn.hashCode() + name.hashCode()) + balance.hashCode();
    }
}
