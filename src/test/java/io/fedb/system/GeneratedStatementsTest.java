package io.fedb.system;

import static io.fedb.system.Shared.twin;

import io.fedb.system.Template.Form;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random statements against the twin. {@code -Dfedb.seed=N} replays the episode that was reported with that seed. */
class GeneratedStatementsTest {
    private static final int STATEMENTS = 50;

    @BeforeAll
    static void createTables() {
        twin().setUp(StatementGenerator.TABLES);
    }

    static LongStream seeds() {
        long first = Long.getLong("fedb.seed", Shared.LONG ? new Random().nextInt() : 1);
        int episodes = Shared.LONG ? 400 : 10;
        System.out.printf("Generating %d episodes of %d statements from seed %d%n", episodes, STATEMENTS, first);
        return LongStream.range(first, first + episodes);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void episode(long seed) {
        try {
            twin().compare(session -> {
                StatementGenerator generator = new StatementGenerator(seed);
                Random forms = new Random(seed);
                session.connection().setAutoCommit(seed % 2 == 0);
                for (String sql : generator.rows()) {
                    new Template(sql).run(session, Form.LITERALS);
                }
                for (int i = 0; i < STATEMENTS; i++) {
                    new Template(generator.statement())
                            .run(session, forms.nextBoolean() ? Form.LITERALS : Form.PARAMETERS);
                }
                session.run("SELECT * FROM item");
            });
        } catch (AssertionError e) {
            throw new AssertionError("With -Dfedb.seed=" + seed + ": " + e.getMessage(), e);
        }
    }
}
