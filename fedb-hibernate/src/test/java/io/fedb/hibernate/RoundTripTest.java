package io.fedb.hibernate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.testkit.LocalFedb;
import jakarta.persistence.OptimisticLockException;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.hibernate.SessionFactory;
import org.hibernate.exception.ConstraintViolationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"served", "embedded"})
class RoundTripTest {
    private static final Class<?>[] ENTITIES = {
        Employee.class, DdlTest.Party.class, DdlTest.Company.class, DdlTest.Payment.class, DdlTest.CardPayment.class
    };

    private static LocalFedb fedb;
    private static String url;
    private static SessionFactory factory;

    @Parameter
    String form;

    @BeforeParameterizedClassInvocation
    static void startFedb(String form) throws Exception {
        fedb = Databases.create(form);
        url = form.equals("served") ? fedb.serve().url() : fedb.embeddedUrl();
        factory = start("create");
    }

    @AfterParameterizedClassInvocation
    static void stopFedb() {
        factory.close();
        fedb.close();
    }

    @BeforeEach
    void emptyTables() throws IOException {
        factory.getSchemaManager().truncateMappedObjects();
        Databases.forgetLog();
    }

    @AfterEach
    void assertNothingLeaked() throws IOException {
        Databases.assertNothingLeaked();
    }

    @Test
    void readsBackWhatPostgresNeverHeld() throws SQLException {
        Employee written = persist(employee("a", "100.50"));
        factory.inSession(session -> {
            Employee read = session.find(Employee.class, written.id);
            assertThat(read).usingRecursiveComparison().ignoringFields("phones").isEqualTo(written);
            assertThat(new ArrayList<>(read.phones)).containsExactlyInAnyOrder("secret phone 1", "secret phone 2");
        });
        assertThat(held("employee") + held("health") + held("phone"))
                .contains("open team", "open city")
                .doesNotContain("secret", "100.50", "ON_LEAVE", "2031-");
    }

    @Test
    void queriesThroughConvertersAndEnums() {
        Employee other = employee("b", "250.00");
        other.status = Employee.Status.ACTIVE;
        persist(other);
        persist(employee("a", "100.50"));
        persist(employee("c", "99.00"));
        factory.inSession(session -> {
            assertThat(session.createSelectionQuery(
                                    "select email from Employee where status = ON_LEAVE and formerStatus = :former"
                                            + " and review = :review and home.street like 'secret%' order by salary",
                                    String.class)
                            .setParameter("former", Employee.Status.ACTIVE)
                            .setParameter("review", YearMonth.of(2031, 5))
                            .list())
                    .containsExactly("secret-c@example.test", "secret-a@example.test");
            assertThat(session.createSelectionQuery("select sum(salary) from Employee", BigDecimal.class)
                            .getSingleResult())
                    .isEqualTo("449.50");
        });
    }

    @Test
    void updatesUnderOptimisticLocking() {
        Employee stale = persist(employee("a", "100.50"));
        factory.inTransaction(session -> session.find(Employee.class, stale.id));
        assertThat(find(stale.id).version).isZero();

        factory.inTransaction(session -> {
            Employee current = session.find(Employee.class, stale.id);
            current.name = "secret new name";
            current.allergy = "secret new allergy";
        });
        assertThat(find(stale.id))
                .extracting("version", "name", "allergy")
                .containsExactly(1, "secret new name", "secret new allergy");
        assertThatThrownBy(() -> factory.inTransaction(session -> session.merge(stale)))
                .isInstanceOf(OptimisticLockException.class);
    }

    @Test
    void enforcesUniqueness() {
        persist(employee("a", "1.00"));
        assertThatThrownBy(() -> persist(employee("a", "2.00")))
                .isInstanceOfSatisfying(
                        ConstraintViolationException.class,
                        violation -> assertThat(violation.getSQLState()).isEqualTo("23505"));
    }

    @Test
    void validatesAndUpdatesItsOwnSchema() {
        Employee written = persist(employee("a", "100.50"));
        start("validate").close();
        start("update").close();
        assertThat(find(written.id).email).isEqualTo(written.email);
        // An update drops and adds unique constraints, and hides any failure.
        assertThatThrownBy(() -> persist(employee("a", "2.00"))).isInstanceOf(ConstraintViolationException.class);
    }

    @Test
    void readsSubclasses() {
        DdlTest.Company company = new DdlTest.Company();
        company.name = "secret name";
        company.taxId = "secret number";
        DdlTest.CardPayment payment = new DdlTest.CardPayment();
        payment.cents = 995;
        payment.card = "secret card";
        persist(company);
        persist(payment);
        factory.inSession(session -> {
            assertThat(session.find(DdlTest.Payment.class, 0L))
                    .usingRecursiveComparison()
                    .isEqualTo(payment);
            assertThat(session.find(DdlTest.Party.class, 0L))
                    .usingRecursiveComparison()
                    .isEqualTo(company);
        });
    }

    private static SessionFactory start(String ddlAuto) {
        return Bootstrap.start(
                url, Map.of("hibernate.hbm2ddl.auto", ddlAuto, "hibernate.hbm2ddl.halt_on_error", "true"), ENTITIES);
    }

    private <T> T persist(T entity) {
        factory.inTransaction(session -> session.persist(entity));
        return entity;
    }

    private Employee find(long id) {
        return factory.fromSession(session -> session.find(Employee.class, id));
    }

    private static String held(String table) throws SQLException {
        try (Connection connection = DriverManager.getConnection(fedb.directUrl());
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT string_agg(t::text, '') FROM " + table + " t")) {
            rows.next();
            return rows.getString(1);
        }
    }

    private static Employee employee(String key, String salary) {
        Employee employee = new Employee();
        employee.name = "secret name";
        employee.team = "open team";
        employee.email = "secret-" + key + "@example.test";
        employee.salary = new BigDecimal(salary);
        employee.grade = "B2";
        employee.status = Employee.Status.ON_LEAVE;
        employee.formerStatus = Employee.Status.ACTIVE;
        employee.review = YearMonth.of(2031, 5);
        employee.badge = new UUID(1, 2);
        employee.notes = "secret notes ".repeat(1_000);
        employee.insurance = new UUID(3, 4);
        employee.photo = "secret photo".getBytes(UTF_8);
        employee.hired = Instant.parse("2031-02-03T04:05:06.123456Z");
        employee.seen = LocalDateTime.parse("2031-03-04T05:06:07");
        employee.shift = LocalTime.of(22, 30);
        employee.height = 1.75;
        employee.remote = true;
        employee.home = new Employee.Address("secret street", "open city");
        employee.office = new Employee.Address("secret office", "open city");
        employee.account = new Employee.Account("secret iban", "secret bic");
        employee.allergy = "secret allergy";
        employee.phones.addAll(List.of("secret phone 1", "secret phone 2"));
        return employee;
    }
}
