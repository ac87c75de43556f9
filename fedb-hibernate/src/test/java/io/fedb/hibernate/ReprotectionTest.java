package io.fedb.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.Version;
import java.lang.ref.WeakReference;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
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

    ReprotectionTest() {
        super(Spot.class, Peak.class, Tile.class);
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
            assertThat(new Reprotection(first).protect(Rented.class)).isEqualTo(1);
            assertThat(query("SELECT tenant FROM rented WHERE fedb.is_public(room)"))
                    .containsExactly("second");
        }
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
