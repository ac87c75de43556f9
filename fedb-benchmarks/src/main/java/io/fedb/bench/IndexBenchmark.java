package io.fedb.bench;

import static io.fedb.bench.Accounts.ROWS_PER_AMOUNT;
import static io.fedb.bench.Accounts.ROWS_PER_NAME;
import static io.fedb.bench.Answers.check;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.IntPredicate;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Searches of {@link Accounts} that an index serves. Every value of every answer is checked. */
public class IndexBenchmark extends Client {
    private static final String SELECT = "SELECT id, name, balance FROM {account}";
    private static final int RANGE_ROWS = 100;
    private static final int PAGE_ROWS = 20;

    @Param("0")
    public int rows;

    @Benchmark
    public void equality() throws SQLException {
        Accounts accounts = new Accounts(rows);
        int number = random(accounts.names());
        PreparedStatement query = statement(SELECT + " WHERE name = ?");
        query.setString(1, Accounts.name(number));
        checkRows(query, ROWS_PER_NAME, id -> accounts.nameNumber(id) == number);
    }

    @Benchmark
    public void range() throws SQLException {
        Accounts accounts = new Accounts(rows);
        int amounts = RANGE_ROWS / ROWS_PER_AMOUNT;
        int low = random(accounts.amounts() - amounts);
        PreparedStatement query = statement(SELECT + " WHERE balance BETWEEN ? AND ?");
        query.setBigDecimal(1, Patients.money(low));
        query.setBigDecimal(2, Patients.money(low + amounts - 1L));
        checkRows(query, RANGE_ROWS, id -> accounts.cents(id) >= low && accounts.cents(id) < low + amounts);
    }

    @Benchmark
    public void prefix() throws SQLException {
        Accounts accounts = new Accounts(rows);
        int number = random(accounts.names());
        String name = Accounts.name(number);
        PreparedStatement query = statement(SELECT + " WHERE name LIKE ?");
        query.setString(1, name.substring(0, name.length() - 2) + "%");
        checkRows(query, 10 * ROWS_PER_NAME, id -> accounts.nameNumber(id) / 10 == number / 10);
    }

    @Benchmark
    public void top20() throws SQLException {
        Accounts accounts = new Accounts(rows);
        int[] rank = {rows};
        checkRows(
                statement(SELECT + " ORDER BY balance DESC, id DESC LIMIT " + PAGE_ROWS),
                PAGE_ROWS,
                id -> rank(accounts, id) == --rank[0]);
    }

    @Benchmark
    public void keyset() throws SQLException {
        Accounts accounts = new Accounts(rows);
        int last = random(rows);
        int[] rank = {rank(accounts, last)};
        PreparedStatement query =
                statement(SELECT + " WHERE (balance, id) > (?, ?) ORDER BY balance, id LIMIT " + PAGE_ROWS);
        query.setBigDecimal(1, Patients.money(accounts.cents(last)));
        query.setLong(2, last);
        checkRows(query, Math.min(PAGE_ROWS, rows - 1 - rank[0]), id -> rank(accounts, id) == ++rank[0]);
    }

    /** The row's place in the order of balance and id. */
    private static int rank(Accounts accounts, int id) {
        return accounts.cents(id) * ROWS_PER_AMOUNT + id / accounts.amounts();
    }

    private void checkRows(PreparedStatement query, int count, IntPredicate expected) throws SQLException {
        Accounts accounts = new Accounts(rows);
        try (ResultSet row = query.executeQuery()) {
            for (int i = 0; i < count; i++) {
                check(row.next());
                int id = row.getInt(1);
                check(expected.test(id)
                        && row.getString(2).equals(Accounts.name(accounts.nameNumber(id)))
                        && row.getBigDecimal(3).compareTo(Patients.money(accounts.cents(id))) == 0);
            }
            check(!row.next());
        }
    }
}
