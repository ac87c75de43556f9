package io.fedb.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.LockModeType;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.SecondaryTable;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.CriteriaUpdate;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Subquery;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.hibernate.ScrollMode;
import org.hibernate.ScrollableResults;
import org.hibernate.Session;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** HQL, Criteria, native SQL, bulk statements, locks and stateless sessions, without Spring. */
class QueriesTest extends OneFactory {
    QueriesTest() {
        super(
                Worker.class,
                Joined.class,
                JoinedLeaf.class,
                Single.class,
                SingleLeaf.class,
                Concrete.class,
                ConcreteLeaf.class,
                Split.class,
                SplitLeaf.class);
    }

    @Entity(name = "Worker")
    static class Worker extends Identified {
        String team;

        @Confidential
        String name;

        @Confidential
        BigDecimal pay;

        @Confidential
        LocalDate born;

        @Confidential
        @Enumerated(EnumType.STRING)
        Employee.Status status;

        @ManyToOne(fetch = FetchType.LAZY)
        Worker boss;

        Worker() {}

        Worker(long id, String team, String name, String pay, Worker boss) {
            this.id = id;
            this.team = team;
            this.name = "secret " + name;
            this.pay = pay == null ? null : new BigDecimal(pay);
            this.boss = boss;
            born = LocalDate.of(2031, (int) id, 10);
            status = id % 2 == 0 ? Employee.Status.ACTIVE : Employee.Status.ON_LEAVE;
        }
    }

    @BeforeEach
    void hire() throws SQLException {
        Databases.run(fedb.embeddedUrl(), "TRUNCATE worker");
        Worker boss = persist(new Worker(1, "a", "Ann", "17319.00", null));
        persist(new Worker(2, "a", "Bob", "27319.50", boss));
        persist(new Worker(3, "b", "Ann", null, boss));
        persist(new Worker(4, "b", "Cy", "7319.25", boss));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '"', textBlock = """
            select id from Worker where name = 'secret Ann' order by id => [1, 3]
            select id from Worker where name ilike 'SECRET _o%' or pay between 7319.0 and 7319.5 order by id => [2, 4]
            select id from Worker where status = ON_LEAVE and name not in ('secret Bob', 'secret Cy') order by id => [1, 3]
            select id from Worker order by pay desc nulls last offset 1 row fetch first 2 rows only => [1, 4]
            select w.id from Worker w join w.boss b where w.pay > b.pay or w.name = b.name order by w.id => [2, 3]
            select w.id from Worker w where pay = (select max(pay) from Worker where team = w.team) order by w.id => [2, 4]
            select id from Worker where pay >= all (select pay from Worker where pay is not null) => [2]
            select team from Worker group by team having sum(pay) > 7319.3 => [a]
            select count(distinct name) from Worker => [3]
            select avg(pay) from Worker where team = 'a' => [22319.25]
            select count(*) filter (where pay > 7319.3) from Worker => [2]
            select distinct upper(substring(name, 8, 1)) from Worker order by 1 => [A, B, C]
            select locate('Bob', name) + length(trim(name)) from Worker where id = 2 => [18]
            select name || '/' || team || '/' || str(pay) from Worker where id = 4 => [secret Cy/b/7319.25]
            select case when pay > 7319.3 then 'high' else 'low' end from Worker order by id => [high, high, low, low]
            select coalesce(pay, 0) from Worker where id = 3 => [0]
            select round(pay, 0) from Worker where id = 4 => [7319]
            select month(born) from Worker where year(born) = 2031 and born > date 2031-03-01 order by born => [3, 4]
            select born + 1 month from Worker where id = 1 => [2031-02-10]
            select (born - date 2031-01-01) by day from Worker where id = 2 => [40]
            select format(born as 'dd.MM') from Worker where id = 2 => [10.02]
            select trunc(born, month) from Worker where id = 2 => [2031-02-01]
            select extract(day of week from born) from Worker where id = 2 => [2]
            select rank() over (partition by team order by pay desc nulls last) from Worker order by id => [2, 1, 2, 1]
            select listagg(name, '+') within group (order by name desc) from Worker where team = 'b' => [secret Cy+secret Ann]
            select name from Worker where team = 'a' intersect select name from Worker where team = 'b' => [secret Ann]
            with rich as (select id as k, pay as p from Worker where pay > 7319.3) select r.k from rich r order by r.p desc => [2, 1]
            select id from Worker where (name, pay) in (('secret Ann', 17319.00bd), ('secret Bob', 7319.0bd)) => [1]
            """)
    void runsHql(String hql, String expected) {
        assertThat(list(hql)).hasToString(expected);
    }

    @Test
    void runsCriteria() {
        CriteriaBuilder builder = factory.getCriteriaBuilder();
        CriteriaQuery<Long> query = builder.createQuery(Long.class);
        Root<Worker> worker = query.from(Worker.class);
        Subquery<BigDecimal> least = query.subquery(BigDecimal.class);
        least.select(builder.min(least.from(Worker.class).get("pay")));
        query.select(worker.get("id"))
                .where(
                        builder.gt(worker.get("pay"), least),
                        builder.like(builder.lower(worker.get("name")), "secret%"),
                        builder.notEqual(worker.get("name"), builder.literal("secret inlined")))
                .orderBy(builder.desc(worker.get("pay")));
        CriteriaUpdate<Worker> raise = builder.createCriteriaUpdate(Worker.class);
        Root<Worker> raised = raise.from(Worker.class);
        raise.set(raised.<BigDecimal>get("pay"), builder.sum(raised.get("pay"), new BigDecimal("17319.10")))
                .where(builder.equal(raised.get("name"), "secret Ann"));
        factory.inTransaction(session -> {
            assertThat(session.createQuery(query).getResultList()).containsExactly(2L, 1L);
            assertThat(session.createMutationQuery(raise).executeUpdate()).isEqualTo(2);
            assertThat(session.createQuery(query).getResultList()).containsExactly(1L, 2L);
        });
    }

    @Test
    void runsNativeQueries() {
        factory.inTransaction(session -> {
            assertThat(session.createNativeMutationQuery("UPDATE worker SET pay = pay + :more WHERE name IN (:names)")
                            .setParameter("more", new BigDecimal("7319.01"))
                            .setParameterList("names", List.of("secret Bob", "secret Cy"))
                            .executeUpdate())
                    .isEqualTo(2);
            assertThat(session.createNativeQuery("SELECT * FROM worker WHERE pay > :pay ORDER BY pay", Worker.class)
                            .setParameter("pay", new BigDecimal("7319.99"))
                            .setFirstResult(1)
                            .setMaxResults(2)
                            .list())
                    .extracting("name")
                    .containsExactly("secret Ann", "secret Bob");
            assertThat(session.createNativeQuery("SELECT pay, born, name FROM worker WHERE id = 4", Object[].class)
                            .getSingleResult())
                    .extracting(String::valueOf)
                    .containsExactly("14638.26", "2031-04-10", "secret Cy");
        });
    }

    @Test
    void runsBulkStatements() {
        assertThat(execute("update Worker set pay = pay * 2, status = ON_LEAVE where boss.name = 'secret Ann'"))
                .isEqualTo(3);
        assertThat(
                        execute(
                                "insert Worker (id, name, pay) select id + 10, name || '!', pay from Worker where pay > 17319.5"))
                .isEqualTo(1);
        assertThat(
                        execute(
                                "insert Worker (id, name) values (4, 'secret Di') on conflict (id) do update set name = excluded.name"))
                .isEqualTo(1);
        assertThat(execute("delete Worker where name like 'secret Bob'")).isEqualTo(1);
        assertThat(list("select name || ' ' || str(pay) from Worker where id > 1 and pay is not null order by id"))
                .containsExactly("secret Di 14638.50", "secret Bob! 54639.00");
    }

    @Test
    void locksRows() {
        factory.inTransaction(first -> {
            assertThat(richest(first, -2)).containsExactly(2L);
            factory.inTransaction(second -> assertThat(richest(second, -2)).containsExactly(1L));
            assertThatThrownBy(() -> factory.inTransaction(second -> richest(second, 0)))
                    .isInstanceOf(PersistenceException.class)
                    .rootCause()
                    .hasFieldOrPropertyWithValue("SQLState", "55P03");

            Worker shared = first.find(Worker.class, 4L, LockModeType.PESSIMISTIC_READ);
            first.lock(shared, LockModeType.PESSIMISTIC_WRITE);
            first.refresh(shared, LockModeType.PESSIMISTIC_WRITE);
            assertThat(shared.name).isEqualTo("secret Cy");
            assertThatThrownBy(() -> factory.inTransaction(second -> second.find(
                            Worker.class,
                            4L,
                            LockModeType.PESSIMISTIC_READ,
                            Map.of("jakarta.persistence.lock.timeout", 0))))
                    .rootCause()
                    .hasFieldOrPropertyWithValue("SQLState", "55P03");
        });
    }

    /** @param timeout 0 not to wait, or -2 to skip locked rows */
    private static List<Long> richest(Session session, int timeout) {
        return session.createQuery("from Worker where pay > 7319.0 order by pay desc", Worker.class)
                .setMaxResults(1)
                .setLockMode(LockModeType.PESSIMISTIC_WRITE)
                .setHint("jakarta.persistence.lock.timeout", timeout)
                .getResultStream()
                .map(worker -> worker.id)
                .toList();
    }

    @Test
    void worksWithoutState() {
        factory.inStatelessTransaction(session -> {
            session.insert(new Worker(5, "c", "Di", "7319.05", null));
            session.upsert(new Worker(5, "c", "Ed", "7319.06", null));
            session.upsert(new Worker(6, "c", "Flo", "7319.07", null));
        });
        // Hibernate 6 would add the update's values to the upserts' batch, with or without FEDB.
        factory.inStatelessTransaction(session -> {
            Worker changed = session.get(Worker.class, 4L);
            changed.name = "secret Cyril";
            session.update(changed);
            session.delete(session.get(Worker.class, 3L));
        });
        factory.inStatelessTransaction(session -> {
            List<String> names = new ArrayList<>();
            try (ScrollableResults<Worker> workers = session.createSelectionQuery(
                            "from Worker order by pay", Worker.class)
                    .setFetchSize(2)
                    .scroll(ScrollMode.FORWARD_ONLY)) {
                while (workers.next()) {
                    names.add(workers.get().name);
                }
            }
            assertThat(names).containsExactly("secret Ed", "secret Flo", "secret Cyril", "secret Ann", "secret Bob");
        });
    }

    @MappedSuperclass
    static class Named extends Identified {
        @Confidential
        String name;
    }

    @Entity(name = "Joined")
    @Inheritance(strategy = InheritanceType.JOINED)
    static class Joined extends Named {}

    @Entity(name = "JoinedLeaf")
    static class JoinedLeaf extends Joined {
        @Confidential
        BigDecimal debt;
    }

    @Entity(name = "Single")
    static class Single extends Named {}

    @Entity(name = "SingleLeaf")
    static class SingleLeaf extends Single {
        @Confidential
        BigDecimal debt;
    }

    @Entity(name = "Concrete")
    @Inheritance(strategy = InheritanceType.TABLE_PER_CLASS)
    static class Concrete extends Named {}

    @Entity(name = "ConcreteLeaf")
    static class ConcreteLeaf extends Concrete {
        @Confidential
        BigDecimal debt;
    }

    @Entity(name = "Split")
    @SecondaryTable(name = "debts")
    static class Split extends Named {
        @Confidential
        @Column(table = "debts")
        BigDecimal debt;
    }

    @Entity(name = "SplitLeaf")
    static class SplitLeaf extends Split {}

    /** Hibernate writes to several tables in one statement, through WITH. */
    @ParameterizedTest
    @ValueSource(strings = {"Joined", "Single", "Concrete", "Split"})
    void changesAHierarchyInBulk(String root) {
        String leaf = root + "Leaf";
        execute("insert %s (id, name) values (1, 'secret root')".formatted(root));
        execute("insert %s (id, name, debt) values (2, 'secret b', 7319.20), (3, 'secret c', 7319.30)".formatted(leaf));
        execute("insert %s (id, name, debt) select id + 10, name, pay from Worker where pay > 27319.0".formatted(leaf));
        assertThat(list("select id from %s where name > 'secret b' order by name desc".formatted(root)))
                .containsExactly(1L, 3L);
        assertThat(execute("update %s set name = 'secret x', debt = 17319.20 where debt < 7319.25".formatted(leaf)))
                .isEqualTo(1);
        assertThat(execute("update %s set name = name || '!' where name <> 'secret c'".formatted(root)))
                .isEqualTo(3);
        assertThat(execute("delete %s where name = 'secret c'".formatted(root))).isEqualTo(1);
        assertThat(list("select name || ' ' || str(debt) from %s order by debt".formatted(leaf)))
                .containsExactly("secret x! 17319.20", "secret Bob! 27319.50");
        assertThat(list("from %s order by name".formatted(root)))
                .extracting("name")
                .containsExactly("secret Bob!", "secret root!", "secret x!");
    }
}
