package io.fedb.server.collection;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.enclave.Sweeper;
import io.fedb.protocol.FedbSchema;
import io.fedb.protocol.Fid;
import io.fedb.testkit.LocalPostgres;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs passes over a real database and a set of slots, with DDL between two of a mark's statements. */
class PassTest {
    /** Partition 1. It lists one group at a time. */
    private record Slots(TreeSet<Long> live) implements Sweeper {
        @Override
        public List<Partition> partitions() {
            return List.of(new Partition(1, live.last() + 1, live.size()));
        }

        @Override
        public long[] liveSlots(int partition, long from) {
            Long next = live.ceiling(from);
            if (next == null) {
                return new long[0];
            }
            long first = next & -64;
            return new long[] {
                first,
                live.subSet(next, first + 64).stream()
                        .mapToLong(slot -> 1L << slot)
                        .sum()
            };
        }

        @Override
        public void free(int partition, long[] groups) {
            for (int i = 0; i < groups.length; i += 2) {
                long bits = groups[i + 1];
                live.subSet(groups[i], groups[i] + 64).removeIf(slot -> (bits >>> slot & 1) != 0);
            }
        }
    }

    private static LocalPostgres postgres;

    private final Slots slots = new Slots(new TreeSet<>());
    private Queries other;

    @BeforeAll
    static void install() throws Exception {
        postgres = LocalPostgres.start(Map.of("fsync", "off"));
        postgres.createDatabase("passes");
        try (Connection connection = connect()) {
            FedbSchema.define(connection);
            new Queries(connection).execute("SELECT fedb.create_partition(25, -1)");
        }
    }

    @AfterAll
    static void stop() {
        postgres.close();
    }

    /** The table has the even slots of two ranges. */
    @BeforeEach
    void fill() throws Exception {
        other = new Queries(connect());
        LongStream.concat(LongStream.range(10, 300), LongStream.range(Fid.SLOTS - 100, Fid.SLOTS - 1))
                .forEach(slots.live()::add);
        other.execute("CREATE SCHEMA s; CREATE TABLE s.t (id int, word fedb.p1)");
        other.execute(
                "INSERT INTO s.t SELECT 0, unnest(?)",
                held().stream().mapToLong(slot -> Fid.of(1, slot)).toArray());
    }

    @AfterEach
    void drop() throws Exception {
        other.execute("DROP SCHEMA IF EXISTS s, gone CASCADE");
        other.connection().close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 100})
    void takesAsManyRoundsAsItsMemoryNeeds(int maxGroups) throws Exception {
        List<Long> held = held();
        AtomicInteger marks = new AtomicInteger();

        assertThat(run(maxGroups, "REPEATABLE READ", marks::incrementAndGet).freed())
                .isEqualTo(194);
        assertThat(slots.live()).containsExactlyElementsOf(held);
        assertThat(marks).hasValue(3 * (int) Math.ceil(7.0 / maxGroups));
    }

    /** Each leaves the mark's snapshot without the rows, which are all still there. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE s.t ALTER id TYPE int USING id + 1",
                "CREATE TABLE s.u AS TABLE s.t; TRUNCATE s.t; INSERT INTO s.t TABLE s.u; DROP TABLE s.u",
                "CREATE TABLE s.u AS TABLE s.t; DROP TABLE s.t; ALTER TABLE s.u RENAME TO t",
                "ALTER TABLE s.t RENAME TO u%d; CREATE TABLE s.t (id int, word fedb.p1)",
                "ALTER TABLE s.t ADD w fedb.p1; UPDATE s.t SET w = word; ALTER TABLE s.t DROP word;"
                        + " ALTER TABLE s.t RENAME w TO word"
            })
    void aTableChangesBetweenEachSnapshotAndItsLock(String ddl) throws Exception {
        Pass pass = run(
                100,
                "FROM ONLY s.t LIMIT 0",
                () -> other.execute(ddl.formatted(ThreadLocalRandom.current().nextInt(1 << 30))));

        assertThat(pass.doubts()).containsExactly("s.t was being altered");
        assertThat(pass.freed()).isZero();
    }

    @Test
    void aSchemaIsSwappedDuringAScan() throws Exception {
        List<Long> held = held();
        AtomicInteger reads = new AtomicInteger();
        Pass pass = run(100, "FROM ONLY s.t held", () -> {
            reads.incrementAndGet();
            other.execute("ALTER SCHEMA s RENAME TO gone; CREATE SCHEMA s; CREATE TABLE s.t (word bigint)");
        });

        assertThat(reads).hasValue(1);
        assertThat(pass.doubts()).isEmpty();
        assertThat(slots.live()).containsExactlyElementsOf(held);
    }

    @Test
    void aScanGivesWayToDdl() throws Exception {
        Pass pass = run(100, "FROM ONLY s.t held", () -> {
            Thread waiter = new Thread(() -> {
                try (Connection connection = connect()) {
                    new Queries(connection).execute("BEGIN; LOCK TABLE s.t; COMMIT");
                } catch (SQLException e) {
                    throw new IllegalStateException(e);
                }
            });
            waiter.start();
            String waitedLong = "SELECT pid FROM pg_locks WHERE waitstart < now() - interval '100ms'";
            while (other.strings(waitedLong).isEmpty() && waiter.isAlive()) {
                Thread.sleep(20);
            }
        });

        assertThat(pass.doubts()).containsExactly("DDL kept interrupting the scan of s.t");
    }

    private List<Long> held() {
        return slots.live().stream().filter(slot -> slot % 2 == 0).toList();
    }

    /** Runs the action before each statement that has the text. */
    private Pass run(int maxGroups, String text, Executable action) throws Exception {
        try (Connection real = connect()) {
            Queries database = new Queries((Connection) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                        if (arguments != null && arguments[0].toString().contains(text)) {
                            action.execute();
                        }
                        try {
                            return method.invoke(real, arguments);
                        } catch (InvocationTargetException e) {
                            throw e.getCause();
                        }
                    }));
            Pass pass =
                    new Pass(database, slots, new Barrier(database, Set.of(), what -> {}), new HashSet<>(), () -> {});
            pass.collect(Survey.of(database, slots, Origin.read(database)), maxGroups);
            return pass;
        }
    }

    private static Connection connect() throws SQLException {
        return DriverManager.getConnection(postgres.url("passes"));
    }
}
