package io.fedb.samples.demo;

import io.fedb.testkit.Ports;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The entry point of {@code scripts/demo}, which documents the options. */
@Command(name = "scripts/demo")
public final class Demo implements Callable<Integer> {
    private final CommandLine commandLine = new CommandLine(this);

    @Option(names = "--serve")
    boolean serve;

    @Option(names = "--patients", paramLabel = "COUNT")
    int patients = 100_000;

    @Option(names = "--port", paramLabel = "PORT")
    int port;

    public static void main(String[] args) {
        System.exit(new Demo().commandLine.execute(args));
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        if (patients < 1 || patients > SyntheticRecords.MAX_PATIENTS) {
            throw new ParameterException(commandLine, "--patients must be from 1 to " + SyntheticRecords.MAX_PATIENTS);
        }
        Ports.obstacle(port).ifPresent(obstacle -> {
            throw new ParameterException(commandLine, "--port " + obstacle);
        });
        PrintWriter out = commandLine.getOut();
        out.println("Starting PostgreSQL, fedb-server and the clinic...");
        try (Deployment deployment = Deployment.start(port)) {
            out.println(deployment.serverStatus());
            new Tour(deployment, patients, out).run();
            out.println();
            out.println("Each confidential cell holds an identifier from a counter, so equal values look different.");
            if (serve) {
                out.println(invitation(deployment));
                // Until a signal, on which shutdown hooks stop everything.
                Thread.currentThread().join();
            } else {
                out.println("Run scripts/demo --serve to try the REST API and look at the tables.");
            }
        }
        return 0;
    }

    static String invitation(Deployment deployment) {
        return """

                The REST API is up. Try:
                  curl '%1$s/patients?ssn=%2$s'
                  curl '%1$s/patients?name=%3$s&sort=birthDate,desc&size=3'
                  curl '%1$s/patients/1/invoices'
                  curl '%1$s/billing/diagnoses'
                  curl -X PUT '%1$s/patients/1/diagnosis' -H 'Content-Type: application/json' -d '{"diagnosis": "Recovered"}'

                To see what PostgreSQL holds:
                  psql '%4$s' -c 'SELECT * FROM patient LIMIT 5'

                Ctrl-C stops everything and deletes the data.""".formatted(
                        deployment.apiUrl(),
                        SyntheticRecords.chart(0).patient().getSsn(),
                        Tour.samplePrefix(),
                        deployment.postgres().uri(deployment.fedb().database()));
    }
}
