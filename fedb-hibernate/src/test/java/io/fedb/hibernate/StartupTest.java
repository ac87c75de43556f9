package io.fedb.hibernate;

import static io.fedb.hibernate.Bootstrap.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.fedb.jdbc.ColumnName;
import io.fedb.jdbc.FedbDriver;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.hibernate.Version;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartupTest {
    private static final String PLAIN = "CREATE TABLE member (id bigint PRIMARY KEY, taxId varchar(255))";
    private static final ColumnName TAX_ID = new ColumnName("public", "member", "taxid");

    private static LocalPostgres postgres;
    private static LocalFedb fedb;

    @Entity(name = "Member")
    static class Member extends Identified {
        @Confidential
        String taxId;
    }

    @Entity(name = "Member")
    static class UnannotatedMember extends Identified {
        String taxId;
    }

    @Entity(name = "Member")
    static class BrokenMember extends Identified {
        @Confidential
        String taxId;

        @Column(columnDefinition = "no_such_type")
        String broken;
    }

    @BeforeAll
    static void startFedb() throws Exception {
        postgres = LocalPostgres.start();
        fedb = LocalFedb.init(postgres, "startup").serve();
    }

    @AfterAll
    static void stopFedb() {
        postgres.close();
    }

    @BeforeEach
    void dropTable() throws SQLException {
        execute("DROP TABLE IF EXISTS member");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "validate", "update", "create-only"})
    void refusesAPlainColumn(String ddlAuto) throws SQLException {
        execute(PLAIN);
        assertStops(
                () -> start(fedb.url(), ddlAuto, Member.class),
                "Member.taxId (Member.taxId)",
                "ADD COLUMN with CONFIDENTIAL");
    }

    @Test
    void replacesAPlainTableWhenToldToCreate() throws SQLException {
        execute(PLAIN);
        start(fedb.url(), "create", Member.class).close();
        assertThat(catalog()).contains(TAX_ID);
    }

    @Test
    void addsAColumnOnUpdate() throws SQLException {
        execute("CREATE TABLE member (id bigint PRIMARY KEY)");
        start(fedb.url(), "update", Member.class).close();
        assertThat(catalog()).contains(TAX_ID);
    }

    @Test
    void refusesAMissingColumn() {
        assertStops(() -> start(fedb.url(), "none", Member.class), "not in the database", "Member.taxId");
    }

    @Test
    void noticesACreateThatHibernateOnlyLogged() {
        assertStops(() -> start(fedb.url(), "create", BrokenMember.class), "not in the database", "BrokenMember.taxId");
    }

    @Test
    void refusesAnotherUrlBeforeDroppingAnything() throws SQLException {
        execute(PLAIN);
        assertStops(() -> start(fedb.directUrl(), "create", Member.class), "Member.taxId", "jdbc:fedb://");
        assertThat(execute("SELECT taxId FROM member")).isTrue();
    }

    @Test
    void leavesUnannotatedApplicationsAlone() throws SQLException {
        start(fedb.directUrl(), "create", UnannotatedMember.class).close();
        assertThat(execute("SELECT taxId FROM member")).isTrue();
        assertThat(catalog()).doesNotContain(TAX_ID);
    }

    @Test
    void keepsAColumnConfidentialWhenItsAnnotationGoes() throws SQLException {
        start(fedb.url(), "create", Member.class).close();
        start(fedb.url(), "update", UnannotatedMember.class).close();
        assertThat(catalog()).contains(TAX_ID);
    }

    @Test
    void checksTheSchemaThatHibernateUses() throws SQLException {
        start(fedb.url(), "create", Member.class).close();
        execute("CREATE SCHEMA other");
        execute(PLAIN.replace("member", "other.member"));
        assertStops(
                () -> start(fedb.url(), Map.of("hibernate.default_schema", "other"), Member.class),
                "other.Member.taxId");
        assertStops(() -> start(fedb.url() + "&currentSchema=other", "none", Member.class), "are plain");
    }

    @Test
    void refusesTemporaryTables() {
        assumeFalse(Version.getVersionString().startsWith("6."), "Hibernate 6 cannot load this strategy by name");
        Map<String, String> settings = Map.of(
                "hibernate.query.insert_strategy",
                "org.hibernate.query.sqm.mutation.internal.temptable.LocalTemporaryTableInsertStrategy");
        assertStops(() -> start(fedb.url(), settings, Member.class), "hibernate.query.insert_strategy");
    }

    private static void assertStops(ThrowingCallable startup, String... words) {
        assertThatThrownBy(startup).isInstanceOf(ConfidentialityException.class).hasMessageContainingAll(words);
    }

    private static boolean execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(fedb.url());
                Statement statement = connection.createStatement()) {
            return statement.execute(sql);
        }
    }

    private static Set<ColumnName> catalog() throws SQLException {
        try (Connection connection = DriverManager.getConnection(fedb.url())) {
            return FedbDriver.confidentialColumns(connection);
        }
    }
}
