package io.fedb.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.fedb.cli.Fedb;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.Lob;
import jakarta.persistence.SecondaryTable;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.hibernate.envers.AuditReader;
import org.hibernate.envers.AuditReaderFactory;
import org.hibernate.envers.AuditTable;
import org.hibernate.envers.Audited;
import org.hibernate.envers.query.AuditEntity;
import org.junit.jupiter.api.Test;

/** Envers keeps its history in confidential columns, and that history outlives the rows. */
class AuditTest extends OneFactory {
    AuditTest() {
        super(Patient.class, Inpatient.class, Ward.class);
    }

    /** Envers cannot read a record back. */
    @Embeddable
    static class Address {
        @Confidential
        String street;

        String city = "open city";

        Address() {}

        Address(String street) {
            this.street = street;
        }
    }

    @Entity(name = "Patient")
    @Audited(withModifiedFlag = true)
    @AuditTable("patient_history")
    @Inheritance(strategy = InheritanceType.JOINED)
    @SecondaryTable(name = "chart")
    static class Patient extends Identified {
        @Confidential
        @Column(unique = true)
        String name;

        @Confidential
        @Lob
        @Column(table = "chart")
        String notes;

        @Confidential
        @Convert(converter = Employee.MonthConverter.class)
        YearMonth review;

        @Embedded
        Address address;

        @Confidential
        @ElementCollection
        Set<String> tags = new HashSet<>();

        @Confidential
        @ElementCollection
        Map<String, String> results = new HashMap<>();

        @ElementCollection
        List<Address> homes = new ArrayList<>();
    }

    @Entity(name = "Inpatient")
    @Audited
    static class Inpatient extends Patient {
        @Confidential
        @Enumerated(EnumType.STRING)
        Employee.Status status;
    }

    /** The same names, in clear. */
    @Entity(name = "Ward")
    @Audited
    static class Ward extends Identified {
        String name;

        @ElementCollection
        Set<String> tags;
    }

    @Test
    void keepsHistoryThroughDeletionAndCollection() throws SQLException {
        Inpatient patient = new Inpatient();
        patient.name = "secret first";
        patient.notes = "secret notes ".repeat(100);
        patient.review = YearMonth.of(2031, 5);
        patient.status = Employee.Status.ON_LEAVE;
        patient.address = new Address("secret street");
        persist(patient);
        change(0, current -> current.name = "secret second");
        change(0, current -> current.name = "secret third");
        factory.inTransaction(session -> session.remove(session.find(Patient.class, 0L)));
        StringWriter output = new StringWriter();
        assertThat(Fedb.run(new PrintWriter(output, true), "collect", "--database", Databases.uri(fedb)))
                .as("%s", output)
                .isZero();

        audit(reader -> {
            List<Number> revisions = reader.getRevisions(Patient.class, 0L);
            assertThat(revisions.subList(0, 3))
                    .map(revision -> reader.find(Patient.class, 0L, revision).name)
                    .containsExactly("secret first", "secret second", "secret third");
            assertThat(reader.find(Patient.class, 0L, revisions.get(0)))
                    .extracting("notes", "review", "status", "address.street")
                    .containsExactly(patient.notes, patient.review, patient.status, "secret street");
            List<?> names = reader.createQuery()
                    .forRevisionsOfEntity(Patient.class, false, false)
                    .add(AuditEntity.property("name").like("secret %d"))
                    .add(AuditEntity.property("name").hasChanged())
                    .addProjection(AuditEntity.selectEntity(false))
                    .addOrder(AuditEntity.property("name").desc())
                    .getResultList();
            assertThat(names).extracting("name").containsExactly("secret third", "secret second");
        });
        assertThat(confidentialColumns("patient_history")).containsExactlyInAnyOrder("name", "review", "street");
        assertThat(confidentialColumns("chart_aud")).containsExactly("notes");
        assertThat(confidentialColumns("inpatient_aud")).containsExactly("status");
        assertThat(confidentialColumns("ward_aud")).isEmpty();
    }

    @Test
    void keepsTheHistoryOfCollections() throws SQLException {
        Patient patient = new Patient();
        patient.id = 1;
        patient.tags.addAll(Set.of("secret a", "secret b"));
        patient.results.put("secret test", "secret low");
        patient.homes.add(new Address("secret old"));
        persist(patient);
        change(1, current -> {
            current.tags.remove("secret a");
            current.tags.add("secret c");
            current.results.put("secret test", "secret high");
            current.homes.set(0, new Address("secret new"));
        });
        audit(reader -> {
            List<Patient> history = reader.getRevisions(Patient.class, 1L).stream()
                    .map(revision -> reader.find(Patient.class, 1L, revision))
                    .toList();
            assertThat(history)
                    .map(past -> Set.copyOf(past.tags))
                    .containsExactly(Set.of("secret a", "secret b"), Set.of("secret b", "secret c"));
            assertThat(history.get(0).results).containsOnly(entry("secret test", "secret low"));
            assertThat(history.get(1).results).containsOnly(entry("secret test", "secret high"));
            assertThat(history).map(past -> past.homes.get(0).street).containsExactly("secret old", "secret new");
        });
        assertThat(confidentialColumns("patient_homes_aud")).containsExactly("street");
        assertThat(confidentialColumns("ward_tags_aud")).isEmpty();
    }

    private void change(long id, Consumer<Patient> change) {
        factory.inTransaction(session -> change.accept(session.find(Patient.class, id)));
    }

    private void audit(Consumer<AuditReader> work) {
        factory.inTransaction(session -> work.accept(AuditReaderFactory.get(session)));
    }
}
