package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.jdbc.FedbDriver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import liquibase.Scope;
import liquibase.change.AddColumnConfig;
import liquibase.change.Change;
import liquibase.change.core.AddColumnChange;
import liquibase.change.core.CreateTableChange;
import liquibase.change.core.ModifyDataTypeChange;
import liquibase.command.CommandScope;
import liquibase.database.core.PostgresDatabase;
import liquibase.resource.ClassLoaderResourceAccessor;
import liquibase.resource.CompositeResourceAccessor;
import liquibase.resource.DirectoryResourceAccessor;
import liquibase.sqlgenerator.SqlGeneratorFactory;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Flyway and Liquibase, given nothing but FEDB's URL, while an application stays connected. */
class SchemaToolsTest {
    private static final List<Secret> SECRETS = List.of(Secret.word("migrated"), Secret.word("2031-05-06"));
    private static final String FAILING = """
            ALTER TABLE person RENAME COLUMN full_name TO lost;
            ALTER TABLE person ADD COLUMN extra text CONFIDENTIAL DEFAULT 'migrated extra';
            CREATE TABLE doomed (word text CONFIDENTIAL);
            UPDATE person SET email = 'migrated@ann.test';
            """;

    @TempDir
    Path more;

    @BeforeAll
    static void keepLiquibaseOffTheNetwork() {
        System.setProperty("liquibase.analytics.enabled", "false");
    }

    static List<Route> routes() {
        return Boolean.getBoolean("fedb.long") ? List.of(Route.values()) : List.of(Route.SERVER);
    }

    @ParameterizedTest
    @MethodSource("routes")
    void flywayMigrates(Route route) throws Exception {
        String url = Watched.get().url(route);
        FluentConfiguration flyway = Flyway.configure()
                .dataSource(url, null, null)
                .schemas("flown")
                .locations("classpath:migrations/flyway", "filesystem:" + more)
                .placeholders(Map.of("placeholder", "migrated Bob"))
                // As on any PostgreSQL, CONCURRENTLY would wait for the transaction that holds Flyway's lock.
                .configuration(Map.of("flyway.postgresql.transactional.lock", "false"))
                .cleanDisabled(false);
        try (Connection application = Sql.connect(url + "&currentSchema=flown")) {
            assertThat(flyway.load().migrate().migrationsExecuted).isEqualTo(4);
            assertMigrated(application);

            List<String> before = confidentialColumns(application);
            Files.writeString(more.resolve("V4__fail.sql"), FAILING);
            flyway.configuration(Map.of("flyway.postgresql.transactional.lock", "true"));
            assertThatThrownBy(() -> flyway.load().migrate())
                    .isInstanceOf(FlywayException.class)
                    .hasMessageContaining("23505");
            assertThat(confidentialColumns(application)).isEqualTo(before);
            assertMigrated(application);

            flyway.load().clean();
            assertThat(FedbDriver.confidentialColumns(application))
                    .noneMatch(column -> column.schema().equals("flown"));
        }
        assertThat(Watched.leaks(Watched.get().traffic(), SECRETS)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("routes")
    void liquibaseMigrates(Route route) throws Exception {
        String url = Watched.get().url(route) + "&currentSchema=poured";
        String changelog = "migrations/liquibase/changelog.xml";
        try (Connection application = Sql.connect(url)) {
            execute(application, "CREATE SCHEMA poured");
            liquibase(command("update", url, changelog));
            assertMigrated(application);
            assertThat(rows(application, "SELECT * FROM pass"))
                    .containsExactly("7|migrated nobody|2031-05-06|t|migrated pin");
            List<String> before = confidentialColumns(application);
            assertThat(before).contains("pass.code", "pass.holder", "pass.issued", "pass.valid", "pass.pin");

            Files.writeString(more.resolve("fail.sql"), "--liquibase formatted sql\n--changeset test:fail\n" + FAILING);
            assertThatThrownBy(() -> liquibase(command("update", url, "fail.sql")))
                    .rootCause()
                    .hasFieldOrPropertyWithValue("SQLState", "23505");
            assertThat(confidentialColumns(application)).isEqualTo(before);
            assertMigrated(application);

            liquibase(command("rollbackCount", url, changelog).addArgumentValue("count", 1));
            assertThat(confidentialColumns(application)).contains("pass.code").doesNotContain("pass.pin");
            liquibase(new CommandScope("dropAll").addArgumentValue("url", url));
            assertThat(confidentialColumns(application)).isEmpty();
            execute(application, "DROP SCHEMA poured CASCADE");
        }
        assertThat(Watched.leaks(Watched.get().traffic(), SECRETS)).isEmpty();
    }

    /** By itself, Liquibase drops whatever follows most of these. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "boolean",
                "tinyint",
                "smallint",
                "int",
                "integer",
                "bigint",
                "float",
                "real",
                "double",
                "double precision",
                "number(9,2)",
                "numeric(9, 2)",
                "decimal",
                "currency",
                "char(3)",
                "varchar(9)",
                "nvarchar(9)",
                "character varying(9)",
                "text",
                "clob",
                "bytea",
                "blob",
                "uuid",
                "date",
                "time",
                "datetime",
                "timestamp(3)",
                "timestamp with time zone",
                "timestamptz",
                "java.sql.Types.VARCHAR(9)"
            })
    void liquibaseKeepsTheWordAfterAnyType(String type) {
        List<String> plain = declarations(type);
        String rendered = plain.get(1).substring("ALTER TABLE t ADD c ".length());
        List<String> expected = plain.stream()
                .map(sql -> sql.replace("c " + rendered, "c " + rendered + " CONFIDENTIAL")
                        .replace(" USING", " CONFIDENTIAL USING"))
                .toList();
        assertThat(expected).allMatch(sql -> sql.contains("CONFIDENTIAL"));
        for (String spelling : List.of(type + " CONFIDENTIAL", type + "\tconfidential", "Confidential " + type)) {
            assertThat(declarations(spelling)).as(spelling).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            text CONFIDENTIAL COLLATE "C"   | TEXT CONFIDENTIAL COLLATE "C"
            varchar(9)CONFIDENTIAL          | VARCHAR(9) CONFIDENTIAL
            confidential                    | CONFIDENTIAL
            confidential_level              | CONFIDENTIAL_LEVEL
            """)
    void liquibaseFindsTheWordOnlyWhereItMarksAType(String type, String expected) {
        assertThat(declarations(type).get(1)).isEqualTo("ALTER TABLE t ADD c " + expected);
    }

    private static List<String> declarations(String type) {
        AddColumnConfig column = new AddColumnConfig();
        column.setName("c").setType(type);
        CreateTableChange create = new CreateTableChange();
        create.setTableName("t");
        create.addColumn(column);
        AddColumnChange add = new AddColumnChange();
        add.setTableName("t");
        add.addColumn(column);
        ModifyDataTypeChange modify = new ModifyDataTypeChange();
        modify.setTableName("t");
        modify.setColumnName("c");
        modify.setNewDataType(type);
        return List.<Change>of(create, add, modify).stream()
                .flatMap(change ->
                        Arrays.stream(SqlGeneratorFactory.getInstance().generateSql(change, new PostgresDatabase())))
                .map(liquibase.sql.Sql::toSql)
                .toList();
    }

    private static void assertMigrated(Connection application) throws SQLException {
        assertThat(rows(application, "SELECT id, full_name, salary, grade FROM person ORDER BY full_name"))
                .containsExactly(
                        "1|migrated Ann|100.00|migrated default",
                        "2|migrated Bob|250.50|migrated senior",
                        "3|migrated Cy|null|migrated default",
                        "9|migrated Di|0.00|migrated default");
        assertThat(rows(application, "SELECT full_name FROM senior")).containsExactly("migrated Bob");
        assertThat(confidentialColumns(application))
                .filteredOn(column -> column.startsWith("person."))
                .containsExactly("person.email", "person.full_name", "person.grade", "person.salary");

        application.setAutoCommit(false);
        assertThat(rows(
                        application,
                        "INSERT INTO person (full_name) VALUES (?) RETURNING grade",
                        "migrated ".repeat(20)))
                .containsExactly("migrated default");
        application.rollback();
        application.setAutoCommit(true);
    }

    private static List<String> confidentialColumns(Connection application) throws SQLException {
        String schema = application.getSchema();
        return FedbDriver.confidentialColumns(application).stream()
                .filter(column -> column.schema().equals(schema))
                .map(column -> column.table() + "." + column.column())
                .sorted()
                .toList();
    }

    private static CommandScope command(String name, String url, String changelog) throws Exception {
        return new CommandScope(name).addArgumentValue("url", url).addArgumentValue("changelogFile", changelog);
    }

    private void liquibase(CommandScope command) throws Exception {
        Scope.child(
                Map.of(
                        Scope.Attr.resourceAccessor.name(),
                        new CompositeResourceAccessor(
                                new ClassLoaderResourceAccessor(), new DirectoryResourceAccessor(more))),
                () -> {
                    command.execute();
                });
    }
}
