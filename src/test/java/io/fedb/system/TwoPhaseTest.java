package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.jdbc.FedbXADataSource;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import javax.sql.XAConnection;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Prepared transactions outlive the server and PostgreSQL. */
class TwoPhaseTest {
    private static LocalPostgres postgres;

    private record Branch(String name) implements Xid {
        @Override
        public int getFormatId() {
            return 1;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return name.getBytes(StandardCharsets.UTF_8);
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {1};
        }
    }

    @BeforeAll
    static void startPostgres() throws Exception {
        postgres = LocalPostgres.start(Map.of("max_prepared_transactions", "20"));
    }

    @AfterAll
    static void stopPostgres() {
        postgres.close();
    }

    @ParameterizedTest
    @EnumSource
    void aTransactionManagerFinishesItsBranchesAfterACrash(Route route) throws Exception {
        try (LocalFedb fedb = LocalFedb.init(postgres, "xa_" + route.name().length())) {
            String url = route == Route.SERVER ? fedb.serve(Shared.QUICK_START).url() : fedb.embeddedUrl();
            FedbXADataSource source = new FedbXADataSource();
            source.setUrl(url);
            XAConnection before = source.getXAConnection();
            Connection work = before.getConnection();
            execute(work, "CREATE TABLE note (id int, word text CONFIDENTIAL UNIQUE); CREATE INDEX ON note (word)");
            for (String name : List.of("kept", "undone")) {
                before.getXAResource().start(new Branch(name), XAResource.TMNOFLAGS);
                execute(work, "INSERT INTO note VALUES (1, ?)", name);
                before.getXAResource().end(new Branch(name), XAResource.TMSUCCESS);
                before.getXAResource().prepare(new Branch(name));
            }

            fedb.kill();
            postgres.crash();
            postgres.restart();
            before.close();
            if (route == Route.SERVER) {
                fedb.serve(Shared.QUICK_START);
            }

            XAConnection after = source.getXAConnection();
            try (Connection reader = Sql.connect(url)) {
                execute(reader, "INSERT INTO note VALUES (2, 'meanwhile')");
                assertThat(rows(reader, "SELECT word FROM note WHERE word > ''"))
                        .containsExactly("meanwhile");
                assertThat(after.getXAResource().recover(XAResource.TMSTARTRSCAN))
                        .hasSize(2);
                after.getXAResource().commit(new Branch("kept"), false);
                after.getXAResource().rollback(new Branch("undone"));
                assertThat(rows(reader, "SELECT word FROM note WHERE word > '' ORDER BY word"))
                        .containsExactly("kept", "meanwhile");
            } finally {
                after.close();
            }
        }
    }

    @Test
    void whatIsCommittedPastALaterServerIsFoundAtOnce() throws Exception {
        String large = "large".repeat(300_000);
        try (LocalFedb fedb =
                        LocalFedb.init(postgres, "past").set("logSize", "1MB").serve(Shared.QUICK_START);
                Connection direct = Sql.connect(fedb.directUrl());
                Connection extended = Sql.connect(fedb.url() + "&prepareThreshold=1");
                Connection simple = Sql.connect(fedb.url() + "&preferQueryMode=simple")) {
            execute(extended, "CREATE TABLE note (id int, word text CONFIDENTIAL)");
            extended.setAutoCommit(false);
            for (int round = 0; round < 3; round++) {
                // The last round runs a statement that was parsed in the first.
                if (round > 0) {
                    execute(direct, "ROLLBACK PREPARED 'reused'");
                }
                execute(extended, "INSERT INTO note VALUES (1, ?)", large);
                execute(extended, "SET LOCAL work_mem = '5MB'");
                execute(extended, "INSERT INTO note VALUES (2, 'word')");
                execute(extended, "PREPARE TRANSACTION 'reused'");
            }
            execute(simple, "BEGIN; INSERT INTO note VALUES (3, 'word'); prepare /* it */ transaction 'simple'");
            execute(extended, "CREATE TABLE other (word text CONFIDENTIAL); INSERT INTO other VALUES ('word')");
            execute(extended, "PREPARE TRANSACTION 'defined'");
            Sql.await(
                    "a checkpoint has folded the large record",
                    () -> rows(direct, "SELECT 1 FROM fedb.log WHERE length(record) > 1000000")
                            .isEmpty());

            try (Connection next = Sql.connect(fedb.serve(Shared.QUICK_START).url())) {
                assertThat(rows(next, "SELECT id FROM note WHERE word = 'word'"))
                        .isEmpty();
                assertThat(row(next, "SELECT 1")).isEqualTo("1");
                for (String name : List.of("reused", "simple", "defined")) {
                    execute(direct, "COMMIT PREPARED '" + name + "'");
                }
                assertThat(rows(next, "SELECT word FROM other")).containsExactly("word");
                assertThat(rows(next, "SELECT id FROM note WHERE word = 'word' ORDER BY id"))
                        .containsExactly("2", "3");
                assertThat(row(next, "SELECT word FROM note WHERE id = 1")).isEqualTo(large);
            }
        }
    }

    @Test
    void aTransactionPreparedUnderTheFirstFormatIsNamedAndWaitedFor() throws Exception {
        try (LocalFedb fedb = LocalFedb.init(postgres, "earlier");
                Connection direct = Sql.connect(fedb.directUrl())) {
            ReleasedFormatsTest.restore(ReleasedFormatsTest.RELEASED.resolve("format-1"), fedb);
            execute(direct, "BEGIN; SELECT fedb.append(setval('fedb.epoch', 1), NULL); PREPARE TRANSACTION 'old one'");

            String url = Shared.LONG ? fedb.serve(Shared.QUICK_START).url() : fedb.embeddedUrl();
            assertThat((Throwable) assertFails("57P03", () -> Sql.connect(url))).hasMessageContaining("old one");
            execute(direct, "COMMIT PREPARED 'old one'");
            try (Connection connection = Sql.connect(url)) {
                assertThat(row(connection, "SELECT max(pay) FROM kept")).isEqualTo("250.50");
            }
        }
    }
}
