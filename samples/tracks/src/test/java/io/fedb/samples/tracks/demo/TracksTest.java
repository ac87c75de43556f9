package io.fedb.samples.tracks.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.samples.tracks.Fix;
import io.fedb.samples.tracks.GpxReader;
import io.fedb.samples.tracks.Position;
import io.fedb.samples.tracks.Recording;
import io.fedb.samples.tracks.Tracks;
import io.fedb.testkit.StatementLog;
import jakarta.persistence.EntityManager;
import java.io.ByteArrayInputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The application through its HTTP interface, on a PostgreSQL that logs all that it is sent. */
class TracksTest {
    private static final Position HOME = new Position(44.512345, -30.254321);
    private static final String GPX = "application/gpx+xml";
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final JsonMapper JSON = new JsonMapper();

    private static StatementLog log;
    private static Deployment deployment;
    private static byte[] file;
    private static List<Recording> recordings;
    private static List<Fix> fixes;

    @BeforeAll
    static void start() throws Exception {
        log = new StatementLog();
        deployment = Deployment.start(log.postgres(), 0);
        file = SyntheticTracks.loop("Past the harbour", HOME, 900, 1);
        recordings = GpxReader.read(new ByteArrayInputStream(file));
        fixes = recordings.get(0).segments().get(0);
    }

    @AfterAll
    static void stop() {
        deployment.close();
        log.postgres().close();
    }

    @Test
    void postgresIsSentOnlyThePointsOutsideAZone() throws Exception {
        long account = deployment.tracks().openAccount("Walker");
        log.drain();
        assertThat(addZone(account, HOME, 150)).isZero();
        long track = importFile(account);
        String sent = log.drain();

        JsonNode stored = get("/tracks/" + track + "/stored");
        assertThat(stored.get("name").asString()).matches("\\d+");
        assertHidden(track, HOME, 150);
        assertThat(StatementLog.linesWith(sent, "harbour", "44.512345", "2024-05"))
                .isEmpty();
        List<Double> inClear = stored.get("rows").findValues("latitude").stream()
                .map(JsonNode::asDouble)
                .toList();
        assertThat(inClear).hasSizeBetween(500, 590);
        assertThat(fixes.stream().map(Fix::latitude).filter(latitude -> sent.contains("'" + latitude + "'")))
                .hasSameElementsAs(inClear);
    }

    @Test
    void aNewZoneProtectsItsOwnersStoredPoints() throws Exception {
        long account = deployment.tracks().openAccount("Walker");
        long track = importFile(account);
        long anothers = importFile(deployment.tracks().openAccount("Hiker"));
        assertThat(hiddenPoints(track)).isZero();

        Position halfway = fixes.get(300).position();
        assertThat(addZone(account, halfway, 100)).isPositive().isEqualTo(hiddenPoints(track));
        assertHidden(track, halfway, 100);
        assertThat(hiddenPoints(anothers)).isZero();
    }

    @Test
    void aZoneWaitsForAnImportThatHasNotCommitted() throws Exception {
        long account = deployment.tracks().openAccount("Walker");
        race(() -> deployment.tracks().add(account, recordings), zoneRequest(account, HOME, 150));
        assertHidden(overview(account).tracks().get(0).getId(), HOME, 150);
    }

    @Test
    void anImportWaitsForAZoneThatHasNotCommitted() throws Exception {
        long account = deployment.tracks().openAccount("Walker");
        race(
                () -> deployment.tracks().addZone(account, HOME, 150),
                post("/accounts/" + account + "/tracks", GPX, file));
        assertHidden(overview(account).tracks().get(0).getId(), HOME, 150);
    }

    @Test
    void refusesBadRequestsAndStoresNothing() throws Exception {
        long account = deployment.tracks().openAccount("Walker");
        String tracks = "/accounts/" + account + "/tracks";
        assertAnswer(
                post(
                        tracks,
                        GPX,
                        new String(file, UTF_8)
                                .replace("</trkseg>", "<trkpt lat='91' lon='0'/></trkseg>")
                                .getBytes(UTF_8)),
                400,
                "from -90 to 90");
        assertAnswer(post(tracks, "text/plain", file), 415, "text/plain");
        assertAnswer(post("/accounts/0/tracks", GPX, file), 404, "No such account");
        assertAnswer(zoneRequest(account, new Position(95, 0), 10), 400, "centre.latitude");
        assertAnswer(
                post(
                        "/accounts/" + account + "/zones",
                        "application/json",
                        "{\"centre\": {\"latitude\": 1}, \"radius\": 100}".getBytes(UTF_8)),
                400,
                "");
        assertAnswer(request("/tracks/0/stored").build(), 404, "No such track");
        assertThat(overview(account).tracks()).isEmpty();
        assertThat(overview(account).zones()).isEmpty();
    }

    @Test
    void thePageIsForThisMachineAlone() throws Exception {
        HttpResponse<String> page = HTTP.send(request("/").build(), BodyHandlers.ofString());
        assertThat(page.body()).contains("As the database sees it");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none';");
        URI address = URI.create(deployment.url());
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.getOutputStream().write("GET /accounts HTTP/1.0\r\nHost: other.test\r\n\r\n".getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 403");
        }
    }

    /** Does the work, starts a rival, and commits once PostgreSQL makes the rival wait. */
    private static void race(Runnable work, HttpRequest rival) throws Exception {
        JdbcTemplate postgres =
                new JdbcTemplate(new DriverManagerDataSource(deployment.fedb().directUrl()));
        CompletableFuture<HttpResponse<String>> answer = deployment
                .application()
                .getBean(TransactionTemplate.class)
                .execute(transaction -> {
                    work.run();
                    deployment.application().getBean(EntityManager.class).flush();
                    CompletableFuture<HttpResponse<String>> started = HTTP.sendAsync(rival, BodyHandlers.ofString());
                    long deadline = System.nanoTime() + SECONDS.toNanos(60);
                    while (postgres.queryForObject("SELECT count(*) FROM pg_locks WHERE NOT granted", Long.class)
                            == 0) {
                        assertThat(System.nanoTime())
                                .as("time to wait for the account's lock")
                                .isLessThan(deadline);
                    }
                    return started;
                });
        assertThat(answer.get(60, SECONDS).statusCode()).isEqualTo(201);
    }

    private static Tracks.Overview overview(long account) {
        return deployment.tracks().accounts().stream()
                .filter(each -> each.id() == account)
                .findFirst()
                .orElseThrow();
    }

    /** The owner has every point. The database has those well away from the zone, and none inside it. */
    private static void assertHidden(long track, Position centre, int radius) throws Exception {
        JsonNode points = get("/tracks/" + track + "/points");
        JsonNode rows = get("/tracks/" + track + "/stored").get("rows");
        assertThat(rows).hasSameSizeAs(fixes);
        for (int i = 0; i < fixes.size(); i++) {
            Position position = fixes.get(i).position();
            Position stored = JSON.treeToValue(rows.get(i).get("position"), Position.class);
            assertThat(JSON.treeToValue(points.get(i).get("fix"), Fix.class)).isEqualTo(fixes.get(i));
            assertThat(stored).isEqualTo(points.get(i).get("confidential").asBoolean() ? null : position);
            if (position.metresTo(centre) <= radius) {
                assertThat(stored).isNull();
            } else if (position.metresTo(centre) > 3 * radius) {
                assertThat(stored).isNotNull();
            }
        }
    }

    private static long hiddenPoints(long track) throws Exception {
        return get("/tracks/" + track + "/stored")
                .get("rows")
                .valueStream()
                .filter(row -> row.get("position").isNull())
                .count();
    }

    private static long importFile(long account) throws Exception {
        return assertAnswer(post("/accounts/" + account + "/tracks", GPX, file), 201, "harbour")
                .get(0)
                .get("id")
                .asLong();
    }

    private static long addZone(long account, Position centre, int radius) throws Exception {
        return assertAnswer(zoneRequest(account, centre, radius), 201, "points")
                .get("points")
                .asLong();
    }

    private static HttpRequest zoneRequest(long account, Position centre, int radius) {
        return post(
                "/accounts/" + account + "/zones",
                "application/json",
                JSON.writeValueAsBytes(Map.of("centre", centre, "radius", radius)));
    }

    private static JsonNode get(String path) throws Exception {
        return assertAnswer(request(path).build(), 200, "");
    }

    private static HttpRequest post(String path, String type, byte[] body) {
        return request(path)
                .header("Content-Type", type)
                .POST(BodyPublishers.ofByteArray(body))
                .build();
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(deployment.url() + path));
    }

    private static JsonNode assertAnswer(HttpRequest request, int status, String text) throws Exception {
        HttpResponse<String> response = HTTP.send(request, BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        assertThat(response.body()).contains(text);
        return JSON.readTree(response.body());
    }
}
