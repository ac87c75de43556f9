package io.fedb.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Lets contestants take turns, so that a slow spell of the machine hits all of them.
 *
 * <p>JMH runs them in this JVM: a fork for each turn would need its own database and warm-up. Every benchmark's work is
 * a JNI call, a cipher or I/O, which the JIT compiler cannot remove.
 */
record Rounds(int count, Duration warmUp, Duration turn) {
    /** A benchmark method, with values for its class's parameters, and the number of threads that run it at once. */
    record Contestant(Class<?> benchmark, String method, Map<String, String> parameters, int clients) {
        Contestant(Class<?> benchmark, String method) {
            this(benchmark, method, Map.of(), 1);
        }

        Contestant(Class<?> benchmark, String method, String parameter, Enum<?> value) {
            this(benchmark, method, Map.of(parameter, value.name()), 1);
        }

        Contestant with(String parameter, Object value) {
            Map<String, String> all = new HashMap<>(parameters);
            all.put(parameter, value.toString());
            return new Contestant(benchmark, method, all, clients);
        }

        Contestant withClients(int threads) {
            return new Contestant(benchmark, method, parameters, threads);
        }
    }

    /** For long operations: a turn is one call, and there is no warm-up. */
    static Rounds ofSingleCalls(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("A benchmark needs at least one round");
        }
        return new Rounds(count, Duration.ZERO, Duration.ZERO);
    }

    /** With the warm-up and the turns multiplied. */
    Rounds scaled(double warmUpFactor, double turnFactor) {
        return new Rounds(count, Duration.ofMillis((long) (warmUp.toMillis() * warmUpFactor)), Duration.ofMillis((long)
                (turn.toMillis() * turnFactor)));
    }

    Rounds atMost(int rounds) {
        return new Rounds(Math.min(count, rounds), warmUp, turn);
    }

    /** Gives each contestant's nanoseconds per operation, by round. */
    List<Sample> run(List<Contestant> contestants) throws RunnerException {
        List<Sample> samples = new ArrayList<>();
        for (Contestant contestant : contestants) {
            if (!warmUp.isZero()) {
                measure(contestant, warmUp);
            }
            samples.add(new Sample());
        }
        for (int round = 0; round < count; round++) {
            for (int place = 0; place < contestants.size(); place++) {
                int next = (round + place) % contestants.size();
                samples.get(next).add(measure(contestants.get(next), turn));
            }
        }
        return samples;
    }

    private static double measure(Contestant contestant, Duration time) throws RunnerException {
        OptionsBuilder options = new OptionsBuilder();
        contestant.parameters().forEach(options::param);
        return new Runner(options.include(
                                Pattern.quote(contestant.benchmark().getCanonicalName() + "." + contestant.method())
                                        + "$")
                        .threads(contestant.clients())
                        .forks(0)
                        .mode(time.isZero() ? Mode.SingleShotTime : Mode.AverageTime)
                        .timeUnit(TimeUnit.NANOSECONDS)
                        .warmupIterations(time.isZero() ? 0 : 1)
                        .warmupTime(TimeValue.milliseconds(time.toMillis() / 10))
                        .measurementIterations(1)
                        .measurementTime(TimeValue.milliseconds(time.toMillis()))
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getScore();
    }
}
