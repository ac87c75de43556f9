package io.fedb.samples.demo;

import io.fedb.samples.clinic.InvoiceRepository;
import io.fedb.samples.clinic.Patient;
import io.fedb.samples.clinic.PatientRepository;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.support.TransactionTemplate;

/** Loads the clinic, then runs its queries and prints each answer beside the rows that PostgreSQL has for it. */
final class Tour {
    private static final int PATIENTS_PER_TRANSACTION = 2_000;
    private static final int PAGE_SIZE = 5;
    private static final int LOOKUPS = 1_000;
    private static final int RUNS = 5;

    private final PatientRepository patients;
    private final InvoiceRepository invoices;
    private final TransactionTemplate transactions;
    /** Stock pgjdbc, straight to PostgreSQL: the view of an administrator, or of anyone with a backup. */
    private final JdbcTemplate postgres;

    private final int patientCount;
    private final PrintWriter out;

    Tour(Deployment deployment, int patientCount, PrintWriter out) {
        patients = deployment.clinic().getBean(PatientRepository.class);
        invoices = deployment.clinic().getBean(InvoiceRepository.class);
        transactions = deployment.clinic().getBean(TransactionTemplate.class);
        postgres =
                new JdbcTemplate(new DriverManagerDataSource(deployment.fedb().directUrl()));
        this.patientCount = patientCount;
        this.out = out;
    }

    void run() {
        load();
        lookUpBySsn();
        searchByName();
        page();
        total();
    }

    private void load() {
        out.println(format("Loading %,d synthetic patients through Hibernate...", patientCount));
        long start = System.nanoTime();
        for (int first = 0; first < patientCount; first += PATIENTS_PER_TRANSACTION) {
            List<SyntheticRecords.Chart> charts = IntStream.range(
                            first, Math.min(first + PATIENTS_PER_TRANSACTION, patientCount))
                    .mapToObj(SyntheticRecords::chart)
                    .toList();
            transactions.executeWithoutResult(transaction -> charts.forEach(chart -> {
                patients.save(chart.patient());
                invoices.saveAll(chart.invoices());
            }));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        postgres.execute("ANALYZE patient, invoice");
        out.println(
                format("Loaded %,d patients and %,d invoices in %.1f s", patients.count(), invoices.count(), seconds));
    }

    private void lookUpBySsn() {
        List<String> ssns = IntStream.range(0, LOOKUPS)
                .mapToObj(i -> SyntheticRecords.chart((int) ((long) i * patientCount / LOOKUPS))
                        .patient()
                        .getSsn())
                .toList();
        Patient patient = timed(
                format("Lookup by SSN: findBySsn(\"%s\")", ssns.get(0)),
                LOOKUPS,
                run -> patients.findBySsn(ssns.get(run)).orElseThrow());
        List<String> columns = List.of("ssn", "first_name", "last_name", "birth_date", "email", "diagnosis");
        List<?> values = List.of(
                patient.getSsn(),
                patient.getFirstName(),
                patient.getLastName(),
                patient.getBirthDate(),
                patient.getEmail(),
                patient.getDiagnosis());
        List<?> stored = stored("SELECT " + String.join(", ", columns) + " FROM patient WHERE id = " + patient.getId())
                .get(1);
        List<Integer> indexes = IntStream.range(0, columns.size()).boxed().toList();
        SideBySide.print(
                out,
                table(List.of("id", patient.getId()), indexes, i -> List.of(columns.get(i), values.get(i))),
                table(List.of("id", patient.getId()), indexes, i -> List.of(columns.get(i), stored.get(i))));
    }

    private void searchByName() {
        String prefix = samplePrefix();
        PageRequest first = PageRequest.of(0, PAGE_SIZE, Sort.by("lastName", "firstName", "id"));
        printPage(timed(
                format("Name search: findByLastNameStartingWithIgnoreCase(\"%s\"), by name", prefix),
                RUNS,
                run -> patients.findByLastNameStartingWithIgnoreCase(prefix, first)));
    }

    private void page() {
        PageRequest middle = PageRequest.of(patientCount / PAGE_SIZE / 2, PAGE_SIZE, Sort.by("birthDate", "id"));
        printPage(timed("Paging: the middle page of findAll, by birth date", RUNS, run -> patients.findAll(middle)));
    }

    private void total() {
        SideBySide.print(
                out,
                table(
                        List.of("department", "invoices", "sum(amount)"),
                        timed("Billing totals by department", RUNS, run -> invoices.totalsByDepartment()),
                        row -> List.of(row.department(), row.invoices(), format("%,.2f", row.total()))),
                stored("SELECT DISTINCT ON (department) department, id, amount FROM invoice ORDER BY department, id"));
        SideBySide.print(
                out,
                table(
                        List.of("diagnosis", "invoices", "sum(amount)"),
                        timed("Billing totals by diagnosis", RUNS, run -> invoices.totalsByDiagnosis()),
                        row -> List.of(row.diagnosis(), row.invoices(), format("%,.2f", row.total()))),
                stored("SELECT count(*) AS patients, count(DISTINCT diagnosis) AS distinct_diagnoses FROM patient"));
    }

    /** The start of a last name that the load contains. */
    static String samplePrefix() {
        return SyntheticRecords.chart(0).patient().getLastName().substring(0, 4).toLowerCase(Locale.ROOT);
    }

    private void printPage(Page<Patient> page) {
        String ids = page.map(Patient::getId).getContent().toString();
        SideBySide.print(
                out,
                table(
                        List.of("id", "last_name", "first_name", "birth_date"),
                        page.getContent(),
                        row -> List.of(row.getId(), row.getLastName(), row.getFirstName(), row.getBirthDate())),
                stored("SELECT id, last_name, birth_date FROM unnest(ARRAY" + ids + ") WITH ORDINALITY AS page (id, n)"
                        + " JOIN patient USING (id) ORDER BY n"));
        out.println(format(
                "  Page %,d of %,d, from %,d patients",
                page.getNumber() + 1, page.getTotalPages(), page.getTotalElements()));
    }

    /** Prints the title with the median time, and gives the first run's answer. */
    private <T> T timed(String title, int runs, IntFunction<T> query) {
        List<T> answers = new ArrayList<>();
        long[] nanos = new long[runs];
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            answers.add(query.apply(run));
            nanos[run] = System.nanoTime() - start;
        }
        Arrays.sort(nanos);
        out.println(format("%n%s  [%.1f ms, median of %,d]", title, nanos[runs / 2] / 1e6, runs));
        return answers.get(0);
    }

    private List<List<?>> stored(String sql) {
        var rows = postgres.queryForList(sql);
        return table(List.copyOf(rows.get(0).keySet()), rows, row -> new ArrayList<>(row.values()));
    }

    private static <T> List<List<?>> table(List<?> header, List<T> rows, Function<T, List<?>> cells) {
        List<List<?>> table = new ArrayList<>();
        table.add(header);
        rows.forEach(row -> table.add(cells.apply(row)));
        return table;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String format, Object... arguments) {
        return String.format(Locale.ROOT, format, arguments);
    }
}
