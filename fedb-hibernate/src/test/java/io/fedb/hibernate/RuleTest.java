package io.fedb.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.Lob;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.NoResultException;
import jakarta.persistence.OneToMany;
import jakarta.persistence.SecondaryTable;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.hibernate.Session;
import org.hibernate.SessionEventListener;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.DynamicInsert;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.OptimisticLockType;
import org.hibernate.annotations.OptimisticLocking;
import org.hibernate.annotations.SoftDelete;
import org.hibernate.annotations.SourceType;
import org.hibernate.annotations.Temporal;
import org.hibernate.annotations.UpdateTimestamp;
import org.hibernate.envers.Audited;
import org.hibernate.exception.ConstraintViolationException;
import org.hibernate.type.YesNoConverter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a rule's answer does to each kind of write. A value that must stay confidential has the word "secret". */
class RuleTest extends OneFactory {
    private static Predicate<Sensitive> answer = row -> row.sensitive;

    static class WhenSensitive implements ConfidentialityRule<Sensitive> {
        @Override
        public boolean isConfidential(Sensitive row) {
            return answer.test(row);
        }
    }

    static class WhenOdd implements ConfidentialityRule<Keyed> {
        @Override
        public boolean isConfidential(Keyed row) {
            return row.id % 2 == 1;
        }
    }

    @MappedSuperclass
    static class Sensitive {
        boolean sensitive;

        @Confidential(when = WhenSensitive.class)
        String text;
    }

    @MappedSuperclass
    static class Keyed extends Sensitive {
        @Id
        long id;
    }

    @Entity(name = "Note")
    static class Note extends Keyed {
        // Its statements have a ? that is no parameter.
        @Column(name = "\"a?\"")
        int asked;

        @Confidential
        String always;
    }

    @Entity(name = "Counted")
    static class Counted extends Sensitive {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Long id;

        @Version
        int version;

        @UpdateTimestamp(source = SourceType.DB)
        Instant touched;
    }

    @Entity(name = "Sparse")
    @DynamicInsert
    @DynamicUpdate
    static class Sparse extends Keyed {}

    @Entity(name = "Compared")
    @DynamicUpdate
    @OptimisticLocking(type = OptimisticLockType.ALL)
    static class Compared extends Keyed {}

    @Entity(name = "Frozen")
    static class Frozen extends Keyed {
        @Confidential(when = WhenSensitive.class)
        @Column(updatable = false)
        String origin = "open";
    }

    @Entity(name = "Logged")
    @Audited
    static class Logged extends Keyed {
        @Confidential(when = WhenSensitive.class)
        String remark = "open";
    }

    @Entity(name = "Split")
    @SecondaryTable(name = "split_extra")
    static class Split extends Keyed {
        @Confidential(when = WhenSensitive.class)
        @Column(table = "split_extra")
        String extra = "open";
    }

    @Entity(name = "Parent")
    @Inheritance(strategy = InheritanceType.JOINED)
    static class Parent extends Keyed {}

    @Entity(name = "Child")
    static class Child extends Parent {
        @Confidential(when = WhenSensitive.class)
        String own = "open";
    }

    @Entity(name = "Shape")
    @Inheritance(strategy = InheritanceType.TABLE_PER_CLASS)
    abstract static class Shape extends Keyed {}

    @Entity(name = "Square")
    static class Square extends Shape {}

    @Entity(name = "Animal")
    static class Animal extends Keyed {}

    @Entity(name = "Cat")
    @DiscriminatorValue("why?")
    static class Cat extends Animal {
        @Confidential(when = WhenSensitive.class)
        String sound = "open";
    }

    @Entity(name = "Dog")
    static class Dog extends Animal {
        @Confidential
        String sound = "secret";
    }

    @Embeddable
    static class Address {
        String street = "open";

        @Confidential(when = WhenOdd.class)
        String door = "open";

        @Confidential
        String code = "secret";
    }

    @Entity(name = "House")
    static class House extends Keyed {
        @Confidential(when = WhenSensitive.class)
        Address address = new Address();
    }

    @Embeddable
    static class Types {
        BigDecimal amount = new BigDecimal("12.345");
        double ratio = 0.1;
        float share = 0.1f;
        short small = -3;
        boolean flag = true;
        char letter = 'é';
        byte[] bytes = {0, -1, 92};
        UUID token = new UUID(1, 2);
        LocalDate born = LocalDate.of(1582, 10, 5);
        LocalTime alarm = LocalTime.of(2, 30, 1);
        LocalDateTime seen = LocalDateTime.of(2024, 3, 31, 12, 30, 0, 123_456_789);
        Instant happened = Instant.parse("2024-10-27T01:30:00.9999996Z");
        Integer absent;

        @Enumerated(EnumType.STRING)
        DayOfWeek weekday = DayOfWeek.MONDAY;
    }

    @Entity(name = "RuledTypes")
    static class RuledTypes extends Keyed {
        @Confidential(when = WhenSensitive.class)
        Types types = new Types();

        @Lob
        @Confidential(when = WhenSensitive.class)
        String essay = "open";
    }

    @Entity(name = "PlainTypes")
    static class PlainTypes extends Keyed {
        Types types = new Types();
    }

    @Entity(name = "Login")
    @SoftDelete
    static class Login extends Keyed {
        @Confidential(when = WhenSensitive.class)
        @Column(unique = true, nullable = false)
        String handle = "open";
    }

    @Entity(name = "Dated")
    @Temporal
    static class Dated extends Keyed {}

    @Entity(name = "Tracked")
    @org.hibernate.annotations.Audited
    static class Tracked extends Keyed {}

    @Embeddable
    static class Vehicle {
        String plate = "open";
    }

    @Embeddable
    static class Lorry extends Vehicle {
        int axles = 3;
    }

    @Entity(name = "Garage")
    static class Garage extends Keyed {
        @Confidential(when = WhenSensitive.class)
        Vehicle vehicle = new Vehicle();

        @Column(name = "\"Open Door\"", insertable = false, updatable = false)
        Character copy;

        @Confidential(when = WhenSensitive.class)
        @Column(name = "\"Open Door\"")
        @Convert(converter = YesNoConverter.class)
        boolean door = true;
    }

    @Entity(name = "Album")
    static class Album extends Keyed {
        @ElementCollection
        Set<String> tags = new HashSet<>();

        @OneToMany(mappedBy = "album", cascade = CascadeType.ALL)
        List<Photo> photos = new ArrayList<>();
    }

    @Entity(name = "Photo")
    static class Photo extends Sensitive {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Long id;

        @ManyToOne
        Album album;

        @ElementCollection
        Set<String> tags = new HashSet<>();
    }

    @Entity(name = "Touched")
    @DynamicUpdate
    @OptimisticLocking(type = OptimisticLockType.DIRTY)
    static class Touched extends Keyed {}

    @Entity(name = "Numbered")
    @DynamicUpdate
    static class Numbered extends Keyed {
        @Version
        int version;
    }

    RuleTest() {
        super(
                Album.class,
                Photo.class,
                Touched.class,
                Numbered.class,
                Note.class,
                Counted.class,
                Sparse.class,
                Compared.class,
                Frozen.class,
                Logged.class,
                Split.class,
                Parent.class,
                Child.class,
                Shape.class,
                Square.class,
                Animal.class,
                Cat.class,
                Dog.class,
                House.class,
                RuledTypes.class,
                PlainTypes.class,
                Login.class,
                Garage.class,
                Vehicle.class,
                Lorry.class);
    }

    @AfterEach
    void answerAsUsual() {
        answer = row -> row.sensitive;
    }

    @Test
    void oneBatchHoldsBothKinds() throws SQLException {
        AtomicInteger batches = new AtomicInteger();
        try (Session session = factory.openSession()) {
            session.addEventListeners(new SessionEventListener() {
                @Override
                public void jdbcExecuteBatchStart() {
                    batches.incrementAndGet();
                }
            });
            session.beginTransaction();
            for (int id = 100; id < 110; id++) {
                Note note = row(new Note(), id, id % 3 == 0);
                note.always = "secret";
                session.persist(note);
            }
            session.flush();
            assertThat(batches).hasValue(1);
            assertThat(statements).singleElement().asString().containsOnlyOnce("fedb.public(?,?)");

            for (int id = 100; id < 110; id++) {
                row(session.find(Note.class, id), id, id % 2 == 0).asked = 1;
            }
            session.getTransaction().commit();
            assertThat(batches).hasValue(2);
        }
        assertThat(query("SELECT id FROM note WHERE id BETWEEN 100 AND 109 AND fedb.is_public(text) ORDER BY id"))
                .containsExactly("101", "103", "105", "107", "109");
        assertThat(list("select text from Note where id in (100, 101) order by text"))
                .containsExactly("open", "secret");
    }

    @Test
    void followsTheRuleBothWays() throws SQLException {
        for (Keyed row : List.of(new Note(), new Sparse(), new Compared(), new Parent(), new Square(), new Animal())) {
            String table = row.getClass().getSimpleName();
            persist(row(row, 1, true));
            assertThat(isPublic(table, "text", 1)).as(table).isFalse();
            change(row, found -> row(found, 1, false));
            assertThat(isPublic(table, "text", 1)).as(table).isTrue();
            change(row, found -> row(found, 1, true));
            assertThat(isPublic(table, "text", 1)).as(table).isFalse();
            assertThat(find(row.getClass(), 1).text).isEqualTo("secret");
        }
    }

    @Test
    void protectsColumnsThatAnUpdateLeavesOut() throws SQLException {
        record Case(Keyed row, String table, String column) {}
        for (Case each : List.of(
                new Case(new Sparse(), "sparse", "text"),
                new Case(new Compared(), "compared", "text"),
                new Case(new Frozen(), "frozen", "origin"),
                new Case(new Split(), "split_extra", "extra"),
                new Case(new Child(), "child", "own"))) {
            persist(row(each.row(), 2, false));
            assertThat(isPublic(each.table(), each.column(), 2))
                    .as(each.table())
                    .isTrue();
            change(each.row(), found -> found.sensitive = true);
            assertThat(isPublic(each.table(), each.column(), 2))
                    .as(each.table())
                    .isFalse();
            assertThat(query("SELECT %s FROM %s WHERE id = 2".formatted(each.column(), each.table())))
                    .containsExactly("open");
        }
    }

    @Test
    void aDynamicUpdateKeepsAnotherTransactionsValue() throws SQLException {
        Sparse row = persist(row(new Sparse(), 3, false));
        change(row, stale -> {
            change(row, other -> other.text = "newer");
            stale.sensitive = true;
        });
        assertThat(find(Sparse.class, 3).text).isEqualTo("newer");
        assertThat(isPublic("sparse", "text", 3)).isFalse();
    }

    @Test
    void aPartialUpdateMakesNothingPublicInARowThatMayHaveChanged() throws SQLException {
        for (Keyed row : List.of(new Sparse(), new Touched())) {
            persist(row(row, 8, false));
            change(row, stale -> {
                change(row, other -> other.sensitive = true);
                stale.text = "secret";
            });
            assertThat(isPublic(row.getClass().getSimpleName(), "text", 8)).isFalse();
        }
        for (Keyed locked : List.of(new Numbered(), new Compared())) {
            change(persist(row(locked, 8, false)), found -> found.text = "other");
            assertThat(isPublic(locked.getClass().getSimpleName(), "text", 8)).isTrue();
        }
    }

    @Test
    void aChangeToACollectionAloneProtectsItsOwner() throws SQLException {
        answer = row -> !((Album) row).tags.equals(Set.of("shared"));
        List<Consumer<Album>> changes = List.of(
                album -> album.tags.add("private"),
                album -> album.tags.clear(),
                album -> album.tags = new HashSet<>(),
                album -> album.tags = new HashSet<>(Set.of("private")));
        for (int id = 0; id < changes.size(); id++) {
            Album album = row(new Album(), id, false);
            album.tags.add("shared");
            persist(album);
            assertThat(isPublic("album", "text", id)).isTrue();
            change(album, changes.get(id));
            assertThat(isPublic("album", "text", id)).isFalse();
        }
        factory.inTransaction(session -> session.remove(session.find(Album.class, 0)));
        factory.inStatelessTransaction(session -> {
            Album album = row(new Album(), 0, true);
            album.tags.add("private");
            session.insert(album);
        });
    }

    @Test
    void anInsertInTheMiddleOfAMergeIsConfidential() throws SQLException {
        answer = row -> row instanceof Photo photo
                && ((photo.tags != null && photo.tags.contains("private"))
                        || (photo.album != null && photo.album.sensitive));
        Photo tagged = new Photo();
        tagged.text = "secret";
        tagged.tags.add("private");
        factory.inTransaction(session -> session.merge(tagged));

        Album detached = persist(row(new Album(), 10, false));
        detached.sensitive = true;
        Photo added = new Photo();
        added.text = "secret";
        added.album = detached;
        detached.photos.add(added);
        factory.inTransaction(session -> session.merge(detached));
        assertThat(query("SELECT text FROM photo WHERE NOT fedb.is_public(text)"))
                .containsExactly("secret", "secret");
    }

    @Test
    void updatesASecondaryTable() throws SQLException {
        Split split = persist(row(new Split(), 4, false));
        change(split, found -> row(found, 4, true).extra = "secret");
        assertThat(find(Split.class, 4).extra).isEqualTo("secret");
        assertThat(isPublic("split_extra", "extra", 4)).isFalse();
    }

    @Test
    void aValueThatWasReplacedBeforeTheFlushIsNotMadePublic() throws SQLException {
        factory.inTransaction(session -> {
            Note note = row(new Note(), 5, true);
            session.persist(note);
            row(note, 5, false);
        });
        assertThat(isPublic("note", "text", 5)).isTrue();
    }

    @Test
    void aRowThatTurnedSensitiveBeforeTheFlushIsNeverPublic() {
        factory.inTransaction(session -> {
            Note note = row(new Note(), 6, false);
            note.text = "secret";
            session.persist(note);
            note.sensitive = true;
        });
        assertThat(find(Note.class, 6).text).isEqualTo("secret");
    }

    @Test
    void identityAndMerge() throws SQLException {
        Counted open = persist(fill(new Counted(), false));
        Counted hidden = persist(fill(new Counted(), true));
        assertThat(isPublic("counted", "text", open.id)).isTrue();
        assertThat(isPublic("counted", "text", hidden.id)).isFalse();

        assertThat(factory.fromTransaction(session -> session.merge(fill(open, true))).version)
                .isEqualTo(1);
        assertThat(isPublic("counted", "text", open.id)).isFalse();
        factory.inTransaction(session -> session.merge(row(new Note(), 7, false)));
        assertThat(isPublic("note", "text", 7)).isTrue();
    }

    @Test
    void statelessSession() throws SQLException {
        factory.inStatelessTransaction(session -> {
            session.insert(row(new Note(), 10, false));
            session.insert(row(new Note(), 11, true));
            session.insert(row(new Note(), 12, false));
            session.update(row(new Note(), 12, true));
            session.insert(row(new Note(), 13, false));
            session.upsert(row(new Note(), 13, true));
            session.upsert(row(new Note(), 14, true));
        });
        assertThat(query("SELECT text || fedb.is_public(text) FROM note WHERE id BETWEEN 10 AND 14 ORDER BY id"))
                .containsExactly("opentrue", "secretfalse", "secretfalse", "secretfalse", "secretfalse");
    }

    @Test
    void hqlWritesAreConfidential() throws SQLException {
        persist(row(new Note(), 20, false));
        execute("update Note set text = 'secret' where id = 20");
        execute("insert into Note (id, sensitive, asked, text) values (21, false, 0, 'secret')");
        assertThat(isPublic("note", "text", 20)).isFalse();
        assertThat(isPublic("note", "text", 21)).isFalse();
    }

    @Test
    void everyAnnotationAroundAValueMustAllowIt() throws SQLException {
        persist(row(new House(), 30, false));
        persist(row(new House(), 31, false));
        persist(row(new House(), 32, true));
        assertThat(query("SELECT id FROM house WHERE fedb.is_public(street) ORDER BY id"))
                .containsExactly("30", "31");
        assertThat(query("SELECT id FROM house WHERE fedb.is_public(door)")).containsExactly("30");
        assertThat(find(House.class, 30).address.code).isEqualTo("secret");
    }

    @Test
    void followsConvertersAndPolymorphicEmbeddables() throws SQLException {
        Garage garage = persist(row(new Garage(), 35, false));
        assertThat(isPublic("garage", "\"Open Door\"", 35)).isTrue();
        change(garage, found -> found.vehicle = new Lorry());
        assertThat(isPublic("garage", "axles", 35)).isTrue();
        change(garage, found -> found.sensitive = true);
        assertThat(isPublic("garage", "axles", 35)).isFalse();
        assertThat(find(Garage.class, 35))
                .extracting("copy", "door", "vehicle.axles")
                .containsExactly('Y', true, 3);
    }

    @Test
    void subclassesThatShareAColumnKeepTheirOwnAnnotations() throws SQLException {
        persist(row(new Cat(), 40, false));
        persist(row(new Dog(), 41, false));
        assertThat(isPublic("animal", "sound", 40)).isTrue();
        assertThat(isPublic("animal", "sound", 41)).isFalse();
    }

    @Test
    void auditRowsAreConfidential() throws SQLException {
        persist(row(new Logged(), 50, false));
        assertThat(isPublic("logged", "remark", 50)).isTrue();
        assertThat(Databases.run(fedb.directUrl(), "SELECT a::text FROM logged_aud a"))
                .singleElement()
                .asString()
                .doesNotContain("open");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SINGLE_TABLE", "HISTORY_TABLE"})
    void hibernatesOwnHistoryKeepsNoSecretInClear(String strategy) throws SQLException {
        Map<String, String> settings =
                Map.of("hibernate.hbm2ddl.auto", "create-drop", "hibernate.temporal.table_strategy", strategy);
        try (SessionFactory history = Bootstrap.start(fedb.embeddedUrl(), settings, Dated.class, Tracked.class)) {
            for (Keyed row : List.of(new Dated(), new Tracked())) {
                String open = "SELECT count(*) FROM " + row.getClass().getSimpleName() + " WHERE fedb.is_public(text)";
                history.inTransaction(session -> session.persist(row(row, 1, false)));
                assertThat(query(open)).containsExactly("1");
                history.inTransaction(session -> row(session.find(row.getClass(), 1), 1, true));
                assertThat(query(open)).containsExactly("0");
            }
        }
    }

    @Test
    void aKeyIsUniqueAcrossBothKinds() throws SQLException {
        Login login = persist(row(new Login(), 55, false));
        assertThat(isPublic("login", "handle", 55)).isTrue();
        assertThatThrownBy(() -> persist(row(new Login(), 56, true))).isInstanceOf(ConstraintViolationException.class);
        change(login, found -> row(found, 55, true));
        factory.inTransaction(session -> session.remove(session.find(Login.class, 55)));
        assertThat(isPublic("login", "handle", 55)).isFalse();
    }

    @Test
    void storesValuesAsPlainHibernateDoes() throws SQLException {
        persist(row(new PlainTypes(), 60, false));
        persist(row(new RuledTypes(), 60, false));
        persist(row(new RuledTypes(), 61, true));
        for (long id : List.of(60, 61)) {
            assertThat(find(RuledTypes.class, id).types)
                    .usingRecursiveComparison()
                    .isEqualTo(find(PlainTypes.class, 60).types);
            for (String column :
                    "amount ratio share small flag letter bytes token born alarm seen happened weekday essay"
                            .split(" ", -1)) {
                assertThat(isPublic("ruledtypes", column, id)).as(column).isEqualTo(id == 60);
            }
        }
    }

    @Test
    void writesNothingIfTheRuleThrows() {
        Note stored = persist(row(new Note(), 70, false));
        answer = row -> {
            if (row.sensitive) {
                throw new IllegalStateException("no answer");
            }
            return false;
        };
        assertThatThrownBy(() -> factory.inTransaction(session -> {
                    session.persist(row(new Note(), 71, false));
                    session.persist(row(new Note(), 72, true));
                }))
                .hasStackTraceContaining("no answer");
        assertThatThrownBy(() -> change(stored, found -> row(found, 70, true))).hasStackTraceContaining("no answer");
        assertThatThrownBy(() -> factory.inStatelessTransaction(session -> session.upsert(row(new Note(), 73, true))))
                .hasStackTraceContaining("no answer");
        factory.inSession(session -> {
            session.beginTransaction();
            assertThatThrownBy(() -> session.persist(fill(new Counted(), true))).hasStackTraceContaining("no answer");
            assertThat(session.getTransaction().getRollbackOnly()).isTrue();
            session.getTransaction().rollback();
        });
        assertThat(list("select text from Note where id between 70 and 73")).containsExactly("open");
    }

    @Test
    void halfAFlushCannotCommitAfterARuleHasThrown() {
        answer = row -> {
            if (row.sensitive) {
                throw new NoResultException("no answer");
            }
            return false;
        };
        factory.inSession(session -> {
            session.beginTransaction();
            session.persist(row(new Animal(), 75, false));
            session.persist(row(new Note(), 76, false));
            session.persist(row(new Note(), 77, true));
            assertThatThrownBy(() -> session.createSelectionQuery("from Note", Note.class)
                            .list())
                    .hasStackTraceContaining("no answer");
            assertThat(session.getTransaction().getRollbackOnly()).isTrue();
            session.getTransaction().rollback();
        });
        assertThat(find(Animal.class, 75)).isNull();
    }

    @Test
    void aRuleMayQueryDuringTheFlush() throws SQLException {
        persist(row(new Animal(), 80, true));
        factory.inTransaction(session -> {
            answer = row -> session.createSelectionQuery("from Animal where id = 80", Animal.class)
                                    .getSingleResult()
                                    .sensitive
                            == row.sensitive
                    && session.createSelectionQuery("from Parent where id < 0", Parent.class)
                            .list()
                            .isEmpty();
            for (int id = 80; id < 86; id++) {
                session.persist(row(new Child(), id, id % 2 == 0));
            }
        });
        assertThat(query("SELECT id FROM child WHERE id >= 80 AND fedb.is_public(own) ORDER BY id"))
                .containsExactly("81", "83", "85");
        assertThat(list("select text from Child where id >= 80")).hasSize(6);
    }

    @Test
    void theSchemaToolsAcceptTheColumns() {
        persist(row(new Note(), 90, false));
        start("validate").close();
        start("update").close();
        assertThat(find(Note.class, 90).text).isEqualTo("open");
    }

    private static <T extends Keyed> T row(T row, long id, boolean sensitive) {
        row.id = id;
        return fill(row, sensitive);
    }

    private static <T extends Sensitive> T fill(T row, boolean sensitive) {
        row.sensitive = sensitive;
        row.text = sensitive ? "secret" : "open";
        return row;
    }

    @SuppressWarnings("unchecked")
    private <T extends Keyed> void change(T row, Consumer<T> change) {
        factory.inTransaction(session -> change.accept((T) session.find(row.getClass(), row.id)));
    }

    private boolean isPublic(String table, String column, long id) throws SQLException {
        List<String> answers = query("SELECT fedb.is_public(%s) FROM %s WHERE id = %d".formatted(column, table, id));
        assertThat(answers).singleElement().isIn("t", "f");
        return answers.get(0).equals("t");
    }

    private List<String> query(String sql) throws SQLException {
        return Databases.run(fedb.embeddedUrl(), sql);
    }
}
