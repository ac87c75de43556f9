package io.fedb.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** A part of the report, with its own data, sides and table. {@link Report} lists them all. */
interface Suite {
    /** The names by which its benchmarks are chosen. */
    List<String> names();

    /** Loads what the chosen benchmarks need, runs them and prints a table. At least one is chosen. */
    void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException;
}
