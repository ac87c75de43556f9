package io.fedb.jdbc.liquibase;

import liquibase.database.Database;
import liquibase.exception.ValidationErrors;
import liquibase.sql.Sql;
import liquibase.sql.UnparsedSql;
import liquibase.sqlgenerator.SqlGeneratorChain;
import liquibase.sqlgenerator.core.AbstractSqlGenerator;
import liquibase.statement.ColumnConstraint;
import liquibase.statement.SqlStatement;
import liquibase.statement.core.AddColumnStatement;
import liquibase.statement.core.CreateTableStatement;
import liquibase.statement.core.ModifyDataTypeStatement;
import liquibase.structure.core.Table;

/** Goes ahead of Liquibase's generators for the statements that declare a type, and keeps {@code CONFIDENTIAL} in it. */
public abstract class ConfidentialGenerator<T extends SqlStatement> extends AbstractSqlGenerator<T> {
    private ConfidentialGenerator() {}

    @Override
    public int getPriority() {
        return 1000;
    }

    @Override
    public ValidationErrors validate(T statement, Database database, SqlGeneratorChain<T> chain) {
        return chain.validate(statement, database);
    }

    public static final class CreateTable extends ConfidentialGenerator<CreateTableStatement> {
        @Override
        public Sql[] generateSql(
                CreateTableStatement statement, Database database, SqlGeneratorChain<CreateTableStatement> chain) {
            statement
                    .getColumnTypes()
                    .replaceAll((column, type) -> type != null && ConfidentialType.isMarked(type.getRawDefinition())
                            ? ConfidentialType.of(type.getRawDefinition())
                            : type);
            return chain.generateSql(statement, database);
        }
    }

    public static final class AddColumn extends ConfidentialGenerator<AddColumnStatement> {
        @Override
        public Sql[] generateSql(
                AddColumnStatement statement, Database database, SqlGeneratorChain<AddColumnStatement> chain) {
            return chain.generateSql(respell(statement), database);
        }

        private static AddColumnStatement respell(AddColumnStatement statement) {
            if (statement.isMultiple()) {
                statement.getColumns().replaceAll(AddColumn::respell);
            }
            if (!ConfidentialType.isMarked(statement.getColumnType())) {
                return statement;
            }
            return new AddColumnStatement(
                    statement.getCatalogName(),
                    statement.getSchemaName(),
                    statement.getTableName(),
                    statement.getColumnName(),
                    ConfidentialType.leading(statement.getColumnType()),
                    statement.getDefaultValue(),
                    statement.getRemarks(),
                    statement.getConstraints().toArray(ColumnConstraint[]::new));
        }
    }

    /** Liquibase would repeat the whole type in a cast, where the word cannot stand. */
    public static final class ModifyDataType extends ConfidentialGenerator<ModifyDataTypeStatement> {
        @Override
        public Sql[] generateSql(
                ModifyDataTypeStatement statement,
                Database database,
                SqlGeneratorChain<ModifyDataTypeStatement> chain) {
            if (!ConfidentialType.isMarked(statement.getNewDataType())) {
                return chain.generateSql(statement, database);
            }
            String catalog = statement.getCatalogName();
            String schema = statement.getSchemaName();
            String table = statement.getTableName();
            String column = database.escapeColumnName(catalog, schema, table, statement.getColumnName());
            ConfidentialType type = ConfidentialType.of(statement.getNewDataType());
            String sql = "ALTER TABLE %s ALTER COLUMN %s TYPE %s USING (%s::%s)"
                    .formatted(
                            database.escapeTableName(catalog, schema, table),
                            column,
                            type.toDatabaseDataType(database),
                            column,
                            type.plain(database).toDatabaseDataType(database));
            return new Sql[] {new UnparsedSql(sql, new Table(catalog, schema, table))};
        }
    }
}
