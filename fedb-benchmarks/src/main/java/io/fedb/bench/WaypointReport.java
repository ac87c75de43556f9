package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import io.fedb.server.collection.Request;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** OPTIONAL columns with a tenth of their values confidential, against wholly confidential ones. */
final class WaypointReport implements Suite {
    private static final String PREFIX = "optional.";
    private static final String ROW = "%-22s %16s %16s %16s %16s %16s%n";
    private static final Side SIDE = Side.SERVER_CONFIDENTIAL;

    @Override
    public List<String> names() {
        return Stream.of("insert", "track", "area", "secretArea")
                .map(method -> PREFIX + method)
                .toList();
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException {
        int tracks = run.size("tracks", 200, 2000);
        System.out.printf(
                "%nWaypoints, %,d rows, through the server: durable commits, no TLS.%n", tracks * Waypoints.POINTS);
        try (Deployment deployment = Deployment.open(List.of(SIDE), (connection, side) -> {})) {
            load(deployment, tracks);
            System.out.printf(ROW, "", "plain, us", "all, us", "a tenth, us", "rate plain/all", "rate tenth/all");
            for (String name : chosen) {
                Contestant benchmark = new Contestant(
                                WaypointBenchmark.class, name.substring(PREFIX.length()), "side", SIDE)
                        .with("tracks", tracks);
                List<Sample> times = run.rounds()
                        .run(Stream.of(Waypoints.values())
                                .map(each -> benchmark.with("confidential", each))
                                .toList());
                Sample plain = times.get(0);
                Sample all = times.get(1);
                Sample tenth = times.get(2);
                System.out.printf(
                        ROW,
                        name,
                        plain.format(1000),
                        all.format(1000),
                        tenth.format(1000),
                        all.dividedBy(plain).format(1),
                        all.dividedBy(tenth).format(1));
            }
        }
    }

    /** The enclave keeps its use of memory secret. Its pages are the same in memory and sealed, so those are measured. */
    private static void load(Deployment deployment, int tracks) throws IOException, SQLException {
        Map<Waypoints, Long> pages = new EnumMap<>(Waypoints.class);
        try (Connection connection = DriverManager.getConnection(deployment.url(SIDE) + "&reWriteBatchedInserts=true");
                Connection direct =
                        DriverManager.getConnection(deployment.served().directUrl())) {
            for (Waypoints waypoints : Waypoints.values()) {
                waypoints.create(connection, waypoints.table());
                waypoints.create(connection, waypoints.uploads());
                long before = sealedBytes(direct);
                try (PreparedStatement insert = connection.prepareStatement(waypoints.insert(waypoints.table()))) {
                    for (int track = 0; track < tracks; track++) {
                        waypoints.add(insert, track);
                    }
                }
                pages.put(waypoints, sealedBytes(direct) - before);
                Deployment.execute(connection, "VACUUM ANALYZE " + waypoints.table());
            }
        }
        long all = pages.getOrDefault(Waypoints.ALL, 0L);
        long tenth = pages.getOrDefault(Waypoints.TENTH, 0L);
        System.out.printf(
                Locale.ROOT,
                "The enclave's pages: %,d bytes for all, %,d for a tenth, which is %.1f%%.%n",
                all,
                tenth,
                100.0 * tenth / all);
    }

    /** A collection ends with a checkpoint, which leaves nothing in the log. */
    private static long sealedBytes(Connection direct) throws SQLException {
        try {
            Request.collect(direct, obstacle -> {});
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
        try (PreparedStatement query = direct.prepareStatement("SELECT sum(octet_length(sealed)) FROM fedb.page");
                ResultSet sum = query.executeQuery()) {
            sum.next();
            return sum.getLong(1);
        }
    }
}
