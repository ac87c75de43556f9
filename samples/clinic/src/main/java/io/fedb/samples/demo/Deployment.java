package io.fedb.samples.demo;

import io.fedb.samples.clinic.ClinicApplication;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.sql.SQLException;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** A throwaway PostgreSQL, {@code fedb serve} in a process of its own, and the clinic in this JVM. */
record Deployment(LocalPostgres postgres, LocalFedb fedb, ConfigurableApplicationContext clinic)
        implements AutoCloseable {

    /** @param port of the REST API; 0 picks one */
    static Deployment start(int port) throws IOException, SQLException {
        LocalPostgres postgres = LocalPostgres.start();
        try {
            LocalFedb fedb = LocalFedb.init(postgres, "clinic").serve();
            ConfigurableApplicationContext clinic = SpringApplication.run(
                    ClinicApplication.class,
                    "--spring.datasource.url=" + fedb.url(),
                    "--server.port=" + port,
                    "--spring.main.banner-mode=off",
                    "--logging.level.root=warn",
                    "--logging.level.org.hibernate.orm.jdbc.warn=error");
            return new Deployment(postgres, fedb, clinic);
        } catch (IOException | SQLException | RuntimeException e) {
            postgres.close();
            throw e;
        }
    }

    String apiUrl() {
        return "http://127.0.0.1:" + clinic.getEnvironment().getRequiredProperty("local.server.port");
    }

    /** The server's own words on where it listens, and in which mode. */
    String serverStatus() throws IOException {
        return fedb.server()
                .output()
                .lines()
                .filter(line -> line.startsWith("fedb-server listening"))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void close() {
        try (postgres) {
            clinic.close();
        }
    }
}
