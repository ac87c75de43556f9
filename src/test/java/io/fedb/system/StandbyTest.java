package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Two servers for one database. */
class StandbyTest {
    private static final Pattern ACTIVE = Pattern.compile("This is the active server");
    private static final String END_SESSIONS = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            + " WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()";

    private final LocalPostgres postgres = Shared.postgres();

    @Test
    void theStandbyTakesOverWhenTheFirstDiesAndNotBefore() throws Exception {
        try (LocalFedb first = LocalFedb.init(postgres, "paired")
                        .set("failoverTimeout", "5s")
                        .serve(Shared.QUICK_START);
                LocalFedb second = first.copy().serve(Shared.QUICK_START)) {
            String url = Sql.withHosts(first.url(), second.port(), first.port());
            Bank bank = new Bank(url);
            assertThat((Throwable) assertFails("57P03", () -> Sql.connect(second.url())))
                    .hasMessageContaining("standby");
            assertThat((Throwable) assertFails("28P01", () -> Sql.connect(url + "&password=wrong")))
                    .hasMessageContaining("password");

            try (Connection connection = Sql.connect(url)) {
                // Idle for longer than the timeout.
                execute(connection, "SELECT pg_sleep(6)");
            }
            assertThat(second.server().output()).doesNotContainPattern(ACTIVE);

            bank.payUntil(url, 100, first::kill);
            Sql.awaitService(url);
            bank.audit(url);

            for (int round = 0; round < (Shared.LONG ? 6 : 0); round++) {
                LocalFedb standby = round % 2 == 0 ? first : second;
                LocalFedb active = round % 2 == 0 ? second : first;
                standby.serve(Shared.QUICK_START);
                try (Connection direct = Sql.connect(first.directUrl())) {
                    bank.payUntil(url, 100, () -> rows(direct, END_SESSIONS));
                }
                Sql.awaitService(active.url());
                assertFails("57P03", () -> Sql.connect(standby.url()));
                bank.payUntil(url, 100, active::kill);
                Sql.awaitService(url);
                bank.audit(standby.url());
            }
        }
    }

    @Test
    void aFrozenServerIsDeposedAndWakesHarmless() throws Exception {
        try (LocalFedb first = LocalFedb.init(postgres, "frozen").serve(Shared.QUICK_START);
                LocalFedb second = first.copy().set("failoverTimeout", "3s");
                Connection superuser = Sql.connect(postgres.superuserUrl("frozen"));
                Connection writer = Sql.connect(first.url())) {
            execute(superuser, "CREATE ROLE night_clerk LOGIN PASSWORD 'clerk'");
            execute(writer, "CREATE TABLE note (id int, word text CONFIDENTIAL); GRANT ALL ON note TO night_clerk");
            execute(writer, "INSERT INTO note VALUES (1, 'old')");
            writer.setAutoCommit(false);
            execute(writer, "INSERT INTO note VALUES (2, 'unfinished')");
            // The successor's role cannot end the sessions of this one.
            String clerk = first.url() + "&user=night_clerk&password=clerk";
            try (Connection reader = Sql.connect(clerk);
                    Connection lateWriter = Sql.connect(clerk)) {
                assertThat(rows(reader, "SELECT id FROM note WHERE word = 'new'"))
                        .isEmpty();

                first.server().signal("STOP");
                second.serve(Shared.QUICK_START).server().awaitOutput(ACTIVE);
                String url = Sql.withHosts(first.url(), first.port(), second.port()) + "&connectTimeout=3";
                try (Connection next = Sql.connect(url)) {
                    assertThat(next.getNetworkTimeout()).isEqualTo(Sql.PATIENCE.toMillis());
                    execute(next, "INSERT INTO note VALUES (3, 'new')");
                    List<Background<SQLException>> stale = List.of(
                            new Background<>(() -> assertFails("", writer::commit)),
                            new Background<>(() ->
                                    assertFails("08", () -> rows(reader, "SELECT id FROM note WHERE word = 'new'"))),
                            new Background<>(() -> assertFails(
                                    "08", () -> execute(lateWriter, "INSERT INTO note VALUES (4, 'late')"))));
                    first.server().signal("CONT");
                    for (Background<SQLException> each : stale) {
                        assertThat(each.join().getSQLState()).matches("08.*|57P01");
                    }
                    assertFails("57P03", () -> Sql.connect(first.url()));
                    assertThat(rows(next, "SELECT * FROM note ORDER BY id")).containsExactly("1|old", "3|new");
                }
            }
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void aTransactionThatCannotBeEndedHoldsUpTheTakeover() throws Exception {
        try (LocalFedb fedb = LocalFedb.init(postgres, "held_up");
                Connection superuser = Sql.connect(postgres.superuserUrl("held_up"))) {
            superuser.setAutoCommit(false);
            execute(superuser, "SELECT fedb.append(setval('fedb.epoch', 1), NULL)");
            assertThat((Throwable) assertFails("57P03", () -> Sql.connect(fedb.embeddedUrl())))
                    .hasMessageContainingAll(row(superuser, "SELECT pg_backend_pid()"), "pg_signal_backend");
            superuser.commit();
            Sql.connect(fedb.embeddedUrl()).close();
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void aServerFrozenWithNoStandbyGoesOn() throws Exception {
        try (LocalFedb fedb = LocalFedb.init(postgres, "paused").serve(Shared.QUICK_START);
                Connection direct = Sql.connect(fedb.directUrl());
                Connection connection = Sql.connect(fedb.url())) {
            connection.setAutoCommit(false);
            execute(connection, "CREATE TABLE note (word text CONFIDENTIAL); INSERT INTO note VALUES ('kept')");
            fedb.server().signal("STOP");
            Background<String> waiting = new Background<>(() -> row(connection, "SELECT word FROM note"));
            // Longer than a heartbeat vouches for.
            execute(direct, "SELECT pg_sleep(3.5)");
            fedb.server().signal("CONT");
            assertThat(waiting.join()).isEqualTo("kept");
            connection.commit();
        }
    }
}
