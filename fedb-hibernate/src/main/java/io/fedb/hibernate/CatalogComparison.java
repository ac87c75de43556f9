package io.fedb.hibernate;

import io.fedb.hibernate.ConfidentialColumn.Need;
import io.fedb.hibernate.DatabaseColumns.Kind;
import io.fedb.jdbc.ColumnName;
import io.fedb.jdbc.FedbDriver;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.model.relational.SqlStringGenerationContext;
import org.hibernate.engine.jdbc.connections.spi.JdbcConnectionAccess;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.mapping.SimpleValue;

/** Compares the columns that must be confidential with those that are, and says how to make them so. */
final class CatalogComparison {
    private static final String NOT_FEDB = "08004";
    private static final Pattern ADDRESS = Pattern.compile("jdbc:postgresql://([^/?@]+)/([^?]+)");

    private final Metadata metadata;
    private final SqlStringGenerationContext sql;
    private final Map<ColumnName, Kind> catalog = new HashMap<>();
    private final List<ConfidentialColumn> columns = new ArrayList<>();
    private final List<ConfidentialColumn> plain = new ArrayList<>();
    private final List<ConfidentialColumn> otherKind = new ArrayList<>();
    private final List<ConfidentialColumn> missing = new ArrayList<>();
    private final List<String> conversions = new ArrayList<>();
    private final List<String> additions = new ArrayList<>();

    private CatalogComparison(Metadata metadata, SqlStringGenerationContext sql) {
        this.metadata = metadata;
        this.sql = sql;
    }

    /** @throws ConfidentialityException if there are annotations and the factory's connections are not FEDB's */
    static CatalogComparison of(Metadata metadata, SessionFactoryImplementor factory) {
        CatalogComparison comparison = new CatalogComparison(metadata, factory.getSqlStringGenerationContext());
        JdbcConnectionAccess connections = factory.getJdbcServices().getBootstrapJdbcConnectionAccess();
        try {
            Connection connection = connections.obtainConnection();
            try {
                comparison.compare(connection);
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

    /** Those that must be confidential, and the other mapped ones that are. */
    List<ConfidentialColumn> columns() {
        return columns;
    }

    /** All that are confidential in the database, mapped or not. */
    Set<ColumnName> catalog() {
        return catalog.keySet();
    }

    void requireNoConversion() {
        List<String> problems = new ArrayList<>();
        if (!plain.isEmpty()) {
            problems.add(describe("These columns of @Confidential attributes are plain in the database:", plain));
        }
        if (!otherKind.isEmpty()) {
            problems.add(describe(
                    "These columns must be OPTIONAL if their @Confidential names a rule, and otherwise must not:",
                    otherKind));
        }
        if (problems.isEmpty()) {
            return;
        }
        String fix = ConfidentialityException.list("Convert them by running this through FEDB's URL:", conversions);
        if (!plain.isEmpty()) {
            fix +=
                    "\nThat locks the table while it is rewritten. The command fedb protect does the same while the table stays in use.";
        }
        if (plain.stream()
                .anyMatch(column -> column.column().getValue() instanceof SimpleValue value && value.isLob())) {
            fix += "\nThe large objects of a @Lob keep their plaintext: note their numbers first, and lo_unlink them"
                    + " afterwards. A text column may hold only those numbers too; read it with lo_get(COLUMN::oid).";
        }
        throw new ConfidentialityException(String.join("\n", problems), fix, null);
    }

    void requireNoneMissing() {
        if (!missing.isEmpty()) {
            throw new ConfidentialityException(
                    describe("These columns of @Confidential attributes are not in the database:", missing),
                    ConfidentialityException.list(
                            "If ddl-auto should have made them, the statement that failed is in the log above."
                                    + " Otherwise create them through FEDB's URL:",
                            additions),
                    null);
        }
    }

    private void compare(Connection connection) throws SQLException {
        try {
            FedbDriver.confidentialColumns(connection).forEach(name -> catalog.put(name, Kind.CONFIDENTIAL));
            FedbDriver.optionalColumns(connection).forEach(name -> catalog.put(name, Kind.OPTIONAL));
            FedbDriver.confidentialViewColumns(connection)
                    .forEach(name -> catalog.put(name, Kind.CONFIDENTIAL_IN_VIEW));
        } catch (SQLException e) {
            if (!NOT_FEDB.equals(e.getSQLState())) {
                throw e;
            }
            requireNoAnnotations(connection, e);
            return;
        }
        try {
            compare(new DatabaseColumns(metadata.collectTableMappings(), sql, catalog, connection));
        } finally {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
        }
    }

    private void compare(DatabaseColumns database) {
        columns.addAll(ConfidentialMapping.columnsOf(metadata, (table, column) -> {
            Kind kind = database.kindOf(table, column);
            return kind != null && kind.holdsSecrets();
        }));
        for (ConfidentialColumn column : columns) {
            Kind kind = database.kindOf(column.table(), column.column());
            if (kind == null) {
                missing.add(column);
                additions.add((database.has(column.table())
                                ? "ALTER TABLE %s ADD COLUMN %s %s %s;"
                                : "CREATE TABLE %s (..., %s %s %s);")
                        .formatted(tableName(column), columnName(column), typeOf(column), column.need().words));
            } else if (!kind.holdsSecrets()) {
                plain.add(column);
                addConversion(column, kind);
            } else if ((kind == Kind.CONFIDENTIAL && column.need() == Need.OPTIONAL)
                    || (kind == Kind.OPTIONAL && column.need() == Need.ALWAYS)) {
                otherKind.add(column);
                addConversion(column, kind);
            }
        }
    }

    private void addConversion(ConfidentialColumn column, Kind kind) {
        if (kind == Kind.OF_VIEW) {
            conversions.add("-- Drop the view %s, convert the column that it shows as %s, and create the view again."
                    .formatted(tableName(column), columnName(column)));
            return;
        }
        String alter = "ALTER TABLE " + tableName(column) + " ALTER COLUMN " + columnName(column);
        if (kind == Kind.LARGE_OBJECT) {
            conversions.add(alter
                    + (typeOf(column).equalsIgnoreCase("bytea")
                                    ? " TYPE bytea USING lo_get(%s);"
                                    : " TYPE text USING convert_from(lo_get(%s), 'UTF8');")
                            .formatted(columnName(column)));
        }
        conversions.add(alter + " SET " + column.need().words + ";");
    }

    private void requireNoAnnotations(Connection connection, SQLException notFedb) throws SQLException {
        List<ConfidentialColumn> annotated = ConfidentialMapping.columnsOf(metadata);
        if (annotated.isEmpty()) {
            return;
        }
        Matcher address =
                ADDRESS.matcher(String.valueOf(connection.getMetaData().getURL()));
        boolean known = address.lookingAt();
        String rest = "/" + (known ? address.group(2) : "DB") + "?keyFile=DIR/client.key";
        throw new ConfidentialityException(
                describe("These columns of @Confidential attributes need a connection through FEDB:", annotated),
                ConfidentialityException.list(
                        "Set the JDBC URL (in Spring Boot, spring.datasource.url) to reach fedb-server, or to embed it:",
                        List.of(
                                "jdbc:fedb://HOST:PORT" + rest,
                                "jdbc:fedb:postgresql://" + (known ? address.group(1) : "HOST:PORT") + rest)),
                notFedb);
    }

    private String describe(String heading, List<ConfidentialColumn> described) {
        return ConfidentialityException.list(
                heading,
                described.stream()
                        .map(column -> "%s.%s (%s)".formatted(tableName(column), columnName(column), column.member()))
                        .toList());
    }

    private String tableName(ConfidentialColumn column) {
        return sql.format(column.table().getQualifiedTableName());
    }

    private String columnName(ConfidentialColumn column) {
        return column.column().getQuotedName(sql.getDialect());
    }

    private String typeOf(ConfidentialColumn column) {
        return ColumnDefinition.type(ConfidentialMapping.sqlType(column.column(), metadata));
    }
}
