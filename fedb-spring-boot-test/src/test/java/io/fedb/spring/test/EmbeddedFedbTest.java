package io.fedb.spring.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.hibernate.Confidential;
import io.fedb.testkit.LocalFedb;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.test.context.TestContextManager;
import org.springframework.test.util.ReflectionTestUtils;
import org.springframework.util.ClassUtils;

class EmbeddedFedbTest {
    /** An application with Actuator, whose own settings are for a database, key and enclave that are not here. */
    @EmbeddedFedb
    @SpringBootTest(
            properties = {
                "spring.datasource.url=jdbc:fedb://127.0.0.1:1/production",
                "spring.datasource.hikari.jdbc-url=jdbc:fedb://127.0.0.1:1/production",
                "spring.datasource.tomcat.url=jdbc:fedb://127.0.0.1:1/production",
                "spring.datasource.username=production",
                "spring.datasource.password=${UNSET}",
                "fedb.key-file=production.key",
                "fedb.attestation=sgx",
                "fedb.enclave-signer=00",
                "fedb.server.log-size=8MB",
                "fedb.confidential-columns=public.note.body",
                "spring.jpa.hibernate.ddl-auto=create-drop",
                "spring.main.banner-mode=off",
                "logging.level.root=warn"
            })
    static class ApplicationTest {}

    @SpringBootApplication
    @EnableJpaRepositories(considerNestedRepositories = true)
    static class Records {}

    @Entity(name = "Patient")
    static class Patient {
        @Id
        @GeneratedValue
        Long id;

        @Confidential
        String diagnosis;
    }

    interface Patients extends JpaRepository<Patient, Long> {
        List<Patient> findByDiagnosis(String diagnosis);
    }

    @Autowired
    Patients patients;

    @Autowired
    JdbcTemplate jdbc;

    @Autowired
    LocalFedb fedb;

    @Autowired
    MeterRegistry meters;

    @Autowired
    ApplicationContext context;

    /** What SpringExtension does. It needs JUnit 6 in one line of Boot, and these tests run on both. */
    @BeforeEach
    void inject() throws Exception {
        new TestContextManager(ApplicationTest.class).prepareTestInstance(this);
    }

    @Test
    void postgresHoldsNoValue() {
        Patient patient = new Patient();
        patient.diagnosis = "asthma";
        long id = patients.save(patient).id;

        assertThat(patients.findByDiagnosis("asthma")).extracting("id").containsExactly(id);
        assertThat(new JdbcTemplate(new DriverManagerDataSource(fedb.directUrl()))
                        .queryForObject("SELECT diagnosis::text FROM patient WHERE id = ?", String.class, id))
                .matches("\\d+");
    }

    @Test
    void anotherPoolsUrlLeadsToTheTestDatabaseToo() {
        assertThat(context.getEnvironment().getProperty("spring.datasource.tomcat.url"))
                .startsWith(fedb.embeddedUrl());
    }

    @Test
    void theApplicationGetsNoNetty() {
        assertThat(ClassUtils.isPresent("io.netty.buffer.ByteBuf", null)).isFalse();
    }

    @Test
    void propertiesReachTheDriver() {
        assertThatThrownBy(() -> jdbc.execute("CREATE TABLE note (body text); INSERT INTO note VALUES ('pinned')"))
                .rootCause()
                .hasMessageContaining("body");
    }

    @Test
    void healthShowsModeAndAttestation() {
        // By reflection, since Health is another class in each line of Boot.
        Object health = ReflectionTestUtils.invokeMethod(context.getBean("fedbHealthIndicator"), "health");

        assertThat(health).extracting("status.code").isEqualTo("UP");
        assertThat(health)
                .extracting("details")
                .isEqualTo(Map.of(
                        "mode", "software", "server", "embedded", "attestation", "none", "confidentialColumns", 1));
    }

    @Test
    void metersCountStatementsAndHoldNoValue() {
        double planned = statements("planned");
        double relayed = statements("relayed");
        double refused = statements("refused");
        double prepared = meters.get("fedb.planning").functionTimer().count();

        jdbc.queryForList("SELECT id FROM patient WHERE diagnosis = 'gout'");
        jdbc.queryForList("SELECT 1");
        assertThatThrownBy(() -> jdbc.queryForList("SELECT to_tsvector(diagnosis) FROM patient"))
                .hasMessageContaining("to_tsvector");

        assertThat(statements("planned")).isEqualTo(planned + 1);
        assertThat(statements("relayed")).isGreaterThan(relayed);
        assertThat(statements("refused")).isEqualTo(refused + 1);
        assertThat(statements("ddl")).isPositive();
        assertThat(meters.get("fedb.planning").functionTimer().count()).isEqualTo(prepared + 1);
        assertThat(meters.get("fedb.planning").functionTimer().totalTime(TimeUnit.NANOSECONDS))
                .isPositive();
        assertThat(meters.get("fedb.connections")
                        .tag("outcome", "opened")
                        .functionCounter()
                        .count())
                .isPositive();
        assertThat(meters.getMeters().stream()
                        .map(Meter::getId)
                        .filter(id -> id.getName().startsWith("fedb."))
                        .flatMap(id -> id.getTags().stream())
                        .map(Tag::getValue))
                .containsOnly("planned", "relayed", "refused", "ddl", "opened", "failed");
    }

    private double statements(String route) {
        return meters.get("fedb.statements")
                .tag("route", route)
                .functionCounter()
                .count();
    }
}
