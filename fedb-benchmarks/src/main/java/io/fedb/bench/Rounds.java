package io.fedb.bench;

import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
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
    /** The share of its time that a compiler counts as idle below. */
    private static final double IDLE_COMPILER = 0.05;

    private static final Duration BRIEF_TURN = Duration.ofMillis(18);

    /** So that each client gets several operations into a turn. */
    private static final Duration TURN_FOR_EACH_CLIENT = Duration.ofMillis(2);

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

    /**
     * The same for one of {@link Client}'s benchmarks on several sides. A round is made of many brief turns, which the
     * same threads take without a pause, so that the sides share even short spells of noise.
     */
    List<Sample> alternate(Contestant benchmark, List<Side> sides) throws RunnerException, IOException, SQLException {
        // Within JMH, each login would compete with the clients that are already running.
        Deployment.current().connect(sides, benchmark.clients());
        Duration brief = BRIEF_TURN.plus(TURN_FOR_EACH_CLIENT.multipliedBy(benchmark.clients()));
        int warmUpPasses = (int) Math.max(1, warmUp.dividedBy(brief));
        int passesInRound = (int) Math.max(1, turn.dividedBy(brief));
        int turnsInRound = passesInRound * sides.size();
        try (Turns turns = Turns.open(sides, warmUpPasses + count * passesInRound)) {
            int next = warmUpPasses * sides.size();
            Iterator<IterationResult> results = new Runner(options(benchmark.with("side", sides.get(0)), brief)
                            .warmupIterations(next)
                            .warmupTime(TimeValue.milliseconds(brief.toMillis()))
                            .measurementIterations(count * turnsInRound)
                            .syncIterations(false)
                            .build())
                    .runSingle()
                    .getAggregatedResult()
                    .getIterationResults()
                    .iterator();
            List<Sample> samples =
                    Stream.generate(Sample::new).limit(sides.size()).toList();
            for (int round = 0; round < count; round++) {
                double[] nanos = new double[sides.size()];
                long[] operations = new long[sides.size()];
                for (int end = next + turnsInRound; next < end; next++) {
                    int side = sides.indexOf(turns.side(next));
                    nanos[side] += turns.nanos(next);
                    operations[side] += results.next().getMetadata().getAllOps();
                }
                for (int side = 0; side < sides.size(); side++) {
                    samples.get(side).add(nanos[side] * benchmark.clients() / operations[side]);
                }
            }
            return samples;
        }
    }

    /**
     * Runs the benchmarks until the JIT compiler has little left to do, but no longer than so many warm-ups. With two
     * processors it can need a minute, and until then the side with more code is the slower.
     */
    void awaitCompiler(List<Contestant> benchmarks, List<Side> sides, int mostWarmUps)
            throws RunnerException, IOException, SQLException {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        Rounds once = new Rounds(1, warmUp.dividedBy(2L * benchmarks.size()), Duration.ZERO);
        for (int left = 2 * mostWarmUps; left > 0; left--) {
            long compiledMillis = compiler.getTotalCompilationTime();
            long start = System.nanoTime();
            for (Contestant benchmark : benchmarks) {
                once.alternate(benchmark, sides);
            }
            long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
            if (compiler.getTotalCompilationTime() - compiledMillis < millis * IDLE_COMPILER) {
                return;
            }
        }
    }

    private static double measure(Contestant contestant, Duration time) throws RunnerException {
        return new Runner(options(contestant, time)
                        .warmupIterations(time.isZero() ? 0 : 1)
                        .warmupTime(TimeValue.milliseconds(time.toMillis() / 10))
                        .measurementIterations(1)
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getScore();
    }

    private static ChainedOptionsBuilder options(Contestant contestant, Duration time) {
        OptionsBuilder options = new OptionsBuilder();
        contestant.parameters().forEach(options::param);
        return options.include(
                        Pattern.quote(contestant.benchmark().getCanonicalName() + "." + contestant.method()) + "$")
                .threads(contestant.clients())
                .forks(0)
                .mode(time.isZero() ? Mode.SingleShotTime : Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .measurementTime(TimeValue.milliseconds(time.toMillis()))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
    }
}
