package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.Tpch;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The TPC-H queries as the generator's jar has them, with every column confidential but the keys. */
class TpchTest {
    private static final double SCALE = Shared.LONG ? 0.05 : 0.01;
    private static final Lazy<Twin> TWIN = new Lazy<>(() -> new Twin(
            Shared.plainDatabase("tpch_twin"),
            Map.of(Route.EMBEDDED, LocalFedb.init(Shared.postgres(), "tpch").embeddedUrl())));

    @BeforeAll
    static void load() {
        TWIN.get().compareOnce(session -> Tpch.load(session.connection(), SCALE, !session.isPlaintext()));
    }

    static IntStream matchesTheTwin() {
        return IntStream.rangeClosed(1, Tpch.QUERIES);
    }

    @ParameterizedTest
    @MethodSource
    void matchesTheTwin(int number) throws IOException {
        for (String script : List.of(Tpch.query(number), Tpch.variant(number))) {
            TWIN.get().compareInText(session -> {
                PreparedStatement statement = session.prepare(script);
                // Q15 makes a view before its query.
                assertThat(statement.execute() || statement.getMoreResults()).isTrue();
                session.rows("Q" + number, statement.getResultSet());
            });
        }
    }
}
