package io.fedb.flyway;

import io.fedb.jdbc.FedbDriver;
import java.sql.Connection;
import org.flywaydb.database.postgresql.PostgreSQLDatabaseType;

/** Names the driver for a {@code jdbc:fedb:} URL. Once connected, Flyway treats the database as the PostgreSQL that it is. */
public final class FedbDatabaseType extends PostgreSQLDatabaseType {
    @Override
    public String getName() {
        return "FEDB";
    }

    @Override
    public boolean handlesJDBCUrl(String url) {
        return url.startsWith("jdbc:fedb:");
    }

    @Override
    public String getDriverClass(String url, ClassLoader classLoader) {
        return FedbDriver.class.getName();
    }

    @Override
    public boolean handlesDatabaseProductNameAndVersion(String name, String version, Connection connection) {
        return false;
    }
}
