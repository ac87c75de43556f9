package io.fedb.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.bouncycastle.util.Arrays;
import org.junit.jupiter.api.Test;

/** A brief run of the fuzzer, with blind mutations from a seed. scripts/fuzz runs it at length. */
class WireFuzzerTest {
    private static final int MUTATIONS_PER_CONNECTION = 3;
    private static final int MUTATIONS_PER_FORMAT = 200;

    private final Random random = new Random(Long.getLong("fedb.seed", 1));

    @Test
    void damagedMessagesGiveClearErrors() {
        Set<String> outcomes = new HashSet<>();
        try (WireFuzzer fuzzer = new WireFuzzer()) {
            for (byte[] seed : fuzzer.seeds()) {
                List<byte[]> parts = Parts.split(seed);
                int mutations = seed[0] == 0 ? MUTATIONS_PER_CONNECTION : MUTATIONS_PER_FORMAT;
                for (int i = 0; i < mutations; i++) {
                    byte[][] damaged = parts.toArray(byte[][]::new);
                    int part = 1 + random.nextInt(parts.size() - 1);
                    damaged[part] = damaged(damaged[part]);
                    byte[] input = Parts.join(damaged);
                    try {
                        outcomes.add(fuzzer.run(input));
                    } catch (RuntimeException | AssertionError finding) {
                        throw new AssertionError("input " + HexFormat.of().formatHex(input), finding);
                    }
                }
            }
        }
        assertThat(outcomes)
                .contains("CONNECTION ok", "CONNECTION 08P01", "CONNECTION closed", "STARTUP 08P01", "STARTUP 53300")
                .contains("LOGIN 08P01", "SCRIPT ok", "SCRIPT 08P01", "CATALOG ok", "CATALOG XX001");
    }

    private byte[] damaged(byte[] bytes) {
        int at = random.nextInt(bytes.length);
        byte[] changed = bytes.clone();
        changed[at] = (byte) (random.nextBoolean() ? random.nextInt(4) - 1 : random.nextInt());
        return random.nextInt(4) > 0
                ? changed
                : Arrays.concatenate(Arrays.copyOf(bytes, at), Arrays.copyOfRange(bytes, at + 1, bytes.length));
    }
}
