package io.fedb.system.generator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
    private final Random random;

    /** Neighbouring seeds give unrelated choices. */
    Dice(long... seeds) {
        long mixed = 0;
        for (long seed : seeds) {
            mixed = new SplittableRandom(mixed + seed).nextLong();
        }
        random = new Random(mixed);
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    /** One of the options that bars set apart. */
    String pick(String options) {
        return pick(List.of(options.split("\\|", -1)));
    }

    /** The text, or else the empty one. */
    String maybe(int percent, Supplier<String> text) {
        return chance(percent) ? text.get() : "";
    }

    <T> List<T> several(int least, int most, Supplier<T> each) {
        return Stream.generate(each).limit(between(least, most)).toList();
    }

    /** From one to so many, none twice. */
    <T> List<T> some(int most, List<T> options) {
        List<T> shuffled = new ArrayList<>(options);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, between(1, Math.min(most, options.size())));
    }
}
