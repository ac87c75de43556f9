package io.fedb.jdbc.liquibase;

import io.fedb.jdbc.FedbDriver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import liquibase.database.Database;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.LiquibaseException;
import liquibase.exception.UnexpectedLiquibaseException;
import liquibase.sql.Sql;
import liquibase.sql.UnparsedSql;
import liquibase.sqlgenerator.SqlGeneratorChain;
import liquibase.sqlgenerator.core.InsertGenerator;
import liquibase.sqlgenerator.core.InsertOrUpdateGeneratorPostgres;
import liquibase.statement.core.InsertOrUpdateStatement;

/**
 * Writes a row of {@code loadUpdateData} as an UPDATE and a conditional INSERT. Liquibase would put them in a DO block, which
 * PostgreSQL runs by itself and which therefore cannot hold a confidential value.
 */
@SuppressWarnings("rawtypes") // Liquibase's own signatures are raw.
public final class UpsertGenerator extends InsertOrUpdateGeneratorPostgres {
    @Override
    public int getPriority() {
        return super.getPriority() + 1;
    }

    @Override
    public Sql[] generateSql(InsertOrUpdateStatement row, Database database, SqlGeneratorChain chain) {
        // Liquibase remembers what supports() says for all PostgreSQL databases, so the connection is tested here.
        if (!isFedb(database)) {
            return super.generateSql(row, database, chain);
        }
        String key = getWhereClause(row, database);
        List<String> statements = new ArrayList<>();
        try {
            statements.add(getUpdateStatement(row, database, key, chain));
        } catch (LiquibaseException expected) {
            // The row has nothing but its key.
        }
        if (!row.getOnlyUpdate()) {
            statements.add(insertUnlessFound(row, database, key));
        }
        return statements.stream()
                .map(sql -> new UnparsedSql(sql, getAffectedTable(row)))
                .toArray(Sql[]::new);
    }

    private static String insertUnlessFound(InsertOrUpdateStatement row, Database database, String key) {
        String table = database.escapeTableName(row.getCatalogName(), row.getSchemaName(), row.getTableName());
        StringJoiner columns = new StringJoiner(", ");
        StringJoiner values = new StringJoiner(", ");
        row.getColumnValues().forEach((column, value) -> {
            columns.add(
                    database.escapeColumnName(row.getCatalogName(), row.getSchemaName(), row.getTableName(), column));
            StringBuilder literal = new StringBuilder();
            new InsertGenerator().appendValue(literal, database, value);
            values.add(literal);
        });
        return "INSERT INTO %s (%s) SELECT %s WHERE NOT EXISTS (SELECT 1 FROM %s WHERE %s)"
                .formatted(table, columns, values, table, key);
    }

    private static boolean isFedb(Database database) {
        try {
            return database.getConnection() instanceof JdbcConnection connection
                    && FedbDriver.protection(connection.getUnderlyingConnection())
                            .isPresent();
        } catch (SQLException e) {
            throw new UnexpectedLiquibaseException(e);
        }
    }
}
