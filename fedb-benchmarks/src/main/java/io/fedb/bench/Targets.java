package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** A table with one line for each benchmark, and the rates that the targets name. */
final class Targets {
    static final List<Side> SIDES =
            List.of(Side.DIRECT, Side.SERVER_PLAIN, Side.SERVER_CONFIDENTIAL, Side.EMBEDDED_CONFIDENTIAL);

    private static final String ROW = "%-40s %16s %16s %16s %16s %16s%n";

    private Targets() {}

    static void printHeading(String title) {
        System.out.printf(
                "%n%s: durable commits, no TLS.%nA rate of 1 is as fast as the baseline. \"Direct\" is pgjdbc, and"
                        + " \"relay\" is plain columns through the server.%n",
                title);
        System.out.printf(ROW, "", "direct, us", "relay/direct", "server/direct", "server/relay", "embedded/direct");
    }

    static void print(Rounds rounds, String name, Contestant benchmark)
            throws RunnerException, IOException, SQLException {
        List<Sample> times = rounds.alternate(benchmark, SIDES);
        Sample direct = times.get(0);
        Sample relay = times.get(1);
        Sample server = times.get(2);
        System.out.printf(
                ROW,
                name,
                direct.format(1000),
                direct.dividedBy(relay).format(1),
                direct.dividedBy(server).format(1),
                relay.dividedBy(server).format(1),
                direct.dividedBy(times.get(3)).format(1));
    }
}
