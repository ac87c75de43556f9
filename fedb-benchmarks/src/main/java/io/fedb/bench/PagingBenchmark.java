package io.fedb.bench;

import static io.fedb.bench.Answers.check;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The same statements on values that fit the enclave's memory, and on ten times that memory. */
@State(Scope.Thread)
public class PagingBenchmark {
    static final int ROWS = 1_280_000;

    private static final long TOTAL =
            IntStream.range(0, ROWS).mapToLong(Notes::amount).sum();

    public enum Memory {
        AMPLE(ROWS * Notes.ROW_BYTES * 10L),
        A_TENTH(ROWS * Notes.ROW_BYTES / 10);

        private final long bytes;

        Memory(long bytes) {
            this.bytes = bytes;
        }
    }

    @Param
    public Memory memory = Memory.AMPLE;

    private final Random random = new Random(1);

    @SuppressWarnings("NullAway.Init") // JMH calls load.
    private Notes notes;

    @Setup
    public void load() throws IOException, SQLException {
        notes = Notes.get(
                memory.name().toLowerCase(Locale.ROOT), "server.memory=" + (memory.bytes >> 10) + "kB", ROWS, 1000);
    }

    @Benchmark
    public void randomRead() throws SQLException {
        int id = random.nextInt(ROWS);
        check(notes.query("SELECT body FROM note WHERE id = ?", id).equals(Notes.body(id)));
    }

    @Benchmark
    public void search() throws SQLException {
        int id = random.nextInt(ROWS);
        check(notes.query("SELECT id FROM note WHERE body LIKE ?", "note " + id + " %")
                .equals("" + id));
    }

    @Benchmark
    public void sum() throws SQLException {
        check(notes.query("SELECT sum(amount + octet_length(body)) FROM note")
                .equals("" + (TOTAL + (long) ROWS * Notes.body(0).length())));
    }
}
