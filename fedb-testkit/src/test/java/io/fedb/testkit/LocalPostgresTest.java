package io.fedb.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LocalPostgresTest {
    @Test
    void isDurableAndGuardedAndLeavesNothingBehind() throws Exception {
        Path data;
        String url;
        try (LocalPostgres postgres = LocalPostgres.start(Map.of("ssl", "on", "work_mem", "7MB"))) {
            data = postgres.dataDirectory();
            postgres.createDatabase("shop");
            url = postgres.url("shop");
            assertThat(value(url, "SHOW fsync")).isEqualTo("on");
            assertThat(value(url, "SHOW synchronous_commit")).isEqualTo("on");
            assertThat(value(url, "SHOW is_superuser")).isEqualTo("off");
            assertThat(value(url, "SHOW work_mem")).isEqualTo("7MB");
            assertThat(value(url, "SELECT upper('é') || ('a' < 'B')")).isEqualTo("Éfalse");
            assertThat(value(url, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"))
                    .isEqualTo("t");
            assertThatExceptionOfType(SQLException.class)
                    .isThrownBy(() -> value(url + "&password=wrong", "SELECT 1"))
                    .matches(e -> e.getSQLState().equals("28P01"));

            value(url, "SELECT lo_create(42)");
            postgres.crash();
            postgres.restart();
            assertThat(value(url, "SELECT oid FROM pg_largeobject_metadata")).isEqualTo("42");
            assertThat(postgres.logFile()).content().contains("automatic recovery");
        }
        assertThat(data.getParent()).doesNotExist();
        assertThatExceptionOfType(SQLException.class).isThrownBy(() -> value(url, "SELECT 1"));
    }

    @Test
    void aReplicaFollowsUntilItIsPromoted() throws Exception {
        try (LocalPostgres primary = LocalPostgres.start()) {
            primary.createDatabase("shop");
            LocalPostgres replica = primary.replicate();
            LocalPostgres backup = primary.backUp();
            value(primary.url("shop"), "SELECT lo_create(42)");
            replica.catchUpWith(primary);
            primary.crash();
            assertThat(value(replica.url("shop"), "SHOW in_hot_standby")).isEqualTo("on");
            replica.promote();
            assertThat(value(replica.url("shop"), "SELECT lo_unlink(42)")).isEqualTo("1");
            backup.restart();
            assertThat(value(backup.url("shop"), "SELECT lo_create(42)")).isEqualTo("42");
        }
    }

    private static String value(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                ResultSet rows = connection.createStatement().executeQuery(sql)) {
            rows.next();
            return rows.getString(1);
        }
    }
}
