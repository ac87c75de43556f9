package io.fedb.samples.demo;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.reducing;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.samples.clinic.Invoice;
import io.fedb.samples.clinic.Patient;
import io.fedb.samples.demo.SyntheticRecords.Chart;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** Runs the demo at a small size, and compares its answers with those worked out from the generated records. */
class DemoTest {
    private static final List<Chart> CHARTS =
            IntStream.range(0, 2_500).mapToObj(SyntheticRecords::chart).toList();
    private static final List<Patient> PATIENTS =
            CHARTS.stream().map(Chart::patient).toList();
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private static Deployment deployment;
    private static JdbcTemplate postgres;
    private static String report;

    @BeforeAll
    static void runTheTour() throws Exception {
        deployment = Deployment.start(0);
        postgres =
                new JdbcTemplate(new DriverManagerDataSource(deployment.fedb().directUrl()));
        StringWriter text = new StringWriter();
        new Tour(deployment, CHARTS.size(), new PrintWriter(text)).run();
        report = text.toString();
    }

    @AfterAll
    static void stopsEverything() {
        deployment.close();
        assertThat(ProcessHandle.current().descendants()).noneMatch(ProcessHandle::isAlive);
    }

    @Test
    void reportShowsValuesBesideIdentifiers() throws Exception {
        long stored = postgres.queryForObject("SELECT ssn FROM patient WHERE id = 1", Long.class);
        assertThat(report)
                .contains("Loaded 2,500 patients")
                .containsPattern("ssn +" + PATIENTS.get(0).getSsn() + " +\\| ssn +" + stored);
        assertThat(deployment.serverStatus()).contains("software mode");
    }

    @Test
    void reportHasTheRightPagesAndTotals() {
        List<Patient> byBirth =
                PATIENTS.stream().sorted(comparing(Patient::getBirthDate)).toList();
        assertThat(report)
                .containsSubsequence(byBirth.subList(1_250, 1_255).stream()
                        .map(Patient::getLastName)
                        .toList())
                .contains("from " + named(Tour.samplePrefix()).size() + " patients");
        totals(invoice -> invoice.getPatient().getDiagnosis())
                .forEach((diagnosis, total) -> assertThat(report)
                        .containsPattern(String.format(Locale.ROOT, "%s .* %,.2f", diagnosis, total)));
    }

    @Test
    void postgresHoldsOnlyIdentifiers() {
        String rows = postgres.queryForObject(
                "SELECT string_agg(row(ssn, first_name, last_name, birth_date, email, diagnosis, amount)::text, '')"
                        + " FROM patient p JOIN invoice i ON i.patient_id = p.id",
                String.class);
        assertThat(rows).matches("[-\\d(),]+").doesNotContain("-00-");
    }

    @Test
    void findsBySsn() throws Exception {
        Patient patient = PATIENTS.get(1_234);
        JsonNode found = get("/patients?ssn=" + patient.getSsn());
        assertThat(found.get("email").asString()).isEqualTo(patient.getEmail());
        assertThat(found.get("birthDate").asString())
                .isEqualTo(patient.getBirthDate().toString());
        assertThat(get("/patients/" + found.get("id") + "/invoices"))
                .hasSameSizeAs(CHARTS.get(1_234).invoices());
        assertThat(send("GET", "/patients?ssn=000-00-0000", "").statusCode()).isEqualTo(404);
    }

    @Test
    void searchesSortsAndPages() throws Exception {
        List<String> expected = named("ka").stream()
                .sorted(comparing(Patient::getLastName).reversed().thenComparing(Patient::getSsn))
                .map(Patient::getSsn)
                .toList();
        JsonNode page = get("/patients?name=KA&sort=lastName,desc&sort=ssn&size=10&page=2");
        assertThat(page.get("content").findValuesAsString("ssn")).isEqualTo(expected.subList(20, 30));
        assertThat(page.at("/page/totalElements").asInt()).isEqualTo(expected.size());
        assertThat(get("/patients?name=%25").get("content")).isEmpty();
        assertThat(send("GET", "/patients?sort=height", "").statusCode()).isEqualTo(400);
    }

    @Test
    void totalsTheBills() throws Exception {
        Map<String, BigDecimal> reported = new HashMap<>();
        get("/billing/departments")
                .forEach(row -> reported.put(
                        row.get("department").asString(),
                        row.get("total").decimalValue().setScale(2)));
        assertThat(reported).isEqualTo(totals(invoice -> invoice.getDepartment().name()));
    }

    @Test
    void registersAndUpdates() throws Exception {
        String form = """
                {"ssn": "000-00-0001", "firstName": "Test", "lastName": "0", "birthDate": "2001-02-03",
                 "email": "test@example.test", "diagnosis": "Pending"}""";
        HttpResponse<String> created = send("POST", "/patients", form);
        assertThat(created.statusCode()).isEqualTo(201);
        assertThat(send("POST", "/patients", form).statusCode()).isEqualTo(409);
        assertThat(send("POST", "/patients", form.replace("000-00-0001", "1")).statusCode())
                .isEqualTo(400);

        String path = "/patients/" + JSON.readTree(created.body()).get("id");
        send("PUT", path + "/diagnosis", "{\"diagnosis\": \"Recovered\"}");
        assertThat(get(path).get("diagnosis").asString()).isEqualTo("Recovered");
    }

    private static List<Patient> named(String prefix) {
        return PATIENTS.stream()
                .filter(patient ->
                        patient.getLastName().toLowerCase(Locale.ROOT).startsWith(prefix))
                .toList();
    }

    private static Map<String, BigDecimal> totals(Function<Invoice, String> key) {
        return CHARTS.stream()
                .flatMap(chart -> chart.invoices().stream())
                .collect(groupingBy(key, reducing(BigDecimal.ZERO, Invoice::getAmount, BigDecimal::add)));
    }

    private static JsonNode get(String path) throws Exception {
        HttpResponse<String> response = send("GET", path, "");
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body());
    }

    private static HttpResponse<String> send(String method, String path, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(deployment.apiUrl() + path))
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofString(body))
                .build();
        return HTTP.send(request, BodyHandlers.ofString());
    }
}
