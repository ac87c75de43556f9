package io.fedb.samples.demo;

import io.fedb.samples.clinic.Department;
import io.fedb.samples.clinic.Invoice;
import io.fedb.samples.clinic.Patient;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** Makes the same record for the same number every time. Names are random syllables, and no SSN is a valid one. */
final class SyntheticRecords {
    static final int MAX_PATIENTS = 1_000_000;

    private static final List<String> SYLLABLES = List.of(
            "ba", "dor", "el", "fen", "gu", "hal", "ix", "jo", "ka", "lum", "mi", "nov", "or", "pe", "qui", "ras", "su",
            "tal", "ur", "vi", "wen", "yo", "zed");
    private static final List<String> DIAGNOSES =
            List.of("Anemia", "Arthritis", "Asthma", "Diabetes", "Eczema", "Hypertension", "Influenza", "Migraine");

    private SyntheticRecords() {}

    record Chart(Patient patient, List<Invoice> invoices) {}

    static Chart chart(int number) {
        SplittableRandom random = new SplittableRandom(number);
        String firstName = name(random, 2);
        String lastName = name(random, 3);
        Patient patient = new Patient(
                ssn(number),
                firstName,
                lastName,
                LocalDate.of(1930, 1, 1).plusDays(random.nextInt(90 * 365)),
                (firstName + "." + lastName + "@example.test").toLowerCase(Locale.ROOT),
                pick(random, DIAGNOSES));
        List<Invoice> invoices = new ArrayList<>();
        for (int count = random.nextInt(1, 4); count > 0; count--) {
            BigDecimal amount = BigDecimal.valueOf(random.nextInt(20_00, 2500_00), 2);
            invoices.add(new Invoice(patient, pick(random, List.of(Department.values())), amount));
        }
        return new Chart(patient, invoices);
    }

    /** Group 00 is never issued. The multiplier is coprime to the modulus, so no two patients share a number. */
    private static String ssn(int number) {
        long shuffled = (number * 738_229L + 41_017) % MAX_PATIENTS;
        return String.format(Locale.ROOT, "9%02d-00-%04d", shuffled / 10_000, shuffled % 10_000);
    }

    private static String name(SplittableRandom random, int syllables) {
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < syllables; i++) {
            name.append(pick(random, SYLLABLES));
        }
        name.setCharAt(0, Character.toUpperCase(name.charAt(0)));
        return name.toString();
    }

    private static <T> T pick(SplittableRandom random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
