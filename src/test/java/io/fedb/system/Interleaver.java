package io.fedb.system;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.postgresql.PGConnection;

/** Plays two transactions on one database, a statement at a time. One that waits for a lock lets the other go on. */
final class Interleaver implements AutoCloseable {
    private static final String RESET = "DELETE FROM clash WHERE id < 10;"
            + "INSERT INTO clash VALUES (1, 1, 100, 'a'), (2, 1, 50, 'b'), (3, 2, 10, 'c')";

    /**
     * What a play gave.
     *
     * @param answers each transaction's rows, counts and SQLSTATEs
     * @param finishes the transactions' names, in the order in which their statements ended
     */
    record Outcome(Map<Character, List<String>> answers, List<String> table, String finishes) {
        boolean committed(char name) {
            return answers.get(name).stream().noneMatch(answer -> answer.startsWith("error"));
        }

        List<Object> result() {
            return List.of(answers, table);
        }
    }

    private final Connection observer;
    private final Map<Character, Client> clients = new TreeMap<>();
    private final StringBuilder finishes = new StringBuilder();

    Interleaver(String url) throws SQLException {
        String quick = url + "&options=-c%20synchronous_commit=off";
        observer = Sql.connect(quick);
        clients.put('A', new Client('A', Sql.connect(quick)));
        clients.put('B', new Client('B', Sql.connect(quick)));
    }

    void createTable(boolean indexed, String confidential) throws SQLException {
        Sql.execute(observer, """
                DROP TABLE IF EXISTS clash;
                CREATE TABLE clash (id int PRIMARY KEY, team int, pay int %1$s, email text %1$s UNIQUE);
                INSERT INTO clash (id) SELECT generate_series(10, 3000); UPDATE clash SET pay = -id;
                %2$s; ANALYZE clash
                """.formatted(confidential, indexed ? "CREATE INDEX ON clash (pay)" : ""));
    }

    /** Each letter of the order starts that transaction's next statement, as soon as its last has ended. */
    Outcome play(Map<Character, List<String>> statements, String order, int isolation) throws Exception {
        Sql.execute(observer, RESET);
        finishes.setLength(0);
        Map<Character, List<String>> answers = new TreeMap<>();
        for (Client client : clients.values()) {
            client.connection.setTransactionIsolation(isolation);
            client.script.clear();
            client.script.addAll(statements.get(client.name));
            client.answers = new ArrayList<>();
            answers.put(client.name, client.answers);
        }
        for (int i = 0; i < order.length(); i++) {
            char name = order.charAt(i);
            clients.get(name).released++;
            // What one has finished may have freed the other.
            Client other = clients.get(name == 'A' ? 'B' : 'A');
            boolean moved;
            do {
                moved = clients.get(name).step();
                moved |= other.step();
            } while (moved);
        }
        return new Outcome(
                answers, Sql.rows(observer, "SELECT * FROM clash WHERE id < 10 ORDER BY id"), finishes.toString());
    }

    @Override
    public void close() throws SQLException {
        for (Client client : clients.values()) {
            client.connection.close();
        }
        observer.close();
    }

    private final class Client {
        final char name;
        final Connection connection;
        final Deque<String> script = new ArrayDeque<>();
        List<String> answers;
        int released;
        Background<String> running;

        Client(char name, Connection connection) throws SQLException {
            this.name = name;
            this.connection = connection;
            connection.setAutoCommit(false);
        }

        /** Whether a statement ended. */
        boolean step() throws Exception {
            if (running == null && released > 0) {
                released--;
                String sql = script.remove();
                running = new Background<>(() -> answer(sql));
            }
            int process = connection.unwrap(PGConnection.class).getBackendPID();
            while (running != null && !running.endsWithin(2)) {
                if (!Sql.row(observer, "SELECT pg_blocking_pids(?)", process).equals("{}")) {
                    return false;
                }
            }
            if (running == null) {
                return false;
            }
            answers.add(running.join());
            finishes.append(name);
            running = null;
            return true;
        }

        private String answer(String sql) {
            try {
                return sql.matches("SELECT.*|.*RETURNING.*")
                        ? Sql.rows(connection, sql).toString()
                        : "count " + Sql.execute(connection, sql);
            } catch (SQLException e) {
                return "error " + e.getSQLState();
            }
        }
    }
}
