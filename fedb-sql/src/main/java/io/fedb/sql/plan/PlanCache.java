package io.fedb.sql.plan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.fedb.sql.Plan;
import io.fedb.sql.Statement;
import io.fedb.sql.syntax.Token;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps plans under their statements' text with the free literals lifted out. It is thread-safe. */
public final class PlanCache {
    /** About the number of characters of SQL whose plans are kept. */
    private static final long CAPACITY = 8_000_000;

    private static final int ENTRY_WEIGHT = 1000;

    /** How many different sets of pinned literals are remembered for one shape. */
    private static final int MAX_PATTERNS = 8;

    /** A statement apart from the values of its literals. */
    private record Shape(String context, List<Integer> parameterTypes, String tokens) {}

    /** The pinned literals' indexes and values. */
    private record Key(Shape shape, List<Integer> pinned, List<String> values) {
        @Override
        public String toString() {
            return "a plan's key";
        }
    }

    private final Cache<Shape, List<List<Integer>>> patterns = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(CAPACITY)
            .<Shape, List<List<Integer>>>weigher(
                    (shape, pinned) -> ENTRY_WEIGHT + shape.tokens().length())
            .build();

    private final Cache<Key, Optional<Plan>> plans = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(CAPACITY)
            .<Key, Optional<Plan>>weigher((key, plan) -> ENTRY_WEIGHT
                    + key.shape().tokens().length()
                    + key.values().stream().mapToInt(String::length).sum())
            .build();

    /** The planner runs outside any lock, since it waits for PostgreSQL. Its null is kept like a plan. */
    public @Nullable Plan get(
            Statement statement, List<Integer> types, String context, Supplier<@Nullable Plan> planner) {
        Shape shape = new Shape(context, List.copyOf(types), tokens(statement));
        List<List<Integer>> known = Objects.requireNonNullElse(patterns.getIfPresent(shape), List.of());
        for (List<Integer> pinned : known) {
            Optional<Plan> cached = plans.getIfPresent(key(shape, pinned, statement));
            if (cached != null) {
                return cached.orElse(null);
            }
        }
        Plan plan = planner.get();
        List<Integer> pinned = IntStream.range(0, statement.literals().size())
                .filter(i -> plan != null && !plan.freeLiterals().contains(i))
                .boxed()
                .toList();
        patterns.put(
                shape,
                Stream.concat(Stream.of(pinned), known.stream())
                        .distinct()
                        .limit(MAX_PATTERNS)
                        .toList());
        return plans.get(key(shape, pinned, statement), key -> Optional.ofNullable(plan))
                .orElse(null);
    }

    private static Key key(Shape shape, List<Integer> pinned, Statement statement) {
        return new Key(
                shape,
                pinned,
                pinned.stream().map(i -> statement.literals().get(i).value()).toList());
    }

    /** A statement apart from its literals' values. No token holds a NUL, so that character keeps them apart. */
    public static String tokens(Statement statement) {
        StringBuilder text = new StringBuilder();
        for (Token token : statement.tokens()) {
            text.append(token.kind().name().charAt(0));
            text.append(token.isLiteral() ? LiteralKind.of(token).name() : token.value())
                    .append('\0');
        }
        return text.toString();
    }
}
