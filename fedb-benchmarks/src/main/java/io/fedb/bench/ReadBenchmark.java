package io.fedb.bench;

import static io.fedb.bench.Answers.check;
import static io.fedb.bench.Patients.ROWS;
import static io.fedb.bench.Patients.WARDS;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/** Queries on the table as it was loaded. Every value of every answer is checked. */
public class ReadBenchmark extends Client {
    private static final String SELECT = "SELECT id, ssn, name, balance FROM {patient}";
    private static final int RANGE_ROWS = 100;
    private static final int TOP_ROWS = 20;

    private static final List<Search> SEARCHES =
            IntStream.range(1000, 1016).mapToObj(n -> Search.of("a " + n)).toList();

    private static final List<BigDecimal> WARD_TOTALS = IntStream.range(0, WARDS)
            .mapToObj(ward -> Patients.money(IntStream.iterate(ward, id -> id < ROWS, id -> id + WARDS)
                    .mapToLong(Patients::cents)
                    .sum()))
            .toList();

    private record Search(String part, long matches) {
        static Search of(String part) {
            return new Search(
                    part,
                    IntStream.range(0, ROWS)
                            .filter(id -> Patients.name(id).contains(part))
                            .count());
        }
    }

    @Benchmark
    public void pointRead() throws SQLException {
        int id = keys.next();
        PreparedStatement query = statement(SELECT + " WHERE id = ?");
        query.setLong(1, id);
        checkOnly(query, id);
    }

    @Benchmark
    public void uniqueLookup() throws SQLException {
        int id = keys.next();
        PreparedStatement query = statement(SELECT + " WHERE ssn = ?");
        query.setString(1, Patients.ssn(id));
        checkOnly(query, id);
    }

    @Benchmark
    public void indexedRange() throws SQLException {
        int low = random(ROWS - RANGE_ROWS);
        PreparedStatement query = statement(SELECT + " WHERE balance BETWEEN ? AND ?");
        query.setBigDecimal(1, Patients.money(low));
        query.setBigDecimal(2, Patients.money(low + RANGE_ROWS - 1L));
        try (ResultSet rows = query.executeQuery()) {
            for (int i = 0; i < RANGE_ROWS; i++) {
                int cents = Patients.cents(nextPatient(rows));
                check(cents >= low && cents < low + RANGE_ROWS);
            }
            check(!rows.next());
        }
    }

    @Benchmark
    public void likeScan() throws SQLException {
        Search search = SEARCHES.get(random(SEARCHES.size()));
        PreparedStatement query = statement(SELECT + " WHERE name LIKE ?");
        query.setString(1, "%" + search.part() + "%");
        try (ResultSet rows = query.executeQuery()) {
            for (long i = 0; i < search.matches(); i++) {
                check(Patients.name(nextPatient(rows)).contains(search.part()));
            }
            check(!rows.next());
        }
    }

    @Benchmark
    public void top20() throws SQLException {
        try (ResultSet rows =
                statement(SELECT + " ORDER BY balance DESC LIMIT " + TOP_ROWS).executeQuery()) {
            for (int rank = 1; rank <= TOP_ROWS; rank++) {
                check(Patients.cents(nextPatient(rows)) == ROWS - rank);
            }
            check(!rows.next());
        }
    }

    @Benchmark
    public void groupedSum() throws SQLException {
        try (ResultSet rows = statement("SELECT ward, sum(balance) FROM {patient} GROUP BY ward")
                .executeQuery()) {
            for (int i = 0; i < WARDS; i++) {
                check(rows.next() && rows.getBigDecimal(2).compareTo(WARD_TOTALS.get(rows.getInt(1))) == 0);
            }
            check(!rows.next());
        }
    }

    private static void checkOnly(PreparedStatement query, int id) throws SQLException {
        try (ResultSet rows = query.executeQuery()) {
            check(nextPatient(rows) == id && !rows.next());
        }
    }

    /** Reads and checks a row, and gives its id. */
    private static int nextPatient(ResultSet rows) throws SQLException {
        check(rows.next());
        int id = rows.getInt(1);
        check(rows.getString(2).equals(Patients.ssn(id))
                && rows.getString(3).equals(Patients.name(id))
                && rows.getBigDecimal(4).compareTo(Patients.money(Patients.cents(id))) == 0);
        return id;
    }
}
