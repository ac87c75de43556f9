package io.fedb.bench;

import io.fedb.samples.clinic.Department;
import io.fedb.samples.clinic.Invoice;
import io.fedb.samples.clinic.InvoiceRepository;
import io.fedb.samples.clinic.Patient;
import io.fedb.samples.clinic.PatientRepository;
import jakarta.persistence.EntityManager;
import java.sql.Connection;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.hibernate.SessionFactory;
import org.hibernate.boot.MetadataBuilder;
import org.hibernate.boot.MetadataSources;
import org.hibernate.boot.registry.BootstrapServiceRegistryBuilder;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.boot.registry.classloading.internal.ClassLoaderServiceImpl;
import org.springframework.data.jpa.repository.support.JpaRepositoryFactory;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.support.TransactionTemplate;

/** The clinic sample's entities and Spring Data repositories on one connection, in a schema for each kind of storage. */
final class Clinic {
    static final int PATIENTS = 10_000;
    static final int INVOICES_EACH = 2;

    private static final int BATCH = 500;

    /** They outlive a benchmark's turn, as its connection does. */
    private static final Map<Seat, Clinic> RUNNING = new HashMap<>();

    private record Seat(Connection connection, Storage storage) {}

    /** How the attributes that the sample calls confidential are stored. */
    private enum Storage {
        PLAINTEXT,
        CONVERTER,
        CONFIDENTIAL;

        String schema() {
            return "clinic_" + name().toLowerCase(Locale.ROOT);
        }
    }

    final PatientRepository patients;
    final InvoiceRepository invoices;
    final TransactionTemplate reading;
    final TransactionTemplate writing;

    private final SessionFactory factory;

    private Clinic(Connection connection, Storage storage, String schemaAction) {
        var bootstrap = new BootstrapServiceRegistryBuilder();
        if (storage != Storage.CONFIDENTIAL) {
            bootstrap.applyClassLoaderService(new WithoutFedb());
        }
        MetadataBuilder mapping = new MetadataSources(new StandardServiceRegistryBuilder(bootstrap.build())
                        .applySetting(
                                "jakarta.persistence.nonJtaDataSource",
                                new SingleConnectionDataSource(connection, true))
                        .applySetting("hibernate.default_schema", storage.schema())
                        .applySetting("hibernate.hbm2ddl.auto", schemaAction)
                        .applySetting("hibernate.hbm2ddl.create_namespaces", true)
                        .applySetting("hibernate.jdbc.batch_size", BATCH)
                        .applySetting("hibernate.order_inserts", true)
                        .build())
                .addAnnotatedClasses(Patient.class, Invoice.class)
                .getMetadataBuilder();
        if (storage == Storage.CONVERTER) {
            List.of(new FieldCipher.Text(), new FieldCipher.Date(), new FieldCipher.Money())
                    .forEach(converter -> mapping.applyAttributeConverter(converter, true));
        }
        factory = mapping.build().buildSessionFactory();
        EntityManager manager = SharedEntityManagerCreator.createSharedEntityManager(factory);
        var repositories = new JpaRepositoryFactory(manager);
        patients = repositories.getRepository(PatientRepository.class);
        invoices = repositories.getRepository(InvoiceRepository.class);
        var transactions = new JpaTransactionManager(factory);
        writing = new TransactionTemplate(transactions);
        reading = new TransactionTemplate(transactions);
        reading.setReadOnly(true);
    }

    static Clinic on(Connection connection, Side side) {
        Storage storage = side.isConfidential()
                ? Storage.CONFIDENTIAL
                : side == Side.CONVERTER ? Storage.CONVERTER : Storage.PLAINTEXT;
        return RUNNING.computeIfAbsent(new Seat(connection, storage), seat -> new Clinic(connection, storage, "none"));
    }

    static void stopAll() {
        RUNNING.values().forEach(clinic -> clinic.factory.close());
        RUNNING.clear();
    }

    static void load(Connection connection, Side side) {
        for (Storage storage : Storage.values()) {
            if (side.isConfidential() == (storage == Storage.CONFIDENTIAL)) {
                new Clinic(connection, storage, "create-only").fill();
            }
        }
    }

    /** The patients get the ids from 1, and their values follow from those. */
    private void fill() {
        writing.executeWithoutResult(status -> IntStream.rangeClosed(1, PATIENTS)
                .forEach(id -> {
                    Patient patient = patients.save(new Patient(
                            Patients.ssn(id),
                            "First" + id,
                            Patients.name(id),
                            LocalDate.ofEpochDay(id),
                            id + "@example.test",
                            "Influenza"));
                    for (int i = 0; i < INVOICES_EACH; i++) {
                        invoices.save(invoice(patient));
                    }
                }));
        factory.close();
    }

    static Invoice invoice(Patient patient) {
        return new Invoice(patient, Department.CARDIOLOGY, Patients.money(patient.getId()));
    }

    /** Hibernate as it is when fedb-hibernate is not on the class path, so that the annotation means nothing. */
    private static final class WithoutFedb extends ClassLoaderServiceImpl {
        private static final long serialVersionUID = 1;

        @Override
        public <S> Collection<S> loadJavaServices(Class<S> contract) {
            return super.loadJavaServices(contract).stream()
                    .filter(service -> !service.getClass().getName().startsWith("io.fedb."))
                    .toList();
        }
    }
}
