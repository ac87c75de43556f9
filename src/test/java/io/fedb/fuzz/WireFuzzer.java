package io.fedb.fuzz;

import com.sun.management.ThreadMXBean;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.plan.Script;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.ScriptFormat;
import io.fedb.server.net.Admission;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.CatalogFormat;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Fuzzes what the driver and the server read. An input's first part is a target and a scenario. */
@SuppressWarnings("EnumOrdinal")
public final class WireFuzzer implements AutoCloseable {
    enum Target {
        CONNECTION,
        STARTUP,
        LOGIN,
        SCRIPT,
        CATALOG
    }

    private static final long MOST_ALLOCATED = 64 << 20;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private static WireFuzzer forJazzer;

    private final Logger log = Logger.getLogger("io"); // FEDB and Netty.
    private final Level loudness = log.getLevel();
    private final Circuit circuit;
    private final Admission admission;

    WireFuzzer() {
        log.setLevel(Level.SEVERE);
        circuit = new Circuit();
        admission = new Admission(circuit.host());
    }

    /** Jazzer's way in. FEDB_CORPUS names a directory to write the seeds to. */
    public static void fuzzerInitialize() throws IOException {
        forJazzer = new WireFuzzer();
        List<byte[]> seeds = forJazzer.seeds();
        String corpus = System.getenv("FEDB_CORPUS");
        for (int i = 0; corpus != null && i < seeds.size(); i++) {
            Files.write(Path.of(corpus, "seed-" + (i + 1)), seeds.get(i));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        forJazzer.run(input);
    }

    /** Gives the target, and "ok", "closed" or the SQLSTATE of a refusal. Anything thrown is a finding. */
    String run(byte[] input) {
        // The first attempt may have had classes to load.
        for (int attempt = 0; attempt < 2; attempt++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            String outcome = outcomeOf(Parts.split(input));
            if (THREADS.getCurrentThreadAllocatedBytes() - before <= MOST_ALLOCATED) {
                return outcome;
            }
        }
        throw new AssertionError(input.length + " bytes led to a huge allocation");
    }

    /** Valid inputs. Each message of each scenario has one, unless an earlier scenario had the same message. */
    List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        Set<ByteBuffer> seen = new HashSet<>();
        for (int i = 0; i < Scenario.ALL.size(); i++) {
            Tampering none = new Tampering(List.of());
            String outcome = circuit.run(Scenario.ALL.get(i), none);
            if (!outcome.equals("ok")) {
                throw new IllegalStateException(
                        outcome + " from " + Scenario.ALL.get(i).sql());
            }
            for (byte[] edit : none.transcript()) {
                if (seen.add(ByteBuffer.wrap(edit))) {
                    seeds.add(Parts.join(new byte[] {(byte) Target.CONNECTION.ordinal(), (byte) i}, edit));
                }
                if (edit[1] == Extension.PREPARE) {
                    seeds.add(seed(
                            Target.SCRIPT,
                            new Buffer().raw(Tampering.bodyOf(edit).position(Integer.BYTES))));
                }
            }
        }
        addLoginSeeds(seeds);
        seeds.add(Parts.join(new byte[] {(byte) Target.CATALOG.ordinal()}, CatalogFormat.encode(richCatalog())));
        return seeds;
    }

    @Override
    public void close() {
        circuit.close();
        log.setLevel(loudness);
    }

    private String outcomeOf(List<byte[]> parts) {
        byte[] head = Arrays.copyOf(parts.get(0), 2);
        Target target = Tampering.pick(Target.values(), head[0]);
        try {
            return target + " " + run(target, head[1], parts.subList(1, parts.size()));
        } catch (FedbException refusal) {
            return target + " " + refusal.sqlState();
        }
    }

    private String run(Target target, byte scenario, List<byte[]> parts) {
        byte[] first = parts.isEmpty() ? new byte[0] : parts.get(0);
        switch (target) {
            case CONNECTION -> {
                return circuit.run(
                        Tampering.pick(Scenario.ALL.toArray(Scenario[]::new), scenario), new Tampering(parts));
            }
            case STARTUP -> {
                return admission.start(parts);
            }
            case LOGIN -> Admission.logIn(first, parts.size() < 2 ? first : parts.get(1));
            case SCRIPT -> {
                Buffer buffer = new Buffer();
                buffer.begin(Extension.PREPARE).raw(first, 0, first.length).end();
                Script script = ScriptFormat.read(buffer.poll());
                ScriptFormat.write(buffer.begin(Extension.PREPARE), script);
                buffer.end();
                requireSame(script, ScriptFormat.read(buffer.poll()));
            }
            case CATALOG -> {
                Catalog catalog = CatalogFormat.decode(first);
                requireSame(catalog, CatalogFormat.decode(CatalogFormat.encode(catalog)));
            }
        }
        return "ok";
    }

    private static void requireSame(Object decoded, Object again) {
        if (!decoded.equals(again)) {
            throw new AssertionError("what was decoded changes when it is encoded again");
        }
    }

    private static void addLoginSeeds(List<byte[]> seeds) {
        Buffer words = new Buffer().int32(3 << 16);
        List.of("user", "mock", "database", "mock", "").forEach(words::string);
        Buffer login = new Buffer().int32(Integer.BYTES + words.size()).raw(words.view());
        seeds.add(seed(Target.STARTUP, new Buffer().int32(8).int32(80877104), login));
        seeds.add(seed(Target.STARTUP, new Buffer().int32(8).int32(80877103)));
        seeds.add(seed(Target.STARTUP, new Buffer().int32(16).int32(80877102).int64(7)));
        Buffer offer = new Buffer();
        offer.begin(Backend.AUTHENTICATION).int32(10);
        offer.string("SCRAM-SHA-256-PLUS").string("SCRAM-SHA-256").int8(0).end();
        offer.begin(Backend.KEY_DATA).int64(7).end();
        Buffer password = new Buffer();
        password.begin(Frontend.PASSWORD).string("password").end();
        seeds.add(seed(Target.LOGIN, offer, password));
    }

    private static Catalog richCatalog() {
        Catalog.Table table = new Catalog.Table(
                "s",
                "t",
                Scenario.CATALOG.tables().get(0).columns(),
                List.of(new Catalog.Key("k", 1, List.of("pay"), "tag")),
                List.of(new Catalog.Check("c", "pay > 0")));
        List<String> names = List.of("pay");
        return new Catalog(2, List.of(table), List.of(new Catalog.View("s", "v", names, "TABLE t", names, names)));
    }

    private static byte[] seed(Target target, Buffer... parts) {
        byte[] seed = {(byte) target.ordinal()};
        for (Buffer part : parts) {
            seed = Parts.join(seed, Parts.drain(part));
        }
        return seed;
    }
}
