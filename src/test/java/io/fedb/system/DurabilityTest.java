package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.sql.Connection;
import java.sql.Savepoint;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No acknowledged commit is lost, whatever dies. */
class DurabilityTest {
    private static final int PAYMENTS = 200;

    private static LocalPostgres postgres;

    @BeforeAll
    static void startPostgres() throws Exception {
        postgres = LocalPostgres.start();
    }

    @AfterAll
    static void stopPostgres() {
        postgres.close();
    }

    @Test
    void commitsSurviveKillingTheServerUnderLoad() throws Exception {
        try (LocalFedb fedb = LocalFedb.init(postgres, "killed").serve(Shared.QUICK_START)) {
            Bank bank = new Bank(fedb.url());
            for (int round = 0; round < (Shared.LONG ? 50 : 4); round++) {
                bank.payUntil(fedb.url(), PAYMENTS, fedb::kill);
                fedb.serve(Shared.QUICK_START);
                bank.audit(fedb.url());
            }
            // The database is the only durable state, so another kind of server needs nothing from this one.
            fedb.kill();
            bank.audit(fedb.embeddedUrl());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRunningServerRecoversWhenPostgresComesBack(Route route) throws Exception {
        try (LocalFedb fedb =
                LocalFedb.init(postgres, "restarted_" + route.name().length())) {
            String url = route == Route.SERVER ? fedb.serve(Shared.QUICK_START).url() : fedb.embeddedUrl();
            Bank bank = new Bank(url);
            for (int round = 0; round < (Shared.LONG ? 20 : 2); round++) {
                try {
                    bank.payUntil(url, PAYMENTS, round % 2 == 0 ? postgres::crash : postgres::stop);
                    assertFails("08", () -> Sql.connect(url));
                } finally {
                    postgres.restart();
                }
                Sql.awaitService(url);
                bank.audit(url);
            }
        }
    }

    @Test
    void onlyWhatWasCommittedSurvives() throws Exception {
        try (LocalFedb fedb = LocalFedb.init(postgres, "undone").serve(Shared.QUICK_START);
                Connection connection = Sql.connect(fedb.url())) {
            connection.setAutoCommit(false);
            execute(connection, "CREATE TABLE diary (id int, entry text CONFIDENTIAL)");
            execute(connection, "INSERT INTO diary VALUES (1, 'before the savepoint')");
            Savepoint savepoint = connection.setSavepoint();
            execute(connection, "INSERT INTO diary VALUES (2, 'rolled back')");
            connection.rollback(savepoint);
            execute(connection, "INSERT INTO diary VALUES (3, ?)", "large".repeat(1 << 20));
            connection.commit();
            execute(connection, "INSERT INTO diary VALUES (4, 'never committed')");

            fedb.serve(Shared.QUICK_START);
            assertFails("08", connection::commit);
            assertThat(connection.isValid(5)).isFalse();
            try (Connection next = Sql.connect(fedb.url())) {
                execute(next, "INSERT INTO diary VALUES (5, 'after the restart')");
                assertThat(rows(next, "SELECT * FROM diary WHERE id <> 3 ORDER BY id"))
                        .containsExactly("1|before the savepoint", "5|after the restart");
                assertThat(rows(next, "SELECT id FROM diary WHERE entry = ?", "large".repeat(1 << 20)))
                        .containsExactly("3");
            }
        }
    }
}
