package io.fedb.samples.tracks.demo;

import io.fedb.samples.tracks.Tracks;
import io.fedb.samples.tracks.TracksApplication;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.sql.SQLException;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** A new database, and the application in this JVM with FEDB embedded. */
record Deployment(LocalFedb fedb, ConfigurableApplicationContext application) implements AutoCloseable {

    /** @param port of the page; 0 picks one */
    static Deployment start(LocalPostgres postgres, int port) throws IOException, SQLException {
        LocalFedb fedb = LocalFedb.init(postgres, "tracks");
        return new Deployment(
                fedb,
                SpringApplication.run(
                        TracksApplication.class,
                        "--spring.datasource.url=" + fedb.embeddedUrl(),
                        "--tracks.dba-url=" + fedb.directUrl(),
                        "--server.port=" + port,
                        "--spring.main.banner-mode=off",
                        "--logging.level.root=warn",
                        "--logging.level.org.hibernate.orm.jdbc.warn=error"));
    }

    String url() {
        return "http://127.0.0.1:" + application.getEnvironment().getRequiredProperty("local.server.port");
    }

    Tracks tracks() {
        return application.getBean(Tracks.class);
    }

    @Override
    public void close() {
        application.close();
    }
}
