package io.fedb.bench;

import static io.fedb.bench.Answers.check;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.logging.Logger;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The time from connecting to the first answer, when a new enclave must replay a log that holds all the values. */
@State(Scope.Thread)
public class RecoveryBenchmark {
    /** What wrote each record. */
    public enum Writer {
        BATCHES(2_000_000, 250),
        SINGLE_ROWS(300_000, 1);

        private final int rows;
        private final int batch;

        Writer(int rows, int batch) {
            this.rows = rows;
            this.batch = batch;
        }

        Notes notes() throws IOException, SQLException {
            return Notes.get(name().toLowerCase(Locale.ROOT), "server.logSize=1TB", rows, batch);
        }

        long logBytes() throws IOException, SQLException {
            return Long.parseLong(notes().queryDirectly("SELECT coalesce(sum(octet_length(record)), 0) FROM fedb.log"));
        }
    }

    /** The server would report each stop. The field keeps the logger, and so its level, alive. */
    private static final Logger SERVER_LOG = Logger.getLogger("io.fedb.server");

    static {
        SERVER_LOG.setLevel(java.util.logging.Level.SEVERE);
    }

    @Param
    public Writer writer = Writer.BATCHES;

    @Setup(Level.Invocation)
    public void stop() throws IOException, SQLException, InterruptedException {
        writer.notes().stopEnclave();
        check(writer.notes().queryDirectly("SELECT count(*) FROM fedb.page").equals("0"));
    }

    @Benchmark
    public void replay() throws IOException, SQLException {
        Notes notes = writer.notes();
        notes.connect();
        int id = writer.rows - 1;
        check(notes.query("SELECT body FROM note WHERE id = ?", id).equals(Notes.body(id)));
    }
}
