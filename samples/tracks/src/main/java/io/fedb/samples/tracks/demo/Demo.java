package io.fedb.samples.tracks.demo;

import io.fedb.samples.tracks.GpxException;
import io.fedb.testkit.LocalPostgres;
import io.fedb.testkit.Ports;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The entry point of {@code scripts/tracks}, which documents the options. */
@Command(name = "scripts/tracks")
public final class Demo implements Callable<Integer> {
    private final CommandLine commandLine = new CommandLine(this);

    @Option(names = "--port", paramLabel = "PORT")
    int port;

    public static void main(String[] args) {
        System.exit(new Demo().commandLine.execute(args));
    }

    @Override
    public Integer call() throws IOException, SQLException, GpxException, InterruptedException {
        Ports.obstacle(port).ifPresent(obstacle -> {
            throw new ParameterException(commandLine, "--port " + obstacle);
        });
        PrintWriter out = commandLine.getOut();
        out.println("Starting PostgreSQL and the application, with FEDB embedded in software mode...");
        try (LocalPostgres postgres = LocalPostgres.start();
                Deployment deployment = Deployment.start(postgres, port)) {
            SyntheticTracks.load(deployment.tracks());
            out.println("""

                    Open %s/

                    To see what PostgreSQL holds:
                      psql '%s' -c 'SELECT * FROM waypoint ORDER BY id LIMIT 100'

                    Ctrl-C stops everything and deletes the data.""".formatted(
                            deployment.url(), postgres.uri(deployment.fedb().database())));
            // Until a signal, on which shutdown hooks stop everything.
            Thread.currentThread().join();
        }
        return 0;
    }
}
