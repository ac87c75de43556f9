package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A workload that can be checked after any crash. Payment {@code n} has a memo and an amount that follow from {@code n}.
 * Even payments are lone inserts under autocommit; odd ones also move their amount to an account, in one transaction.
 */
final class Bank {
    private static final int CLIENTS = 4;
    private static final int ACCOUNTS = 5;

    private final AtomicInteger lastPayment = new AtomicInteger();
    private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();

    Bank(String url) throws SQLException {
        try (Connection connection = Sql.connect(url)) {
            execute(connection, "CREATE TABLE account (id int PRIMARY KEY, balance bigint CONFIDENTIAL)");
            execute(
                    connection,
                    "CREATE TABLE payment (id int PRIMARY KEY, amount int CONFIDENTIAL,"
                            + " memo text CONFIDENTIAL UNIQUE)");
            for (int id = 0; id < ACCOUNTS; id++) {
                execute(connection, "INSERT INTO account VALUES (?, 0)", id);
            }
        }
    }

    /** Causes the fault while clients are paying, and waits until each has been told of a failure. */
    void payUntil(String url, int payments, AutoCloseable fault) throws Exception {
        int goal = acknowledged.size() + payments;
        List<Background<SQLException>> clients = Background.several(CLIENTS, client -> () -> payUntilFailure(url));
        Sql.await("the load is running", () -> {
            for (Background<SQLException> client : clients) {
                if (client.isDone()) {
                    throw client.join();
                }
            }
            return acknowledged.size() >= goal;
        });
        fault.close();
        for (Background<SQLException> client : clients) {
            SQLException failure = client.join();
            assertThat(failure.getSQLState()).as("%s", failure).matches("(08|57).*");
        }
    }

    /** Every acknowledged payment is there, every value is right, and no transaction is half done. */
    void audit(String url) throws SQLException {
        try (Connection connection = Sql.connect(url)) {
            List<Integer> ids = rows(connection, "SELECT id FROM payment ORDER BY id").stream()
                    .map(Integer::valueOf)
                    .toList();
            assertThat(Set.copyOf(ids).containsAll(acknowledged))
                    .as("every acknowledged payment is stored")
                    .isTrue();
            assertThat(rows(connection, "SELECT amount, memo FROM payment ORDER BY id"))
                    .isEqualTo(
                            ids.stream().map(id -> amount(id) + "|" + memo(id)).toList());
            for (int account = 0; account < ACCOUNTS; account++) {
                long balance = 0;
                for (int id : ids) {
                    balance += id % 2 == 1 && id % ACCOUNTS == account ? amount(id) : 0;
                }
                assertThat(rows(connection, "SELECT balance FROM account WHERE id = ?", account))
                        .containsExactly("" + balance);
            }
            int oldest = ids.get(0);
            assertThat(rows(connection, "SELECT id FROM payment WHERE memo = ?", memo(oldest)))
                    .containsExactly("" + oldest);
            Sql.assertFails("23505", () -> execute(connection, "INSERT INTO payment VALUES (-1, 0, ?)", memo(oldest)));
        }
    }

    private SQLException payUntilFailure(String url) {
        try (Connection connection = Sql.connect(url)) {
            while (true) {
                int id = lastPayment.incrementAndGet();
                boolean transfer = id % 2 == 1;
                connection.setAutoCommit(!transfer);
                execute(connection, "INSERT INTO payment VALUES (?, ?, ?)", id, amount(id), memo(id));
                if (transfer) {
                    execute(
                            connection,
                            "UPDATE account SET balance = balance + ? WHERE id = ?",
                            amount(id),
                            id % ACCOUNTS);
                    connection.commit();
                }
                acknowledged.add(id);
            }
        } catch (SQLException e) {
            return e;
        }
    }

    private static int amount(int payment) {
        return payment * 31 % 1000;
    }

    private static String memo(int payment) {
        return payment + "m".repeat(payment % 300);
    }
}
