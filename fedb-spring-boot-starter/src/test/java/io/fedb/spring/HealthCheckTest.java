package io.fedb.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalPostgres;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class HealthCheckTest {
    @Test
    void isDownWithTheReasonWhenNoConnectionOpens() throws Exception {
        DataSource keyless = new DriverManagerDataSource(
                "jdbc:fedb://127.0.0.1:" + LocalPostgres.freePort() + "/db?keyFile=absent.key");

        HealthCheck.Result one = new HealthCheck(Map.of("dataSource", keyless)).run();
        assertThat(one.status()).isEqualTo("DOWN");
        assertThat(one.details().get("error")).asString().contains("absent.key");

        HealthCheck.Result two = new HealthCheck(Map.of("first", keyless, "second", keyless)).run();
        assertThat(two)
                .isEqualTo(new HealthCheck.Result("DOWN", Map.of("first", one.details(), "second", one.details())));
    }

    @Test
    void isUnknownWithoutADataSource() {
        assertThat(new HealthCheck(Map.of()).run().status()).isEqualTo("UNKNOWN");
    }
}
