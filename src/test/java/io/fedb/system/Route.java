package io.fedb.system;

import io.fedb.testkit.LocalFedb;
import java.sql.Connection;
import java.sql.SQLException;

/** The two URL forms, each with a shared database of its own. */
enum Route {
    SERVER,
    EMBEDDED;

    LocalFedb fedb() {
        return this == SERVER ? Shared.served() : Shared.embedded();
    }

    String url() {
        return this == SERVER ? fedb().url() : fedb().embeddedUrl();
    }

    Connection connect() throws SQLException {
        return Sql.connect(url());
    }

    /** Past FEDB, to what PostgreSQL holds. */
    Connection connectDirectly() throws SQLException {
        return Sql.connect(fedb().directUrl());
    }
}
