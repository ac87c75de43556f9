package io.fedb.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The TPC-H queries as the generator's jar has them, with every column confidential but the keys. */
class TpchTest {
    private static final double SCALE = Shared.LONG ? 0.05 : 0.004;
    private static final Lazy<Twin> TWIN = new Lazy<>(() -> new Twin(
            Shared.plainDatabase("tpch_twin"),
            Map.of(Route.EMBEDDED, LocalFedb.init(Shared.postgres(), "tpch").embeddedUrl())));

    @BeforeAll
    static void load() {
        TWIN.get().compareOnce("&reWriteBatchedInserts=true", session -> {
            for (TpchTable<?> table : TpchTable.getTables()) {
                load(session, table);
            }
            session.run("CREATE INDEX ON lineitem (l_orderkey)");
            session.run("CREATE INDEX ON lineitem (l_partkey)");
            session.run("ANALYZE");
        });
    }

    static IntStream matchesTheTwin() {
        return IntStream.rangeClosed(1, 22);
    }

    @ParameterizedTest
    @MethodSource
    void matchesTheTwin(int number) throws IOException {
        try (InputStream in = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
            String script = new String(in.readAllBytes(), UTF_8);
            TWIN.get().compareInText(session -> {
                PreparedStatement statement = session.prepare(script);
                // Q15 makes a view before its query.
                assertThat(statement.execute() || statement.getMoreResults()).isTrue();
                session.rows("Q" + number, statement.getResultSet());
            });
        }
    }

    private static <E extends TpchEntity> void load(Session session, TpchTable<E> table) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (TpchColumn<E> column : table.getColumns()) {
            columns.add(column.getColumnName() + " "
                    + switch (column.getType().getBase()) {
                        case IDENTIFIER -> "bigint";
                        case INTEGER -> "integer CONFIDENTIAL";
                        case DATE -> "date CONFIDENTIAL";
                        case DOUBLE -> "numeric(15,2) CONFIDENTIAL";
                        case VARCHAR ->
                            "varchar(" + column.getType().getPrecision().orElseThrow() + ") CONFIDENTIAL";
                    });
        }
        session.run("CREATE TABLE " + table.getTableName() + " (" + String.join(", ", columns) + ")");
        PreparedStatement insert = session.prepare("INSERT INTO " + table.getTableName() + " VALUES ("
                + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")");
        for (E row : table.createGenerator(SCALE, 1, 1)) {
            String[] values = row.toLine().split("\\|", -1);
            for (int i = 0; i < columns.size(); i++) {
                insert.setObject(i + 1, values[i], Types.OTHER);
            }
            insert.addBatch();
        }
        insert.executeBatch();
    }
}
