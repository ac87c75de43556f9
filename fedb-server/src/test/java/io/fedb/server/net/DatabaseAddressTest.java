package io.fedb.server.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseAddressTest {
    @Test
    void decodesAsLibpqDoes() {
        DatabaseAddress address = new DatabaseAddress("postgresql://a%40b:p+w%2F@db_1/my%20db?sslmode=require");
        assertThat(address.jdbcUrl()).isEqualTo("jdbc:postgresql://db_1:5432/my+db");
        assertThat(address.jdbcProperties())
                .containsEntry("user", "a@b")
                .containsEntry("password", "p+w/")
                .containsEntry("sslmode", "require");
    }

    @Test
    void takesSeveralHostsAndIpv6Addresses() {
        DatabaseAddress address = new DatabaseAddress("postgres://u@[::1]:6000,db_2/d");
        assertThat(address.hosts()).containsExactly("[::1]:6000", "db_2:5432");
        assertThat(DatabaseAddress.socketAddress("[::1]:6000"))
                .isEqualTo(InetSocketAddress.createUnresolved("::1", 6000));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "postgresql://u:hunter2@a,/d",
                "postgresql://u:hunter2%zz@a/d",
                "postgresql://localhost/d",
                "postgresql://u:hunter2@localhost",
                "postgresql://u:hunter2 @localhost/d",
                "jdbc:postgresql://u:hunter2@localhost/d",
                "postgresql://u@localhost/d?password=hunter2",
                "postgresql://u:hunter2@localhost/d?sslmode=yes"
            })
    void refusesWithoutRepeatingThePassword(String uri) {
        assertThatThrownBy(() -> new DatabaseAddress(uri))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageNotContaining("hunter2");
    }
}
