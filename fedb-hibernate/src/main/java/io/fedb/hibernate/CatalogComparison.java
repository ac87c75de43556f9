package io.fedb.hibernate;

import io.fedb.jdbc.ColumnName;
import io.fedb.jdbc.FedbDriver;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.hibernate.boot.model.naming.Identifier;
import org.hibernate.boot.model.relational.SqlStringGenerationContext;
import org.hibernate.engine.jdbc.connections.spi.JdbcConnectionAccess;
import org.hibernate.engine.spi.SessionFactoryImplementor;

/** Compares the columns that must be confidential with those that FEDB's sealed catalog says are. */
final class CatalogComparison {
    private static final String NOT_FEDB = "08004";
    private static final int MAX_NAME_LENGTH = 63;
    private static final String SCHEMA_OF_COLUMN = """
            SELECT n.nspname FROM pg_catalog.pg_attribute a
            JOIN pg_catalog.pg_class c ON c.oid = a.attrelid
            JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            WHERE c.oid = pg_catalog.to_regclass(?) AND a.attname = ?""";

    private final SqlStringGenerationContext sql;
    private final List<ConfidentialColumn> plain = new ArrayList<>();
    private final List<ConfidentialColumn> missing = new ArrayList<>();

    private CatalogComparison(SqlStringGenerationContext sql) {
        this.sql = sql;
    }

    /** @throws ConfidentialityException if the factory's connections are not FEDB's */
    static CatalogComparison of(List<ConfidentialColumn> columns, SessionFactoryImplementor factory) {
        CatalogComparison comparison = new CatalogComparison(factory.getSqlStringGenerationContext());
        JdbcConnectionAccess connections = factory.getJdbcServices().getBootstrapJdbcConnectionAccess();
        try {
            Connection connection = connections.obtainConnection();
            try {
                comparison.compare(columns, connection);
            } finally {
                connections.releaseConnection(connection);
            }
        } catch (SQLException e) {
            throw factory.getJdbcServices()
                    .getSqlExceptionHelper()
                    .convert(e, "Could not check the columns of @Confidential attributes");
        }
        return comparison;
    }

    void requireNonePlain() {
        if (!plain.isEmpty()) {
            throw new ConfidentialityException(
                    describe("These columns of @Confidential attributes are plain in the database:", plain),
                    "Replace each through FEDB's URL: ALTER TABLE ... ADD COLUMN with CONFIDENTIAL after the type, copy"
                            + " the values in the application, then drop the plain column and rename the new one.",
                    null);
        }
    }

    void requireNoneMissing() {
        if (!missing.isEmpty()) {
            throw new ConfidentialityException(
                    describe("These columns of @Confidential attributes are not in the database:", missing),
                    "Create them before Hibernate starts, with CONFIDENTIAL after the type. If ddl-auto should have"
                            + " done so, the statement that failed is in the log above.",
                    null);
        }
    }

    private void compare(List<ConfidentialColumn> columns, Connection connection) throws SQLException {
        Set<ColumnName> catalog = catalog(columns, connection);
        try (PreparedStatement lookup = connection.prepareStatement(SCHEMA_OF_COLUMN)) {
            for (ConfidentialColumn wanted : columns) {
                String table = storedName(wanted.table().getNameIdentifier());
                String column = storedName(new Identifier(
                        wanted.column().getName(), wanted.column().isQuoted()));
                lookup.setString(1, tableName(wanted));
                lookup.setString(2, column);
                try (ResultSet schema = lookup.executeQuery()) {
                    if (!schema.next()) {
                        missing.add(wanted);
                    } else if (!catalog.contains(new ColumnName(schema.getString(1), table, column))) {
                        plain.add(wanted);
                    }
                }
            }
        } finally {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
        }
    }

    private Set<ColumnName> catalog(List<ConfidentialColumn> columns, Connection connection) throws SQLException {
        try {
            return FedbDriver.confidentialColumns(connection);
        } catch (SQLException e) {
            if (!NOT_FEDB.equals(e.getSQLState())) {
                throw e;
            }
            throw new ConfidentialityException(
                    describe("These columns of @Confidential attributes need a connection through FEDB:", columns),
                    "Use the URL jdbc:fedb://HOST:PORT/DB?keyFile=FILE, or jdbc:fedb:postgresql://HOST:PORT/DB?keyFile=FILE"
                            + " to embed the server.",
                    e);
        }
    }

    private String describe(String heading, List<ConfidentialColumn> columns) {
        return ConfidentialityException.list(
                heading,
                columns.stream()
                        .map(column -> "%s.%s (%s)".formatted(tableName(column), columnName(column), column.member()))
                        .toList());
    }

    private String tableName(ConfidentialColumn column) {
        return sql.format(column.table().getQualifiedTableName());
    }

    private String columnName(ConfidentialColumn column) {
        return column.column().getQuotedName(sql.getDialect());
    }

    /** As PostgreSQL stores it. Only the schema is left to PostgreSQL to name, since that takes the search path. */
    private static String storedName(Identifier identifier) {
        StringBuilder name = new StringBuilder();
        for (char c : identifier.getText().toCharArray()) {
            name.append(identifier.isQuoted() || c > 'Z' ? c : Character.toLowerCase(c));
        }
        return name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH));
    }
}
