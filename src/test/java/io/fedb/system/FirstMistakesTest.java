package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import io.fedb.testkit.LocalPostgres;
import io.fedb.testkit.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a new user gets wrong is answered with the cause, and with what to do. */
class FirstMistakesTest {
    @Test
    void namesTheServerThatDoesNotAnswer() throws IOException {
        String address = LocalPostgres.HOST + ":" + LocalPostgres.freePort();
        assertThat(failure("jdbc:fedb://" + address)).hasMessageContainingAll(address, "fedb serve");
        assertThat(failure("jdbc:fedb:postgresql://" + address)).hasMessageContainingAll(address, "postmaster");
    }

    @Test
    void namesAnUnknownHost() {
        // Malformed, so that no name server is asked.
        assertThat(failure("jdbc:fedb://[::z]:5433")).hasMessageContaining("cannot find the host of [::z]:5433");
    }

    @Test
    void refusesAUserBeforeTheHostWithoutRepeatingThePassword() {
        for (String start :
                new String[] {"jdbc:fedb://app:hunter2@localhost", "jdbc:fedb:postgresql://app:hunter2@db:1"}) {
            assertThat(failure(start)).hasMessageContaining("USER@").hasMessageNotContaining("hunter2");
        }
    }

    @Test
    void saysWhereItLookedForTheKeyFile() {
        assertThat((Throwable)
                        Sql.assertFails("08001", () -> Sql.connect("jdbc:fedb://localhost/db?keyFile=absent.key")))
                .hasMessageContaining(Path.of("absent.key").toAbsolutePath() + " does not exist");
    }

    @Test
    void initNamesThePrivilegeThatItLacksAndLeavesNoKey(@TempDir Path directory) throws SQLException {
        try (Connection superuser = Sql.connect(Shared.postgres().superuserUrl("postgres"))) {
            Sql.execute(superuser, "CREATE DATABASE of_another_owner");
        }
        assertThat(Ran.fedb("init", "--database", Shared.postgres().uri("of_another_owner"), "--dir", directory)
                        .exitedWith(4))
                .contains("CREATE ON DATABASE")
                .doesNotContain("ran fedb init");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void theSamplesTurnDownAPortThatTheyCannotHave() {
        assertThat(Ports.obstacle(Shared.postgres().port())).get(STRING).contains("cannot be used");
        assertThat(Ports.obstacle(65_536)).contains("must be from 0 to 65535");
        assertThat(Ports.obstacle(0)).isEmpty();
    }

    private static Throwable failure(String start) {
        return Sql.assertFails(
                "08001",
                () -> Sql.connect(start + "/db?keyFile=" + Shared.embedded().keyFile()));
    }
}
