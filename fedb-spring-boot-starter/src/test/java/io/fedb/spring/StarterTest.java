package io.fedb.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.fedb.hibernate.Confidential;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.hibernate.dialect.PostgreSQLDialect;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.annotation.Transactional;

/** An application whose only setting for FEDB is its URL. */
class StarterTest {
    private static LocalPostgres postgres;

    @SpringBootApplication
    @EnableJpaRepositories(considerNestedRepositories = true)
    static class Payroll {}

    @Entity(name = "Worker")
    static class Worker {
        @Id
        @GeneratedValue
        Long id;

        @Confidential
        String fullName;

        @Confidential
        @Column(unique = true)
        String email;

        @Confidential
        BigDecimal salary;
    }

    interface Workers extends JpaRepository<Worker, Long> {
        Optional<Worker> findByEmail(String email);

        List<Worker> findByFullNameContainingIgnoreCaseOrderById(String part);

        @Transactional
        @Modifying
        @Query("update Worker set salary = salary * 1.05bd where salary < :limit")
        int raiseBelow(BigDecimal limit);
    }

    @BeforeAll
    static void startPostgres() throws Exception {
        postgres = LocalPostgres.start();
    }

    @AfterAll
    static void stopPostgres() {
        postgres.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"served", "embedded"})
    void worksWithANewUrlAlone(String form) throws Exception {
        try (LocalFedb fedb = LocalFedb.init(postgres, form);
                ConfigurableApplicationContext payroll =
                        start(form.equals("served") ? serve(fedb) : fedb.embeddedUrl())) {
            assertThat(payroll.getBean(EntityManagerFactory.class)
                            .unwrap(SessionFactoryImplementor.class)
                            .getJdbcServices()
                            .getDialect())
                    .isInstanceOf(PostgreSQLDialect.class);

            Workers workers = payroll.getBean(Workers.class);
            workers.saveAll(List.of(
                    worker("Alpha", "a@x.test", "100.00"),
                    worker("Beta", "b@x.test", "250.50"),
                    worker("Alphabet", "c@x.test", "20.00")));
            assertThat(workers.findByEmail("b@x.test").orElseThrow().fullName).isEqualTo("Beta");
            assertThat(workers.findByFullNameContainingIgnoreCaseOrderById("BET"))
                    .extracting("fullName")
                    .containsExactly("Beta", "Alphabet");
            assertThat(catchThrowable(() -> workers.save(worker("Gamma", "a@x.test", "1.00"))))
                    .isInstanceOf(DataIntegrityViolationException.class);

            assertThat(workers.raiseBelow(new BigDecimal(200))).isEqualTo(2);
            Page<Worker> second =
                    workers.findAll(PageRequest.of(1, 1, Sort.by("salary").descending()));
            assertThat(second.getContent().get(0).salary).isEqualTo("105.00");
            assertThat(second.getTotalElements()).isEqualTo(3);

            assertThat(new JdbcTemplate(new DriverManagerDataSource(fedb.directUrl()))
                            .queryForList("SELECT concat(full_name, email, salary) FROM worker", String.class))
                    .hasSize(3)
                    .allMatch(row -> row.matches("[-\\d]+"));
        }
    }

    @Test
    void explainsAUrlThatIsNotFedbs() throws Exception {
        postgres.createDatabase("plain");
        FailureAnalysis analysis =
                new ConfidentialityFailureAnalyzer().analyze(catchThrowable(() -> start(postgres.url("plain"))));
        assertThat(analysis.getDescription()).contains("worker.full_name (Worker.fullName)");
        assertThat(analysis.getAction()).contains("jdbc:fedb://");
    }

    @Test
    void printsTheStatementThatConvertsAPlainColumn() throws Exception {
        try (LocalFedb fedb = LocalFedb.init(postgres, "unconverted")) {
            new JdbcTemplate(new DriverManagerDataSource(fedb.directUrl()))
                    .execute("CREATE TABLE worker (id bigint PRIMARY KEY, email varchar(255))");
            PrintStream console = System.out;
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            System.setOut(new PrintStream(printed, true, UTF_8));
            try {
                assertThat(catchThrowable(() -> start(fedb.embeddedUrl()))).isNotNull();
            } finally {
                System.setOut(console);
            }
            assertThat(printed.toString(UTF_8))
                    .containsSubsequence(
                            "APPLICATION FAILED TO START",
                            "worker.email (Worker.email)",
                            "Action:",
                            "ALTER TABLE worker ALTER COLUMN email SET CONFIDENTIAL;");
        }
    }

    private static String serve(LocalFedb fedb) throws IOException {
        return fedb.serve("-cp", Files.readString(Path.of("target/server-classpath")))
                .url();
    }

    private static ConfigurableApplicationContext start(String url) {
        return new SpringApplicationBuilder(Payroll.class)
                .properties("spring.jpa.hibernate.ddl-auto=update", "logging.level.root=warn")
                .run("--spring.datasource.url=" + url);
    }

    private static Worker worker(String fullName, String email, String salary) {
        Worker worker = new Worker();
        worker.fullName = fullName;
        worker.email = email;
        worker.salary = new BigDecimal(salary);
        return worker;
    }
}
