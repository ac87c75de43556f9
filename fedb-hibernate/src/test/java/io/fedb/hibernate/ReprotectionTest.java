package io.fedb.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.PrimaryKeyJoinColumn;
import jakarta.persistence.Version;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.Filter;
import org.hibernate.annotations.FilterDef;
import org.hibernate.annotations.NotFound;
import org.hibernate.annotations.NotFoundAction;
import org.hibernate.annotations.SQLRestriction;
import org.hibernate.annotations.SoftDelete;
import org.hibernate.annotations.Temporal;
import org.hibernate.annotations.TenantId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReprotectionTest extends OneFactory {
    private static Predicate<Object> answer;

    static class Changing implements ConfidentialityRule<Object> {
        @Override
        public boolean isConfidential(Object row) {
            return answer.test(row);
        }
    }

    @Entity(name = "Spot")
    @Inheritance(strategy = InheritanceType.JOINED)
    static class Spot extends Identified {
        @Version
        int version;

        @Confidential(when = Changing.class)
        Long place;
    }

    @Entity(name = "Peak")
    static class Peak extends Spot {
        @Confidential(when = Changing.class)
        int height = 3;
    }

    @Embeddable
    record Cell(String y, int x) {}

    @Entity(name = "Tile")
    static class Tile {
        @EmbeddedId
        Cell cell;

        @Confidential(when = Changing.class)
        String colour = "open";
    }

    @Entity(name = "Rented")
    static class Rented extends Identified {
        @TenantId
        String tenant;

        @Confidential(when = Changing.class)
        int room;
    }

    @Entity(name = "Trail")
    @SoftDelete
    @Inheritance(strategy = InheritanceType.JOINED)
    static class Trail extends Identified {
        String region;

        @Confidential(when = Changing.class)
        int start = 1;
    }

    @Entity(name = "Loop")
    @PrimaryKeyJoinColumn(name = "trail")
    static class Loop extends Trail {
        @Confidential(when = Changing.class)
        int turn = 2;
    }

    static class StepKey implements Serializable {
        private static final long serialVersionUID = 1;

        long trail;
        int number;

        @Override
        public boolean equals(Object other) {
            return other instanceof StepKey key && key.trail == trail && key.number == number;
        }

        @Override
        public int hashCode() {
            return Objects.hash(trail, number);
        }
    }

    @Entity(name = "Step")
    @IdClass(StepKey.class)
    @SQLRestriction("depth < 100")
    @FilterDef(name = "low", defaultCondition = "number < 3", autoEnabled = true)
    @Filter(name = "low")
    static class Step {
        @Id
        @ManyToOne
        Trail trail;

        @Id
        int number;

        @Confidential(when = Changing.class)
        int depth;
    }

    @Entity(name = "Marker")
    static class Marker extends Identified {
        @ManyToOne
        @NotFound(action = NotFoundAction.IGNORE)
        Trail trail;

        @Confidential(when = Changing.class)
        int spot;
    }

    @Entity(name = "Route")
    @Temporal
    static class Route extends Identified {
        @Confidential(when = Changing.class)
        int turn;
    }

    ReprotectionTest() {
        super(Spot.class, Peak.class, Tile.class, Trail.class, Loop.class, Step.class, Marker.class);
    }

    @BeforeEach
    void startEmpty() {
        answer = row -> false;
        execute("delete from Spot");
    }

    @Test
    void protectsWhatTheRuleNowCoversAndForgetsWhatItHasRead() throws SQLException {
        addSpots(1_200);
        List<WeakReference<Object>> seen = new ArrayList<>();
        answer = row -> {
            seen.add(new WeakReference<>(row));
            if (seen.size() == 1_100) {
                System.gc();
                assertThat(seen.stream().filter(each -> each.get() != null).count())
                        .isLessThan(500);
            }
            return ((Spot) row).place % 10 == 0;
        };
        assertThat(protectAll(Spot.class)).isEqualTo(120);
        assertThat(
                        query(
                                "SELECT count(*) FROM spot WHERE fedb.is_public(place) = (id % 10 <> 0) AND place = id AND version = 0"))
                .containsExactly("1200");
        assertThat(query("SELECT count(*) FROM peak WHERE NOT fedb.is_public(height) AND height = 3"))
                .containsExactly("60");
        assertThat(protectAll(Spot.class)).isZero();
    }

    @Test
    void worksInTheCallersTransaction() throws SQLException {
        addSpots(10);
        answer = row -> true;
        factory.inSession(session -> {
            session.beginTransaction();
            Spot held = session.find(Spot.class, 1);
            assertThat(new Reprotection(session).protect(Spot.class, "id <= ?1 and place > ?2", 4, 1))
                    .isEqualTo(3);
            assertThat(session.contains(held)).isTrue();
            session.getTransaction().rollback();
        });
        assertThat(confidentialSpots()).isEmpty();
        factory.inTransaction(session -> new Reprotection(session).protect(Spot.class, "id = 2 or id = 5"));
        assertThat(confidentialSpots()).containsExactly("2", "5");
    }

    @Test
    void losesNoUpdateThatFollowsItsRead() throws SQLException {
        addSpots(1);
        answer = row -> {
            answer = other -> false;
            factory.inTransaction(session -> session.find(Spot.class, 1).place = 42L);
            return true;
        };
        assertThat(protectAll(Spot.class)).isEqualTo(1);
        assertThat(find(Spot.class, 1).place).isEqualTo(42);
        assertThat(confidentialSpots()).containsExactly("1");
    }

    @Test
    void canBeRunAgainAfterARuleHasThrown() throws SQLException {
        addSpots(3);
        answer = row -> {
            throw new IllegalStateException("no answer");
        };
        assertThatThrownBy(() -> protectAll(Spot.class)).hasMessage("no answer");
        answer = row -> true;
        assertThat(protectAll(Spot.class)).isEqualTo(3);
        answer = row -> false;
        assertThat(protectAll(Spot.class)).isZero();
        assertThat(confidentialSpots()).hasSize(3);
    }

    @Test
    void takesCompositeIdentifiers() throws SQLException {
        for (Cell cell : List.of(new Cell("a", 1), new Cell("a", 2), new Cell("b", 2))) {
            Tile tile = new Tile();
            tile.cell = cell;
            persist(tile);
        }
        answer = row -> ((Tile) row).cell.equals(new Cell("a", 2));
        assertThat(protectAll(Tile.class)).isEqualTo(1);
        assertThat(query("SELECT y || x FROM tile WHERE NOT fedb.is_public(colour)"))
                .containsExactly("a2");
    }

    @Test
    void staysWithTheCallersTenant() throws SQLException {
        try (SessionFactory tenants = Bootstrap.start(fedb.embeddedUrl(), "create", Rented.class);
                Session first =
                        tenants.withOptions().tenantIdentifier((Object) "first").openSession()) {
            query(
                    "INSERT INTO rented (id, tenant, room) VALUES (1, 'first', fedb.public(1)), (2, 'second', fedb.public(2))");
            answer = row -> true;
            assertThatIllegalStateException()
                    .isThrownBy(() -> new Reprotection(first).protect(Rented.class))
                    .withMessageContaining("forCurrentTenant()");
            assertThat(new Reprotection(first).forCurrentTenant().protect(Rented.class))
                    .isEqualTo(1);
            assertThat(query("SELECT tenant FROM rented WHERE fedb.is_public(room)"))
                    .containsExactly("second");
        }
    }

    @Test
    void protectsSoftDeletedRows() throws SQLException {
        for (long id = 1; id <= 3; id++) {
            Loop loop = new Loop();
            loop.id = id;
            persist(loop);
        }
        factory.inTransaction(session -> session.remove(session.find(Trail.class, 2)));
        answer = row -> ((Trail) row).id == 3;
        assertThat(protectAll(Loop.class)).isEqualTo(1);
        assertThat(query("SELECT id FROM trail WHERE id <= 3 AND fedb.is_public(start)"))
                .containsExactly("1");
        assertThat(query("SELECT trail FROM loop WHERE fedb.is_public(turn)")).containsExactly("1");
    }

    @Test
    void reachesRestrictedAndFilteredRows() throws SQLException {
        Trail trail = new Trail();
        trail.id = 10;
        factory.inTransaction(session -> {
            session.persist(trail);
            for (int number = 1; number <= 5; number++) {
                Step step = new Step();
                step.trail = trail;
                step.number = number;
                step.depth = number == 5 ? 500 : number;
                session.persist(step);
            }
        });
        answer = row -> ((Step) row).number % 2 == 0;
        factory.inTransaction(session -> {
            Reprotection reprotection = new Reprotection(session);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> reprotection.protect(Step.class, "trail.region = ?1", "north"))
                    .withMessageContaining("goes through Trail");
            assertThat(reprotection.protect(Step.class, "number > ?1", 0)).isEqualTo(2);
        });
        assertThat(query("SELECT number FROM step WHERE fedb.is_public(depth) ORDER BY number"))
                .containsExactly("1", "3");
    }

    @Test
    void protectsPastVersions() throws SQLException {
        addSpots(1); // The search of the log expects some statement, also where the rest is skipped.
        assumeFalse(org.hibernate.Version.getVersionString().startsWith("6."), "Hibernate 6 has no @Temporal");
        Map<String, String> settings =
                Map.of("hibernate.hbm2ddl.auto", "create", "hibernate.temporal.table_strategy", "SINGLE_TABLE");
        try (SessionFactory history = Bootstrap.start(fedb.embeddedUrl(), settings, Route.class)) {
            history.inTransaction(session -> session.persist(new Route()));
            history.inTransaction(session -> session.find(Route.class, 0).turn = 1);
            assertThat(query("SELECT turn FROM route WHERE fedb.is_public(turn)"))
                    .containsExactlyInAnyOrder("0", "1");
            answer = row -> ((Route) row).turn == 0;
            history.inSession(session -> new Reprotection(session).protect(Route.class));
            assertThat(query("SELECT turn FROM route WHERE fedb.is_public(turn)"))
                    .containsExactly("1");
        }
    }

    @Test
    void reachesTheRowsOfADeletedParentThatTheConditionNames() throws SQLException {
        query("INSERT INTO trail (id, deleted, start) VALUES (20, false, 1)");
        query("INSERT INTO marker (id, trail_id, spot) VALUES (1, 20, fedb.public(5))");
        Trail trail = find(Trail.class, 20);
        execute("delete from Trail where id = 20");
        answer = row -> true;
        factory.inSession(session -> {
            Reprotection reprotection = new Reprotection(session);
            for (String where : List.of("trail = ?1", "fk(trail) in (select t.id from Trail t where t = ?1)")) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> reprotection.protect(Marker.class, where, trail))
                        .withMessageContaining("goes through Trail");
            }
            reprotection.protect(Marker.class, "fk(trail) in ?1", List.of(20L));
        });
        assertThat(query("SELECT fedb.is_public(spot) FROM marker")).containsExactly("f");
    }

    @Test
    void refusesAClassWithoutRules() {
        addSpots(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> protectAll(Cell.class))
                .withMessageContaining("not an entity with a @Confidential rule");
    }

    private void addSpots(int count) {
        factory.inTransaction(session -> {
            for (long id = 1; id <= count; id++) {
                Spot spot = id % 20 == 0 ? new Peak() : new Spot();
                spot.id = id;
                spot.place = id;
                session.persist(spot);
            }
        });
    }

    private long protectAll(Class<?> entity) {
        return factory.fromSession(session -> new Reprotection(session).protect(entity));
    }

    private List<String> confidentialSpots() throws SQLException {
        return query("SELECT id FROM spot WHERE NOT fedb.is_public(place) ORDER BY id");
    }

    private List<String> query(String sql) throws SQLException {
        return Databases.run(fedb.embeddedUrl(), sql);
    }
}
