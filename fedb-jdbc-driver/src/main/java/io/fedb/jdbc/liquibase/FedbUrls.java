package io.fedb.jdbc.liquibase;

import io.fedb.jdbc.FedbDriver;
import liquibase.database.DatabaseConnection;
import liquibase.database.core.PostgresDatabase;
import org.jspecify.annotations.Nullable;

/** Names the driver for a {@code jdbc:fedb:} URL. Once connected, Liquibase treats the database as the PostgreSQL that it is. */
public final class FedbUrls extends PostgresDatabase {
    @Override
    public String getShortName() {
        return "fedb";
    }

    @Override
    public @Nullable String getDefaultDriver(String url) {
        return url.startsWith("jdbc:fedb:") ? FedbDriver.class.getName() : null;
    }

    @Override
    public boolean isCorrectDatabaseImplementation(DatabaseConnection connection) {
        return false;
    }
}
