package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Clients move money between accounts, compete for unique names, and check the total as they go. All about transfer
 * {@code n} follows from {@code n}, so an audit can work out every value.
 */
final class Transfers {
    static final int CLIENTS = 4;

    private static final int ACCOUNTS = 12;
    private static final int NAMES = 7;

    private final AtomicInteger lastTransfer = new AtomicInteger();
    private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
    private final Set<Integer> rolledBack = ConcurrentHashMap.newKeySet();
    /** Each client's last acknowledged name, and those that it has asked for since without an answer. */
    private final Map<Integer, Set<String>> possibleNames = new ConcurrentHashMap<>();

    Transfers(String url) throws SQLException {
        try (Connection connection = Sql.connect(url)) {
            execute(connection, """
                    CREATE TABLE account (id int PRIMARY KEY, balance bigint CONFIDENTIAL);
                    CREATE INDEX ON account (balance);
                    CREATE TABLE transfer (id int PRIMARY KEY, amount int CONFIDENTIAL, memo text CONFIDENTIAL);
                    CREATE TABLE handle (client int PRIMARY KEY, name text CONFIDENTIAL UNIQUE)""");
            // Without rows that it leaves out, a probe would be skipped as useless.
            execute(connection, "INSERT INTO account SELECT -n, -1e15 FROM generate_series(1, 5000) n");
            for (int id = 0; id < ACCOUNTS; id++) {
                execute(connection, "INSERT INTO account VALUES (?, 0)", id);
            }
            for (int client = 0; client < CLIENTS; client++) {
                execute(connection, "INSERT INTO handle VALUES (?, ?)", client, "name" + client);
                possibleNames.put(client, new HashSet<>(Set.of("name" + client)));
            }
        }
    }

    int acknowledged() {
        return acknowledged.size();
    }

    /** One transaction of a client. */
    void work(Connection connection, int client, Random random) throws SQLException {
        int choice = random.nextInt(10);
        connection.setAutoCommit(choice >= 5);
        if (choice < 5) {
            transfer(connection, random);
        } else if (choice < 7) {
            rename(connection, client, "name" + random.nextInt(NAMES));
        } else {
            // A probe that missed the values committed after it would lose accounts here.
            assertThat(row(connection, "SELECT count(*), sum(balance) FROM account WHERE balance > ?", -1L << 40))
                    .as("the accounts and their total")
                    .isEqualTo(ACCOUNTS + "|0");
        }
    }

    /** Call it while no client works. */
    void audit(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        Set<Integer> missing = new HashSet<>(acknowledged);
        long[] balances = new long[ACCOUNTS];
        for (String row : rows(connection, "SELECT id, amount, memo FROM transfer")) {
            int id = Integer.parseInt(row.substring(0, row.indexOf('|')));
            if (rolledBack.contains(id) || !row.equals(id + "|" + amount(id) + "|" + memo(id))) {
                throw new AssertionError("A transfer is wrong, or was rolled back: " + row);
            }
            missing.remove(id);
            balances[payer(id)] -= amount(id);
            balances[payee(id)] += amount(id);
        }
        assertThat(missing).as("acknowledged transfers that are lost").isEmpty();
        assertThat(rows(connection, "SELECT balance FROM account WHERE id >= 0 ORDER BY id"))
                .isEqualTo(Arrays.stream(balances).mapToObj(String::valueOf).toList());

        List<String> names = rows(connection, "SELECT name FROM handle ORDER BY client");
        assertThat(names).hasSize(CLIENTS).doesNotHaveDuplicates();
        for (int client = 0; client < CLIENTS; client++) {
            assertThat(possibleNames.get(client)).contains(names.get(client));
            assertThat(row(connection, "SELECT client FROM handle WHERE name = ?", names.get(client)))
                    .isEqualTo("" + client);
        }
    }

    private void transfer(Connection connection, Random random) throws SQLException {
        int id = lastTransfer.incrementAndGet();
        execute(connection, "INSERT INTO transfer VALUES (?, ?, ?)", id, amount(id), memo(id));
        // The payer's number is the lower, so transfers cannot deadlock.
        execute(connection, "UPDATE account SET balance = balance - ? WHERE id = ?", amount(id), payer(id));
        if (random.nextInt(4) == 0) {
            Savepoint savepoint = connection.setSavepoint();
            execute(connection, "UPDATE account SET balance = 1 WHERE id = ?", payer(id));
            connection.rollback(savepoint);
        }
        execute(connection, "UPDATE account SET balance = balance + ? WHERE id = ?", amount(id), payee(id));
        if (random.nextInt(8) == 0) {
            rolledBack.add(id);
            connection.rollback();
        } else {
            connection.commit();
            acknowledged.add(id);
        }
    }

    private void rename(Connection connection, int client, String name) throws SQLException {
        Set<String> possible = possibleNames.get(client);
        boolean added = possible.add(name);
        try {
            execute(connection, "UPDATE handle SET name = ? WHERE client = ?", name, client);
            possible.retainAll(Set.of(name));
        } catch (SQLException e) {
            // Two that want each other's names deadlock.
            if (!Set.of("23505", "40P01").contains(e.getSQLState())) {
                throw e;
            }
            if (added) {
                possible.remove(name);
            }
        }
    }

    private static int payer(int transfer) {
        return transfer % (ACCOUNTS - 1);
    }

    private static int payee(int transfer) {
        return payer(transfer) + 1 + transfer / ACCOUNTS % (ACCOUNTS - 1 - payer(transfer));
    }

    private static int amount(int transfer) {
        return transfer * 31 % 1001 - 500;
    }

    private static String memo(int transfer) {
        return transfer + "m".repeat(transfer % 200);
    }
}
