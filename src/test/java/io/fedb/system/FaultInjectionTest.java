package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.server.CrashPoint;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.net.SocketException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Kills the server, PostgreSQL and connections under {@link Transfers}, while checkpoints, collection and rotation run, and
 * audits after each fault. {@code -Dfedb.seed} replays the faults and each client's choices, though not the threads' timing.
 */
class FaultInjectionTest {
    private static final long SEED = Long.getLong("fedb.seed", 1);

    private static final String KILL_SERVER = "kill the server";
    private static final String CRASH_POSTGRES = "crash PostgreSQL";
    private static final String END_CLIENTS = "end the clients' connections";
    private static final String END_SERVERS = "end one of the server's connections";

    private static LocalPostgres postgres;

    private final Random random = new Random(SEED);
    private LocalFedb fedb;
    private Transfers transfers;
    private int retiredKeys;

    @BeforeAll
    static void startPostgres() throws Exception {
        postgres = LocalPostgres.start(Map.of("deadlock_timeout", "50ms"));
    }

    @AfterAll
    static void stopPostgres() {
        postgres.close();
    }

    @Test
    @Timeout(4 * 3600)
    void nothingAcknowledgedIsLostAndNoValueIsWrong() throws Exception {
        List<String> kinds = new ArrayList<>(List.of(KILL_SERVER, CRASH_POSTGRES, END_CLIENTS, END_SERVERS));
        if (Shared.LONG) {
            Map.of(KILL_SERVER, 2, CRASH_POSTGRES, 5, END_CLIENTS, 20, END_SERVERS, 10)
                    .forEach((kind, more) -> kinds.addAll(Collections.nCopies(more, kind)));
            Collections.sort(kinds);
        }
        for (CrashPoint point : CrashPoint.values()) {
            kinds.add(point.name());
        }
        Map<String, Integer> done = new TreeMap<>();
        start("faults", "64kB", "300ms");
        for (int i = 0; i < Integer.getInteger("fedb.faults", Shared.LONG ? 1000 : kinds.size()); i++) {
            if (i % kinds.size() == 0) {
                Collections.shuffle(kinds, random);
            }
            String fault = kinds.get(i % kinds.size());
            try {
                suffer(fault);
            } catch (Exception | AssertionError e) {
                throw new AssertionError("Seed %d, fault %d (%s)".formatted(SEED, i, fault), e);
            }
            done.merge(fault, 1, Integer::sum);
        }
        audit();
        fedb.close();
        System.out.println(transfers.acknowledged() + " transfers survived " + done);
    }

    @Test
    void theAuditNoticesALogThatKeepsNothing() throws Exception {
        start("forgetful", "1GB", "1h");
        try (Connection direct = Sql.connect(fedb.directUrl())) {
            Sql.execute(direct, "CREATE RULE forget AS ON INSERT TO fedb.log DO INSTEAD NOTHING");
            // Otherwise the driver would report the loss before the audit could.
            Sql.execute(direct, "ALTER DATABASE forgetful SET synchronous_commit = off");
        }
        suffer(KILL_SERVER);
        assertThatThrownBy(this::audit).hasMessageContaining("names no value");
        fedb.close();
    }

    private void start(String database, String logSize, String collectionInterval) throws Exception {
        fedb = LocalFedb.init(postgres, database).set("logSize", logSize).set("collectionInterval", collectionInterval);
        transfers = new Transfers(fedb.serve(Shared.QUICK_START).url());
    }

    /** Audits what the last fault left, then causes this one under load. */
    private void suffer(String fault) throws Exception {
        boolean named = fault.matches("[A-Z_]+");
        boolean rotating = fault.startsWith("RESEALING");
        if (named) {
            int most = fault.matches(".*(APPEND|COMMIT)") && !fault.contains("CHECKPOINT") ? 60 : 2;
            int passes = rotating ? 0 : random.nextInt(most);
            fedb.serve(Shared.QUICK_START, "-Dfedb.crashAt=" + fault, "-Dfedb.crashAfter=" + passes);
        }
        audit(named);
        AtomicBoolean going = new AtomicBoolean(true);
        List<Background<Void>> clients = Background.several(Transfers.CLIENTS, client -> {
            Random choices = new Random(random.nextLong());
            return () -> work(client, choices, going);
        });
        KeyHolder keys = new KeyHolder(postgres.uri(fedb.database()), fedb.keyFile());
        KeyHolder.Running rotation = rotating ? keys.start("rotate data") : null;
        int goal = transfers.acknowledged() + 5 + random.nextInt(40);
        Sql.await("the moment has come", () -> {
            for (Background<Void> client : clients) {
                if (client.isDone()) {
                    client.join();
                }
            }
            return named ? !fedb.server().isAlive() : transfers.acknowledged() >= goal;
        });
        switch (fault) {
            case KILL_SERVER -> fedb.kill();
            case CRASH_POSTGRES -> postgres.crash();
            case END_CLIENTS -> terminate("application_name NOT LIKE 'fedb-%'");
            case END_SERVERS ->
                terminate("application_name LIKE 'fedb-%' ORDER BY md5(pid || '" + random.nextInt() + "') LIMIT 1");
            default -> assertThat(fedb.server().awaitExit()).isEqualTo(137);
        }
        going.set(false);
        for (Background<Void> client : clients) {
            client.join();
        }
        if (fault.equals(CRASH_POSTGRES)) {
            postgres.restart();
        } else if (rotation != null) {
            keys.run("rotate data --url " + fedb.serve(Shared.QUICK_START).url());
            rotation.exit().join();
            keys.run("retire data-" + ++retiredKeys);
            // The next audit's enclave never has that key.
            fedb.kill();
        }
    }

    private Void work(int client, Random choices, AtomicBoolean going) throws SQLException {
        try (Connection connection = Sql.connect(fedb.url())) {
            while (going.get()) {
                transfers.work(connection, client, choices);
            }
        } catch (SQLException e) {
            requireLostConnection(e);
        }
        return null;
    }

    private void audit() throws Exception {
        audit(false);
    }

    /** A server that is to crash may do so meanwhile. The next audit then covers both faults. */
    private void audit(boolean doomed) throws Exception {
        if (!doomed && !fedb.server().isAlive()) {
            fedb.serve(Shared.QUICK_START);
        }
        Sql.await("the server has recovered", () -> {
            try (Connection connection = Sql.connect(fedb.url())) {
                transfers.audit(connection);
                return true;
            } catch (SQLException e) {
                requireLostConnection(e);
                return doomed && !fedb.server().isAlive();
            }
        });
    }

    private void terminate(String condition) throws SQLException {
        try (Connection direct = Sql.connect(fedb.directUrl())) {
            assertThat(Sql.rows(direct, """
                    SELECT pg_terminate_backend(pid) FROM (SELECT pid FROM pg_stat_activity
                        WHERE datname = current_database() AND usename = user AND pid <> pg_backend_pid() AND %s) chosen
                    """.formatted(condition))).isNotEmpty();
        }
    }

    private static void requireLostConnection(SQLException e) throws SQLException {
        if (!String.valueOf(e.getSQLState()).matches("08.*|57P.*") && !(e.getCause() instanceof SocketException)) {
            throw e;
        }
    }
}
