package io.fedb.hibernate;

import static io.fedb.hibernate.Bootstrap.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.fedb.jdbc.ColumnName;
import io.fedb.jdbc.FedbDriver;
import io.fedb.testkit.LocalFedb;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Lob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.hibernate.SessionFactory;
import org.hibernate.Version;
import org.hibernate.engine.jdbc.mutation.internal.StandardMutationExecutorService;
import org.hibernate.envers.Audited;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartupTest {
    private static final String PLAIN = "CREATE TABLE member (id bigint PRIMARY KEY, taxId varchar(255))";
    private static final ColumnName TAX_ID = new ColumnName("public", "member", "taxid");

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

    @Entity(name = "Member")
    @Audited
    static class AuditedMember extends Identified {
        String taxId;
    }

    @Entity(name = "Member")
    static class Filed extends Identified {
        @Confidential
        @Column(name = "`Tax Id`")
        String taxId;

        @Lob
        @Confidential
        String essay;

        @Lob
        @Confidential
        byte[] scan;

        @Confidential
        Integer added;
    }

    @Entity(name = "Member")
    static class WiderMember extends Identified {
        @Confidential
        @Column(length = 300)
        String taxId;
    }

    @Entity(name = "Member")
    static class WidestMember extends Identified {
        @Column(length = 400)
        String taxId;
    }

    static class WhenOdd implements ConfidentialityRule<Identified> {
        @Override
        public boolean isConfidential(Identified member) {
            return member.id % 2 == 1;
        }
    }

    @Entity(name = "Member")
    static class RuledMember extends Identified {
        @Confidential(when = WhenOdd.class)
        String taxId;
    }

    @Entity(name = "Member")
    static class WiderRuledMember extends Identified {
        @Confidential(when = WhenOdd.class)
        @Column(length = 300)
        String taxId;

        @Confidential(when = WhenOdd.class)
        Integer added;
    }

    interface Unimplemented extends ConfidentialityRule<Identified> {}

    @Entity(name = "Member")
    static class UnruledMember extends Identified {
        @Confidential(when = Unimplemented.class)
        String taxId;
    }

    @Entity(name = "Listing")
    static class Listing extends Identified {
        @Confidential
        String taxId;
    }

    @BeforeAll
    static void startFedb() throws Exception {
        fedb = Databases.create("startup");
    }

    @BeforeEach
    void dropTable() throws SQLException {
        execute("DROP TABLE IF EXISTS member, member_aud, revinfo CASCADE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "validate", "update", "create-only"})
    void refusesAPlainColumn(String ddlAuto) throws SQLException {
        execute(PLAIN);
        assertStops(
                () -> start(fedb.embeddedUrl(), ddlAuto, Member.class),
                "Member.taxId (Member.taxId)",
                "ALTER TABLE Member ALTER COLUMN taxId SET CONFIDENTIAL;");
    }

    @Test
    void aColumnIsOptionalExactlyIfItHasARule() throws SQLException {
        execute(PLAIN);
        takeAdvice(RuledMember.class);
        execute("INSERT INTO member VALUES (2, fedb.public('open'))");
        start(fedb.embeddedUrl(), "validate", RuledMember.class).close();
        start(fedb.embeddedUrl(), "validate", UnannotatedMember.class).close();
        assertStops(
                () -> start(fedb.embeddedUrl(), "update", Member.class),
                "Member.taxId (Member.taxId)",
                "ALTER TABLE Member ALTER COLUMN taxId SET CONFIDENTIAL;");
        takeAdvice(Member.class);
        start(fedb.embeddedUrl(), "validate", Member.class).close();
        assertStops(
                () -> start(fedb.embeddedUrl(), "update", RuledMember.class),
                "Member.taxId (RuledMember.taxId)",
                "ALTER TABLE Member ALTER COLUMN taxId SET CONFIDENTIAL OPTIONAL;");
        takeAdvice(RuledMember.class);
        start(fedb.embeddedUrl(), "validate", RuledMember.class).close();
    }

    @Test
    void updateAddsAndWidensOptionalColumns() throws SQLException {
        start(fedb.embeddedUrl(), "update", RuledMember.class).close();
        execute("INSERT INTO member (id, taxId) VALUES (2, fedb.public('open'))");
        start(fedb.embeddedUrl(), "update", WiderRuledMember.class).close();
        execute("INSERT INTO member (id, taxId, added) VALUES (4, fedb.public('" + "a".repeat(300)
                + "'), fedb.public(1))");
        assertThat(Databases.run(fedb.embeddedUrl(), "SELECT id FROM member WHERE fedb.is_public(taxId) ORDER BY id"))
                .containsExactly("2", "4");
    }

    @Test
    void refusesARuleThatWouldNotBeAsked() {
        assertStops(
                () -> start(fedb.embeddedUrl(), "update", UnruledMember.class),
                "Unimplemented cannot be created",
                "Make it a bean");
        Map<String, Object> ownExecutor =
                Map.of("hibernate.jdbc.mutation.executor", new StandardMutationExecutorService(1) {});
        assertStops(
                () -> start(fedb.embeddedUrl(), ownExecutor, RuledMember.class),
                "would never be asked",
                "Remove the setting");
    }

    @Test
    void refusesRulesOnAnUnknownHibernate() {
        for (String version : List.of("6.5.3.Final", "7.5.0.Final", "7.40.0.Final", "8.0.0.Final", "[WORKING]")) {
            assertThatThrownBy(() -> RuleService.requireKnownRelease(version))
                    .isInstanceOf(ConfidentialityException.class)
                    .hasMessageContaining(version);
        }
    }

    @Test
    void startsOnceItsAdviceIsTaken() throws SQLException {
        Databases.run(fedb.directUrl(), """
                CREATE TABLE member (id bigint PRIMARY KEY, "Tax Id" varchar(255), essay oid, scan oid);
                INSERT INTO member VALUES (1, 'number', lo_from_bytea(0, 'wörds'), lo_from_bytea(0, '\\x00ff'))""");
        takeAdvice(Filed.class);
        takeAdvice(Filed.class);
        try (SessionFactory factory = start(fedb.embeddedUrl(), "validate", Filed.class)) {
            assertThat(factory.<Filed>fromSession(session -> session.find(Filed.class, 1L)))
                    .extracting("taxId", "essay", "scan", "added")
                    .containsExactly("number", "wörds", new byte[] {0, -1}, null);
        }
    }

    @Test
    void protectsTheHistoryOfAColumnThatHasLostItsAnnotation() throws SQLException {
        start(fedb.embeddedUrl(), "create", Member.class).close();
        assertStops(() -> start(fedb.embeddedUrl(), "update", AuditedMember.class), "Member_AUD.taxId");
        takeAdvice(AuditedMember.class);
        start(fedb.embeddedUrl(), "update", AuditedMember.class).close();
        assertThat(Databases.confidentialColumns(fedb, "member_aud")).containsExactly("taxid");
    }

    @Test
    void judgesAViewByWhatItShows() throws SQLException {
        String view = "CREATE VIEW listing AS SELECT * FROM member";
        execute(PLAIN + "; INSERT INTO member VALUES (1, 'number'); " + view);
        assertStops(() -> start(fedb.embeddedUrl(), "none", Listing.class), "Drop the view Listing");
        execute("DROP VIEW listing; ALTER TABLE member ALTER taxId SET CONFIDENTIAL; " + view);
        try (SessionFactory factory = start(fedb.embeddedUrl(), "validate", Listing.class)) {
            assertThat(factory.<Listing>fromSession(session -> session.find(Listing.class, 1L)).taxId)
                    .isEqualTo("number");
        }
    }

    @Test
    void replacesAPlainTableWhenToldToCreate() throws SQLException {
        execute(PLAIN);
        start(fedb.embeddedUrl(), "create", Member.class).close();
        assertThat(catalog()).contains(TAX_ID);
    }

    @Test
    void addsAColumnOnUpdate() throws SQLException {
        execute("CREATE TABLE member (id bigint PRIMARY KEY)");
        start(fedb.embeddedUrl(), "update", Member.class).close();
        assertThat(catalog()).contains(TAX_ID);
    }

    @Test
    void refusesAMissingColumn() {
        assertStops(() -> start(fedb.embeddedUrl(), "none", Member.class), "not in the database", "Member.taxId");
    }

    @Test
    void noticesACreateThatHibernateOnlyLogged() {
        assertStops(
                () -> start(fedb.embeddedUrl(), "create", BrokenMember.class),
                "not in the database",
                "BrokenMember.taxId");
    }

    @Test
    void refusesAnotherUrlBeforeDroppingAnything() throws SQLException {
        execute(PLAIN);
        assertStops(
                () -> start(fedb.directUrl(), "create", Member.class),
                "Member.taxId",
                "jdbc:fedb://HOST:PORT/startup?keyFile=",
                "jdbc:fedb:postgresql://127.0.0.1:");
        assertThat(execute("SELECT taxId FROM member")).isTrue();
    }

    @Test
    void leavesUnannotatedApplicationsAlone() throws SQLException {
        start(fedb.directUrl(), "create", UnannotatedMember.class).close();
        start(fedb.directUrl(), "update", AuditedMember.class).close();
        assertThat(execute("SELECT taxId FROM member")).isTrue();
        assertThat(catalog()).doesNotContain(TAX_ID);
    }

    @Test
    void keepsAColumnConfidentialWhenItsAnnotationGoes() throws SQLException {
        start(fedb.embeddedUrl(), "create", Member.class).close();
        start(fedb.embeddedUrl(), "update", UnannotatedMember.class).close();
        assertThat(catalog()).contains(TAX_ID);
    }

    @ParameterizedTest
    @ValueSource(classes = {WiderMember.class, WidestMember.class})
    void widensAColumnOnUpdate(Class<?> entity) throws SQLException {
        start(fedb.embeddedUrl(), "create", Member.class).close();
        start(fedb.embeddedUrl(), "update", entity).close();
        assertThat(Databases.run(
                        fedb.embeddedUrl(),
                        "INSERT INTO member (id, taxId) VALUES (1, '%s') RETURNING length(taxId)"
                                .formatted("x".repeat(300))))
                .containsExactly("300");
        assertThat(catalog()).contains(TAX_ID);
    }

    @Test
    void checksTheSchemaThatHibernateUses() throws SQLException {
        start(fedb.embeddedUrl(), "create", Member.class).close();
        execute("CREATE SCHEMA other");
        execute(PLAIN.replace("member", "other.member"));
        assertStops(
                () -> start(fedb.embeddedUrl(), Map.of("hibernate.default_schema", "other"), Member.class),
                "other.Member.taxId");
        assertStops(() -> start(fedb.embeddedUrl() + "&currentSchema=other", "none", Member.class), "are plain");
    }

    @Test
    void refusesTemporaryTables() {
        assumeFalse(Version.getVersionString().startsWith("6."), "Hibernate 6 cannot load this strategy by name");
        Map<String, String> settings = Map.of(
                "hibernate.query.insert_strategy",
                "org.hibernate.query.sqm.mutation.internal.temptable.LocalTemporaryTableInsertStrategy");
        assertStops(() -> start(fedb.embeddedUrl(), settings, Member.class), "hibernate.query.insert_strategy");
    }

    private static void takeAdvice(Class<?> entity) throws SQLException {
        String fix = catchThrowableOfType(
                        ConfidentialityException.class, () -> start(fedb.embeddedUrl(), "none", entity))
                .fix();
        for (String statement :
                fix.lines().filter(line -> line.startsWith("    ")).toList()) {
            execute(statement);
        }
    }

    private static void assertStops(ThrowingCallable startup, String... words) {
        assertThatThrownBy(startup).isInstanceOf(ConfidentialityException.class).hasMessageContainingAll(words);
    }

    private static boolean execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(fedb.embeddedUrl());
                Statement statement = connection.createStatement()) {
            return statement.execute(sql);
        }
    }

    private static Set<ColumnName> catalog() throws SQLException {
        try (Connection connection = DriverManager.getConnection(fedb.embeddedUrl())) {
            return FedbDriver.confidentialColumns(connection);
        }
    }
}
