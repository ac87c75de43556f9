package io.fedb.bench;

import static io.fedb.bench.Answers.check;

import io.fedb.samples.clinic.Invoice;
import io.fedb.samples.clinic.Patient;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** Requests to the clinic, a transaction each, of which nine in ten only read. */
public class ClinicBenchmark extends Client {
    /** Reads a patient by id, a patient by SSN or a patient's invoices; changes a diagnosis or adds an invoice. */
    @Benchmark
    public void clinicMix() {
        request(true);
    }

    /** The same with no search for a confidential value, which a converter cannot do. */
    @Benchmark
    public void clinicById() {
        request(false);
    }

    private void request(boolean searches) {
        Clinic clinic = Clinic.on(connection, side);
        int id = 1 + random(Clinic.PATIENTS);
        int choice = random(20);
        (choice < 2 ? clinic.writing : clinic.reading).executeWithoutResult(status -> {
            if (choice == 0) {
                patient(clinic, id, false).setDiagnosis("Diagnosis " + random(1_000_000));
            } else if (choice == 1) {
                clinic.invoices.save(Clinic.invoice(clinic.patients.getReferenceById((long) id)));
            } else if (choice < 8) {
                List<Invoice> invoices = clinic.invoices.findByPatientIdOrderById(id);
                check(invoices.size() >= Clinic.INVOICES_EACH);
                invoices.forEach(invoice -> check(invoice.getAmount().compareTo(Patients.money(id)) == 0));
            } else {
                patient(clinic, id, searches && choice < 14);
            }
        });
    }

    private static Patient patient(Clinic clinic, int id, boolean bySsn) {
        Patient patient = (bySsn ? clinic.patients.findBySsn(Patients.ssn(id)) : clinic.patients.findById((long) id))
                .orElseThrow();
        check(patient.getId() == id && patient.getLastName().equals(Patients.name(id)));
        return patient;
    }
}
