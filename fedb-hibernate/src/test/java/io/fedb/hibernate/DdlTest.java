package io.fedb.hibernate;

import static io.fedb.hibernate.Bootstrap.ddl;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.OrderColumn;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.hibernate.Version;
import org.hibernate.annotations.Temporal;
import org.hibernate.boot.model.naming.Identifier;
import org.hibernate.boot.model.naming.PhysicalNamingStrategyStandardImpl;
import org.hibernate.engine.jdbc.env.spi.JdbcEnvironment;
import org.hibernate.envers.Audited;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DdlTest {
    @Test
    void marksEachKindOfAttribute() {
        String ddl = ddl(Employee.class);
        assertThat(ddl)
                .contains("email varchar(80) CONFIDENTIAL not null unique")
                .contains("salary numeric(12,2) CONFIDENTIAL")
                .contains("\"Grade\" varchar(3) CONFIDENTIAL default 'n/a'")
                .contains("status varchar(255) CONFIDENTIAL check")
                .contains("formerStatus smallint CONFIDENTIAL check")
                .contains("review date CONFIDENTIAL")
                .contains("badge varchar(36) CONFIDENTIAL")
                .contains("notes text CONFIDENTIAL")
                .contains("hired timestamp(6) with time zone CONFIDENTIAL")
                .contains("remote boolean CONFIDENTIAL not null");
        assertThat(marked(ddl, "Employee"))
                .contains("name", "street", "office_street", "iban", "bic")
                .doesNotContain("id", "version", "team", "city", "office_city");
        assertThat(marked(ddl, "health")).containsExactly("allergy");
        assertThat(marked(ddl, "phone")).containsExactly("phones");
    }

    @Entity(name = "Getters")
    static class Getters {
        private long key;
        private String secret;

        @Id
        long getId() {
            return key;
        }

        void setId(long id) {
            key = id;
        }

        @Confidential
        String getSSN() {
            return secret;
        }

        void setSSN(String ssn) {
            secret = ssn;
        }
    }

    @Test
    void followsPropertyAccess() {
        assertThat(marked(ddl(Getters.class), "Getters")).containsExactly("SSN");
    }

    @Entity(name = "Party")
    @Inheritance(strategy = InheritanceType.TABLE_PER_CLASS)
    abstract static class Party extends Identified {
        @Confidential
        String name;
    }

    @Entity(name = "Company")
    static class Company extends Party {
        @Confidential
        String taxId;
    }

    @Entity(name = "Payment")
    @Inheritance(strategy = InheritanceType.JOINED)
    static class Payment extends Identified {
        @Confidential
        long cents;
    }

    @Entity(name = "CardPayment")
    static class CardPayment extends Payment {
        @Confidential
        String card;
    }

    @Entity(name = "Note")
    static class Note extends Identified {}

    @Entity(name = "PrivateNote")
    static class PrivateNote extends Note {
        @Confidential
        String body;
    }

    @Test
    void followsEachKindOfInheritance() {
        String ddl = ddl(Party.class, Company.class, Payment.class, CardPayment.class, Note.class, PrivateNote.class);
        assertThat(marked(ddl, "Company")).containsExactlyInAnyOrder("name", "taxId");
        assertThat(marked(ddl, "Payment")).containsExactly("cents");
        assertThat(marked(ddl, "CardPayment")).containsExactly("card");
        assertThat(marked(ddl, "Note")).containsExactly("body");
    }

    @Entity(name = "Contact")
    static class Contact extends Identified {
        @ElementCollection
        @OrderColumn
        List<Employee.Address> addresses;

        @ElementCollection
        Map<String, Employee.Address> homes;

        @Confidential
        @ElementCollection
        Set<String> aliases;
    }

    @Test
    void followsCollections() {
        String ddl = ddl(Contact.class);
        assertThat(marked(ddl, "Contact_addresses")).containsExactly("street");
        assertThat(marked(ddl, "Contact_homes")).containsExactly("street");
        assertThat(marked(ddl, "Contact_aliases")).containsExactly("aliases");
    }

    @Entity(name = "Chart")
    @Audited
    static class Chart extends Identified {
        @Confidential
        String name;

        @Embedded
        Employee.Address address;
    }

    @Entity(name = "Ward")
    @Audited
    static class Ward extends Identified {
        String name;
    }

    @Test
    void marksAuditCopies() {
        String ddl = ddl(Chart.class, Ward.class);
        assertThat(marked(ddl, "Chart_AUD")).containsExactlyInAnyOrder("name", "street");
        assertThat(marked(ddl, "Ward_AUD")).isEmpty();
    }

    @Entity(name = "Visit")
    @Audited
    static class Visit extends Identified {}

    @Entity(name = "Surgery")
    @Audited
    static class Surgery extends Visit {
        @Confidential
        String organ;
    }

    @Entity(name = "Claim")
    @Audited
    @Inheritance(strategy = InheritanceType.TABLE_PER_CLASS)
    static class Claim extends Identified {
        @Confidential
        String cause;
    }

    @Entity(name = "Appeal")
    @Audited
    static class Appeal extends Claim {
        @Confidential
        String ground;
    }

    @Test
    void marksAuditCopiesOfSubclasses() {
        String ddl = ddl(Visit.class, Surgery.class, Claim.class, Appeal.class);
        assertThat(marked(ddl, "Visit_AUD")).containsExactly("organ");
        assertThat(marked(ddl, "Claim_AUD")).containsExactly("cause");
        assertThat(marked(ddl, "Appeal_AUD")).containsExactlyInAnyOrder("cause", "ground");
    }

    @Entity(name = "Logged")
    @org.hibernate.annotations.Audited
    @Inheritance(strategy = InheritanceType.JOINED)
    static class Logged extends Identified {
        @Confidential
        String name;

        @Confidential
        @ElementCollection
        Set<String> tags;
    }

    @Entity(name = "LoggedLeaf")
    static class LoggedLeaf extends Logged {
        @Confidential
        String extra;
    }

    @Entity(name = "Dated")
    @Temporal
    static class Dated extends Identified {
        @Confidential
        String name;
    }

    @Test
    void marksHibernatesOwnHistory() {
        assumeFalse(Version.getVersionString().startsWith("6."), "Hibernate 6 keeps no history of its own");
        String ddl = ddl(
                Map.of("hibernate.temporal.table_strategy", "HISTORY_TABLE"),
                Logged.class,
                LoggedLeaf.class,
                Dated.class);
        assertThat(marked(ddl, "Logged_AUD")).containsExactly("name");
        assertThat(marked(ddl, "Logged_tags_AUD")).containsExactly("tags");
        assertThat(marked(ddl, "LoggedLeaf_AUD")).containsExactly("extra");
        assertThat(marked(ddl, "Dated_history")).containsExactly("name");
    }

    static class Prefixing extends PhysicalNamingStrategyStandardImpl {
        @Override
        public Identifier toPhysicalColumnName(Identifier name, JdbcEnvironment environment) {
            return Identifier.toIdentifier(name.getText().equals("name") ? "c_name" : name.getText());
        }
    }

    @Test
    void marksAuditCopiesUnderOtherNames() {
        Map<String, Object> settings = Map.of(
                "org.hibernate.envers.audit_table_prefix", "old_",
                "org.hibernate.envers.audit_table_suffix", "_log",
                "hibernate.physical_naming_strategy", new Prefixing());
        assertThat(marked(ddl(settings, Chart.class), "old_Chart_log")).containsExactlyInAnyOrder("c_name", "street");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TEXT                          | TEXT CONFIDENTIAL
            character varying (9) unique  | character varying (9) CONFIDENTIAL unique
            numeric(12, 2) not null       | numeric(12, 2) CONFIDENTIAL not null
            double precision default 0    | double precision CONFIDENTIAL default 0
            time(3) without time zone     | time(3) without time zone CONFIDENTIAL
            timestamptz                   | timestamptz CONFIDENTIAL
            int8 check (n > 0)            | int8 CONFIDENTIAL check (n > 0)
            text confidential not null    | text CONFIDENTIAL not null
            text confidential optional    | text CONFIDENTIAL
            """)
    void putsTheWordAfterTheType(String definition, String expected) {
        assertThat(ColumnDefinition.declare(definition, "CONFIDENTIAL")).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"jsonb", "oid", "interval", "text[]", "varchar(9) array", "time(6) with time zone", "textual"})
    void knowsWhichTypesAreNotStored(String definition) {
        assertThat(ColumnDefinition.isStorable(definition)).isFalse();
    }

    private static List<String> marked(String ddl, String table) {
        String create = ddl.lines()
                .filter(line -> line.startsWith("create table " + table + " ("))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No table " + table + " in " + ddl));
        return Pattern.compile("(?:\\(|, )(\\w+) \\w+(?:\\([\\d,]+\\))? CONFIDENTIAL")
                .matcher(create)
                .results()
                .map(column -> column.group(1))
                .toList();
    }
}
