package io.fedb.hibernate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import jakarta.persistence.Access;
import jakarta.persistence.AccessType;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.Lob;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.OrderBy;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.Table;
import jakarta.persistence.UniqueConstraint;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.hibernate.Session;
import org.hibernate.annotations.ColumnDefault;
import org.hibernate.annotations.ColumnTransformer;
import org.hibernate.annotations.DynamicInsert;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.Formula;
import org.hibernate.annotations.Generated;
import org.hibernate.annotations.Nationalized;
import org.hibernate.annotations.NaturalId;
import org.hibernate.annotations.OptimisticLockType;
import org.hibernate.annotations.OptimisticLocking;
import org.hibernate.annotations.SQLRestriction;
import org.hibernate.annotations.SoftDelete;
import org.hibernate.annotations.TimeZoneStorage;
import org.hibernate.annotations.TimeZoneStorageType;
import org.hibernate.exception.ConstraintViolationException;
import org.hibernate.type.YesNoConverter;
import org.junit.jupiter.api.Test;

/** Each kind of mapping is written, changed, found and read back. */
class MappingsTest extends OneFactory {
    MappingsTest() {
        super(
                Citizen.class,
                Versioned.class,
                AllCompared.class,
                DirtyCompared.class,
                Payslip.class,
                Dossier.class,
                Contact.class,
                Oddments.class,
                Treated.class,
                Therapy.class,
                Dialysis.class,
                DdlTest.Getters.class);
    }

    @Entity(name = "Citizen")
    @Table(indexes = @Index(columnList = "country, passport"))
    static class Citizen extends Identified {
        @NaturalId
        String country;

        @NaturalId(mutable = true)
        @Confidential
        String passport;

        Citizen() {}

        Citizen(long id, String country, String passport) {
            this.id = id;
            this.country = country;
            this.passport = passport;
        }
    }

    @Test
    void loadsByNaturalId() {
        persist(new Citizen(1, "fr", "secret 1"));
        persist(new Citizen(2, "de", "secret 1"));
        factory.inTransaction(session -> session.find(Citizen.class, 1L).passport = "secret 2");
        factory.inTransaction(session -> {
            assertThat(citizen(session, "de", "secret 1").id).isEqualTo(2);
            assertThat(citizen(session, "fr", "secret 1")).isNull();
            assertThat(citizen(session, "fr", "secret 2").id).isEqualTo(1);
        });
        assertThatThrownBy(() -> persist(new Citizen(3, "fr", "secret 2")))
                .isInstanceOf(ConstraintViolationException.class);
    }

    @SuppressWarnings({"deprecation", "removal"}) // Hibernate 6 has no other way.
    private static Citizen citizen(Session session, String country, String passport) {
        return session.byNaturalId(Citizen.class)
                .using("country", country)
                .using("passport", passport)
                .load();
    }

    @MappedSuperclass
    static class Account extends Identified {
        @Confidential
        String name = "secret name";

        @Confidential
        BigDecimal balance = new BigDecimal("7319.25");

        @Confidential
        byte[] key = "secret key".getBytes(UTF_8);

        @Confidential
        Instant opened = Instant.parse("2031-01-02T03:04:05.678901Z");

        @Confidential
        String absent;
    }

    @Entity(name = "Versioned")
    @DynamicUpdate
    static class Versioned extends Account {
        @Version
        int version;
    }

    @Entity(name = "AllCompared")
    @DynamicUpdate
    @OptimisticLocking(type = OptimisticLockType.ALL)
    static class AllCompared extends Account {}

    @Entity(name = "DirtyCompared")
    @DynamicUpdate
    @OptimisticLocking(type = OptimisticLockType.DIRTY)
    static class DirtyCompared extends Account {}

    @Test
    void locksByVersion() {
        assertStaleCopyFails(new Versioned());
        assertThat(find(Versioned.class, 0).version).isEqualTo(1);
        assertThat(updates()).containsOnly("update Versioned set name=?,version=? where id=? and version=?");
    }

    @Test
    void locksByAllOldValues() {
        assertStaleCopyFails(new AllCompared());
        assertThat(updates()).allMatch(sql -> sql.contains("balance=?") && sql.contains("absent is null"));
        factory.inTransaction(session -> session.remove(session.find(AllCompared.class, 0L)));
        assertThat(find(AllCompared.class, 0)).isNull();
    }

    @Test
    void locksByChangedOldValues() {
        assertStaleCopyFails(new DirtyCompared());
        assertThat(updates()).containsOnly("update DirtyCompared set name=? where id=? and name=?");
    }

    private void assertStaleCopyFails(Account account) {
        Class<? extends Account> type = persist(account).getClass();
        find(type, 0);
        assertThat(updates()).isEmpty();
        assertThatThrownBy(() -> factory.inTransaction(slow -> {
                    Account stale = slow.find(type, 0L);
                    factory.inTransaction(quick -> quick.find(type, 0L).name = "secret winner");
                    stale.name = "secret loser";
                }))
                .isInstanceOf(OptimisticLockException.class);
        assertThat(find(type, 0).name).isEqualTo("secret winner");
    }

    private List<String> updates() {
        return statements.stream().filter(sql -> sql.startsWith("update")).toList();
    }

    /** SQL of the application's own, which Hibernate splices into its statements. */
    @Entity(name = "Payslip")
    @DynamicInsert
    @SoftDelete
    @SQLRestriction("payee <> 'secret nobody'")
    @Table(uniqueConstraints = @UniqueConstraint(columnNames = {"payee", "period"}))
    static class Payslip extends Identified {
        int period;

        @Confidential
        @ColumnTransformer(write = "lower(?)", read = "upper(payee)")
        String payee;

        @Confidential
        @Column(precision = 10, scale = 2)
        BigDecimal gross;

        @Confidential
        @Generated
        @ColumnDefault("'secret default'")
        String remark;

        @Formula("gross * 12")
        BigDecimal yearly;

        @Formula("(select max(o.gross) from Payslip o where o.period = period)")
        BigDecimal highest;

        Payslip() {}

        Payslip(long id, String payee, String gross) {
            this.id = id;
            this.payee = payee;
            this.gross = new BigDecimal(gross);
        }
    }

    @Test
    void computesFormulasAndDefaults() {
        assertThat(persist(new Payslip(1, "Secret A", "7319.50")).remark).isEqualTo("secret default");
        persist(new Payslip(2, "Secret B", "17319.75"));
        persist(new Payslip(3, "Secret Nobody", "1.00"));
        assertThat(find(Payslip.class, 1))
                .extracting("payee", "yearly", "highest")
                .containsExactly("SECRET A", new BigDecimal("87834.00"), new BigDecimal("17319.75"));
        assertThat(list("select id from Payslip where yearly > 0 order by yearly desc"))
                .containsExactly(2L, 1L);
        assertThat(execute("delete Payslip where gross > 7319.60")).isEqualTo(1);
        assertThat(list("select payee from Payslip")).containsExactly("SECRET A");
    }

    static class Lines implements AttributeConverter<List<String>, String> {
        @Override
        public String convertToDatabaseColumn(List<String> lines) {
            return lines == null ? null : String.join("\n", lines);
        }

        @Override
        public List<String> convertToEntityAttribute(String text) {
            return text == null ? null : text.lines().toList();
        }
    }

    @Embeddable
    @SuppressWarnings("ArrayRecordComponent") // Nothing compares these.
    record Attachment(String title, @Lob byte[] content) {}

    @Embeddable
    record Summary(@Lob @Confidential String digest) {}

    @Entity(name = "Dossier")
    static class Dossier extends Identified {
        @Embedded
        Summary summary;

        @Lob
        @Confidential
        String essay;

        @Lob
        @Confidential
        @Column(columnDefinition = "TEXT")
        String declared;

        @Lob
        @Confidential
        @Convert(converter = Lines.class)
        List<String> lines;

        @Lob
        @Confidential
        Clob clob;

        @Confidential
        Blob blob;

        @Confidential
        @Embedded
        Attachment scan;

        @Lob
        @Confidential
        @ElementCollection
        List<String> pages;
    }

    @Test
    void keepsLobsOutOfLargeObjects() throws SQLException {
        String text = "secret é ".repeat(20_000);
        byte[] bytes = text.getBytes(UTF_8);
        Dossier written = new Dossier();
        written.essay = text;
        written.declared = text;
        written.lines = List.of(text, "secret end");
        written.clob = new SerialClob(text.toCharArray());
        written.blob = new SerialBlob(bytes);
        written.scan = new Attachment("secret title", bytes);
        written.summary = new Summary(text);
        written.pages = List.of(text);
        persist(written);
        persist(withId(1, new Dossier()));

        Dossier read = find(Dossier.class, 0);
        assertThat(read.essay).isEqualTo(text).isEqualTo(read.declared).isEqualTo(read.summary.digest());
        assertThat(read.lines).isEqualTo(written.lines);
        assertThat(read.clob.getSubString(1, (int) read.clob.length())).isEqualTo(text);
        assertThat(read.blob.getBytes(1, (int) read.blob.length())).isEqualTo(bytes);
        assertThat(read.scan.content()).isEqualTo(bytes);
        assertThat(list("select p from Dossier d join d.pages p")).containsExactly(text);
        assertThat(find(Dossier.class, 1)).hasAllNullFieldsOrPropertiesExcept("id", "pages");
        assertThat(Databases.run(fedb.directUrl(), "SELECT oid FROM pg_largeobject_metadata"))
                .isEmpty();
    }

    @Entity(name = "Contact")
    static class Contact extends Identified {
        @Confidential
        @ElementCollection
        @Column(nullable = false)
        Set<String> aliases = new HashSet<>();

        @Confidential
        @ElementCollection
        Map<String, BigDecimal> results = new HashMap<>();

        @Confidential
        @ElementCollection
        @OrderColumn
        List<String> phones = new ArrayList<>();

        @Confidential
        @ElementCollection
        @Enumerated(EnumType.STRING)
        Set<Employee.Status> states = new HashSet<>();

        @ElementCollection
        @OrderBy("street desc")
        Set<Employee.Address> addresses = new HashSet<>();
    }

    @Test
    void changesElementCollectionsInPlace() throws SQLException {
        Contact written = new Contact();
        written.aliases.addAll(Set.of("secret a", "secret b"));
        written.results.putAll(Map.of("secret x", new BigDecimal("7319.10"), "secret y", new BigDecimal("7319.20")));
        written.phones.addAll(List.of("secret 1", "secret 2", "secret 3"));
        written.states.addAll(Set.of(Employee.Status.values()));
        written.addresses.addAll(
                Set.of(new Employee.Address("secret a", "open"), new Employee.Address("secret b", "open")));
        persist(written);
        withContact(contact -> {
            contact.aliases.remove("secret a");
            contact.aliases.add("secret c");
            contact.results.remove("secret x");
            contact.results.put("secret y", new BigDecimal("7319.30"));
            contact.results.put("secret z", new BigDecimal("7319.40"));
            contact.phones.remove(0);
            contact.states.remove(Employee.Status.ON_LEAVE);
            contact.addresses.remove(new Employee.Address("secret a", "open"));
            contact.addresses.add(new Employee.Address("secret c", "open"));
        });
        withContact(contact -> {
            assertThat(contact.aliases).containsExactlyInAnyOrder("secret b", "secret c");
            assertThat(contact.results)
                    .containsOnly(
                            entry("secret y", new BigDecimal("7319.30")), entry("secret z", new BigDecimal("7319.40")));
            assertThat(contact.phones).containsExactly("secret 2", "secret 3");
            assertThat(contact.states).containsExactly(Employee.Status.ACTIVE);
            assertThat(contact.addresses).map(Employee.Address::street).containsExactly("secret c", "secret b");
        });
        assertThat(list("select id from Contact c where 'secret c' member of c.aliases"
                        + " and c.results['secret z'] > 7319.35 and c.phones[0] = 'secret 2'"))
                .containsExactly(0L);
        assertThat(confidentialColumns("contact_results")).containsExactlyInAnyOrder("results", "results_key");
    }

    private void withContact(Consumer<Contact> work) {
        factory.inTransaction(session -> work.accept(session.find(Contact.class, 0L)));
    }

    @Embeddable
    record Money(BigDecimal amount, Currency currency) {}

    @Embeddable
    record Policy(LocalDate since, Money cover) {}

    /** Java types that Hibernate converts by itself. */
    @Entity(name = "Oddments")
    @Access(AccessType.FIELD)
    static class Oddments {
        @Id
        long id;

        @Confidential
        char initial = 's';

        @Confidential
        byte tiny = -3;

        @Confidential
        float ratio = 7319.5f;

        @Confidential
        BigInteger huge = BigInteger.TEN.pow(30);

        @Confidential
        Duration leave = Duration.ofHours(5);

        @Confidential
        Year joined = Year.of(2031);

        @Confidential
        Locale tongue = Locale.CANADA_FRENCH;

        @Confidential
        char[] pin = "secret pin".toCharArray();

        @Confidential
        @Nationalized
        String national = "secret ü";

        @Confidential
        @Convert(converter = YesNoConverter.class)
        boolean smoker = true;

        @Confidential
        OffsetDateTime signed = OffsetDateTime.parse("2031-05-06T07:08:09Z");

        @Confidential
        @TimeZoneStorage(TimeZoneStorageType.COLUMN)
        ZonedDateTime met = ZonedDateTime.parse("2031-05-06T07:08:09+05:30");

        @Confidential
        @Embedded
        Policy policy =
                new Policy(LocalDate.of(2031, 1, 1), new Money(new BigDecimal("7319.99"), Currency.getInstance("CHF")));
    }

    @Test
    void storesWhatHibernateConverts() throws SQLException {
        assertThat(find(Oddments.class, persist(new Oddments()).id))
                .usingRecursiveComparison()
                .isEqualTo(new Oddments());
        assertThat(confidentialColumns("oddments")).hasSize(16).doesNotContain("id");
        assertThat(list("select id from Oddments where smoker and initial = 's' and policy.cover.amount > 7319.5"))
                .containsExactly(0L);
    }

    @Embeddable
    static class Therapy {
        String clinic = "secret clinic";
    }

    @Embeddable
    @DiscriminatorValue("secret kind")
    static class Dialysis extends Therapy {
        Integer sessions = 3;
    }

    @Entity(name = "Treated")
    static class Treated extends Identified {
        @Confidential
        @Embedded
        Therapy therapy = new Dialysis();
    }

    @Test
    void hidesTheClassOfAnEmbeddable() {
        assertThat(find(Treated.class, persist(new Treated()).id).therapy).isInstanceOf(Dialysis.class);
    }

    @Test
    void storesThroughGetters() {
        DdlTest.Getters written = new DdlTest.Getters();
        written.setSSN("secret number");
        persist(written);
        assertThat(find(DdlTest.Getters.class, 0).getSSN()).isEqualTo("secret number");
    }

    @Test
    void acceptsItsOwnSchema() throws SQLException {
        start("validate").close();
        // The first update gives the unique keys names of Hibernate's own.
        start("update").close();
        List<String> before = Databases.run(fedb.directUrl(), "SELECT version FROM fedb.catalog");
        start("update").close();
        assertThat(Databases.run(fedb.directUrl(), "SELECT version FROM fedb.catalog"))
                .isEqualTo(before);
    }

    private static <T extends Identified> T withId(long id, T entity) {
        entity.id = id;
        return entity;
    }
}
