package io.fedb.repositories;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.StatementLog;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.domain.Example;
import org.springframework.data.domain.ExampleMatcher;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Slice;
import org.springframework.data.domain.Sort;
import org.springframework.data.domain.Window;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.support.WindowIterator;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.GeneratedKeyHolder;
import org.springframework.jdbc.support.KeyHolder;
import org.springframework.transaction.support.TransactionTemplate;

/** Repositories and JdbcClient on confidential attributes, whose values never reach PostgreSQL. */
class SpringDataTest {
    private static final BigDecimal HUNDRED = new BigDecimal("100.00");
    private static final BigDecimal MOST = new BigDecimal("250.50");

    private static StatementLog log;
    private static LocalFedb fedb;
    private static ConfigurableApplicationContext application;
    private static People people;
    private static JdbcClient jdbc;
    private static TransactionTemplate transactions;

    @SpringBootApplication
    static class Application {}

    @BeforeAll
    static void start() throws Exception {
        log = new StatementLog();
        fedb = LocalFedb.init(log.postgres(), "people");
        application = new SpringApplicationBuilder(Application.class)
                .properties("spring.jpa.hibernate.ddl-auto=create", "logging.level.root=warn")
                .run("--spring.datasource.url=" + fedb.embeddedUrl());
        people = application.getBean(People.class);
        jdbc = application.getBean(JdbcClient.class);
        transactions = application.getBean(TransactionTemplate.class);
    }

    @AfterAll
    static void stop() {
        application.close();
        fedb.close();
        log.postgres().close();
    }

    @BeforeEach
    void reset() {
        jdbc.sql("TRUNCATE person RESTART IDENTITY").update();
        people.saveAll(List.of(
                new Person("a", "Ann", "ann@x.test", "100.00"),
                new Person("a", "Bob", "bob@x.test", "250.50"),
                new Person("b", "Ann", "ann2@x.test", null)));
    }

    @AfterEach
    void assertNothingLeaked() throws IOException {
        String received = log.drain();
        assertThat(received).contains("= 'b'");
        assertThat(StatementLog.linesWith(received, "'Ann'", "Bob", "x.test", "250.5", "2031-", "ON_LEAVE"))
                .isEmpty();
    }

    @Test
    void derivesQueries() {
        assertThat(people.findByEmail("bob@x.test").orElseThrow().id).isEqualTo(2);
        assertIds(people.findByName("Ann"), 1, 3);
        assertIds(people.findByNameNot("Ann"), 2);
        assertIds(people.findByNameAndEmailAllIgnoreCase("aNN", "ANN2@X.TEST"), 3);
        assertIds(people.findByEmailContaining("n2@"), 3);
        assertIds(people.findByEmailContaining("_"));
        assertIds(people.findByNameStartingWithOrEmailEndingWithIgnoreCase("Bob", "2@X.TEST"), 2, 3);
        assertIds(people.findByEmailNotLike("ann%"), 2);
        assertIds(people.findByEmailIn(List.of("ann@x.test", "bob@x.test", "no@x.test")), 1, 2);
        assertIds(people.findByNameNotInIgnoreCase(List.of("BOB", "Cy")), 1, 3);
        assertIds(people.findBySalaryBetween(BigDecimal.ONE, HUNDRED), 1);
        assertIds(people.findByTeamAndSalaryGreaterThanEqual("a", MOST), 2);
        assertIds(people.findBySalary(null), 3);
        assertIds(people.findDistinctByNameOrderByEmailDesc("Ann"), 1, 3);
        assertThat(people.findFirstBySalaryNotNullOrderBySalaryDesc().orElseThrow().id)
                .isEqualTo(2);
        assertThat(people.countByName("Ann")).isEqualTo(2);
        assertThat(people.existsByEmail("bob@x.test")).isTrue();
        assertThat(people.existsByEmail("no@x.test")).isFalse();
        assertThat(people.deleteByName("Ann")).isEqualTo(2);
        assertIds(people.findAll(), 2);
    }

    @Test
    void findsThroughConvertersEnumsAndTypeCodes() {
        Person written = people.findById(2L).orElseThrow();
        written.review = YearMonth.of(2031, 5);
        written.status = Person.Status.ON_LEAVE;
        written.badge = UUID.fromString("00000000-0000-2031-8000-000000000001");
        written.born = LocalDate.of(2031, 2, 3);
        written.smoker = true;
        people.save(written);
        assertThat(people.findByReview(written.review))
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("version")
                .containsExactly(written);
        assertIds(people.findByStatusIn(List.of(Person.Status.ON_LEAVE)), 2);
        assertIds(people.findByBadge(written.badge), 2);
        assertIds(people.findByBornAfterAndSmokerTrue(LocalDate.of(2031, 2, 2)), 2);
        assertThatThrownBy(() -> people.save(written)).isInstanceOf(OptimisticLockingFailureException.class);
    }

    @Test
    void projectsAndStreams() {
        assertThat(people.findDistinctNamesByEmailLikeOrderByName("%x.test"))
                .map(People.Named::getName)
                .containsExactly("Ann", "Bob");
        assertThat(people.findPayByEmail("bob@x.test")).containsExactly(new People.Pay("Bob", MOST));
        transactions.executeWithoutResult(status -> {
            try (Stream<Person> found = people.streamByNameOrderByEmail("Ann")) {
                assertIds(found.toList(), 1, 3);
            }
        });
    }

    @Test
    void pagesAndSorts() {
        List<Long> ids = new ArrayList<>();
        for (int number = 0; number < 3; number++) {
            Page<Person> page = people.findPageByEmailContaining(
                    "@x.test", PageRequest.of(number, 1, Sort.by("salary").descending()));
            assertThat(page.getTotalElements()).isEqualTo(3);
            page.forEach(person -> ids.add(person.id));
        }
        assertThat(ids).containsExactly(3L, 2L, 1L);

        Slice<Person> slice = people.findSliceByName("Ann", PageRequest.of(0, 1, Sort.by("salary")));
        assertIds(slice, 1);
        slice = people.findSliceByName("Ann", slice.nextPageable());
        assertIds(slice, 3);
        assertThat(slice.hasNext()).isFalse();

        assertThat(people.findAll(Sort.by(Sort.Order.desc("name").ignoreCase(), Sort.Order.desc("team"))))
                .map(person -> person.id)
                .containsExactly(2L, 3L, 1L);
    }

    @Test
    void scrollsByKeyset() {
        Sort byName = Sort.by("name").descending().and(Sort.by("id"));
        assertThat(WindowIterator.of(position -> people.findWindowByEmailLike("%x.test", position, byName, Limit.of(1)))
                        .startingAt(ScrollPosition.keyset()))
                .toIterable()
                .map(person -> person.id)
                .containsExactly(2L, 1L, 3L);
        Window<Person> before = people.findWindowByEmailLike(
                "%x.test", ScrollPosition.backward(Map.of("name", "Ann", "id", 3L)), byName, Limit.of(2));
        assertThat(before).map(person -> person.id).containsExactly(2L, 1L);
    }

    @Test
    void runsSpecificationsAndExamples() {
        Specification<Person> paid = (person, query, builder) -> builder.ge(person.get("salary"), HUNDRED);
        Specification<Person> named =
                (person, query, builder) -> builder.like(builder.lower(person.get("name")), "bob%");
        assertIds(people.findAll(paid.and(Specification.not(named))), 1);
        assertThat(people.count(paid.or(named))).isEqualTo(2);
        assertThat(people.exists(named)).isTrue();
        assertIds(people.findAll(paid, PageRequest.of(1, 1, Sort.by("salary"))), 2);

        assertIds(people.findAll(Example.of(new Person("b", "Ann", null, null))), 3);
        ExampleMatcher loose = ExampleMatcher.matchingAny()
                .withIgnoreCase()
                .withStringMatcher(ExampleMatcher.StringMatcher.CONTAINING);
        assertIds(people.findAll(Example.of(new Person(null, null, "2@X.TEST", "250.5"), loose)), 2, 3);
    }

    @Test
    void runsDeclaredQueries() {
        PageRequest richest = PageRequest.of(0, 1, Sort.by("salary").descending());
        assertThat(people.search(null, null, richest).getTotalElements()).isEqualTo(3);
        assertIds(people.search("Bob", null, richest), 2);
        assertIds(people.search("Ann", HUNDRED, richest), 1);
        assertIds(people.withEmailPart("2@x.test", Sort.by("name")), 3);
        Page<Person> paid = people.paidOver(BigDecimal.ONE, richest);
        assertIds(paid, 2);
        assertThat(paid.getTotalElements()).isEqualTo(2);
        assertThat(people.raise("Ann", new BigDecimal("1.105"))).isEqualTo(2);
        assertIds(people.findBySalary(new BigDecimal("110.5")), 1);
    }

    @Test
    @Timeout(60)
    void letsOneOfTwoEqualEmailsCommit() {
        CompletableFuture<?> second = transactions.execute(status -> {
            people.save(new Person("c", "Cy", "new@x.test", null));
            return blocked(() -> people.save(new Person("c", "Di", "new@x.test", null)));
        });
        assertThatThrownBy(second::join)
                .hasCauseInstanceOf(DataIntegrityViolationException.class)
                .rootCause()
                .hasFieldOrPropertyWithValue("SQLState", "23505");
        assertThat(people.findByEmail("new@x.test").orElseThrow().name).isEqualTo("Cy");
    }

    @Test
    @Timeout(60)
    void losesNoUpdateUnderALock() {
        Runnable raise = () -> transactions.executeWithoutResult(status -> {
            Person bob = people.findLockedByEmail("bob@x.test").orElseThrow();
            bob.salary = bob.salary.add(HUNDRED);
        });
        transactions
                .execute(status -> {
                    raise.run();
                    return blocked(raise);
                })
                .join();
        assertThat(people.findById(2L).orElseThrow().salary).isEqualTo("450.50");
    }

    @Test
    void servesJdbcClient() {
        KeyHolder keys = new GeneratedKeyHolder();
        jdbc.sql("INSERT INTO person (name, email, salary) VALUES (:name, :email, :salary)")
                .param("name", "Bobby")
                .param("email", null)
                .param("salary", 250.555)
                .update(keys);
        assertThat(keys.getKeys()).containsEntry("id", 4L).containsEntry("salary", new BigDecimal("250.56"));
        JdbcTemplate template = application.getBean(JdbcTemplate.class);
        assertThat(new SimpleJdbcInsert(template)
                        .withTableName("person")
                        .usingGeneratedKeyColumns("id")
                        .executeAndReturnKey(Map.of("version", 0, "name", "Bobo", "born", LocalDate.of(2031, 1, 2))))
                .isEqualTo(5L);
        assertThat(template.batchUpdate(
                        "UPDATE person SET salary = ? WHERE name = ?",
                        List.of(new Object[] {null, "Ann"}, new Object[] {HUNDRED, "Bobo"})))
                .containsExactly(2, 1);
        assertThat(jdbc.sql("SELECT name, salary FROM person WHERE name IN (:names) ORDER BY salary")
                        .param("names", List.of("Bob", "Bobo"))
                        .query(People.Pay.class)
                        .list())
                .containsExactly(new People.Pay("Bobo", HUNDRED), new People.Pay("Bob", MOST));
        assertThat(jdbc.sql("SELECT sum(salary) FROM person WHERE name LIKE ?")
                        .param("Bob%")
                        .query(BigDecimal.class)
                        .single())
                .isEqualTo("601.06");
    }

    /** Starts the work on another thread, and returns once it waits for a lock. */
    private static CompletableFuture<?> blocked(Runnable work) {
        CompletableFuture<?> outcome = CompletableFuture.runAsync(work, task -> new Thread(task).start());
        JdbcClient direct = JdbcClient.create(new DriverManagerDataSource(fedb.directUrl()));
        while (direct.sql("SELECT 1 FROM pg_locks WHERE NOT granted")
                .query()
                .listOfRows()
                .isEmpty()) {
            assertThat(outcome).isNotDone();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
        return outcome;
    }

    private static void assertIds(Iterable<Person> found, Integer... ids) {
        assertThat(found).map(person -> person.id.intValue()).containsExactlyInAnyOrder(ids);
    }
}
