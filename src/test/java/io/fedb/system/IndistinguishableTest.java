package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.cli.Fedb;
import io.fedb.testkit.LocalFedb;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is stored does not depend on confidential values of up to 32 bytes. */
class IndistinguishableTest {
    private static final int ROWS = 60;

    @TempDir
    private Path home;

    @Test
    void otherValuesGiveTheSameFidsAndSizes() throws Exception {
        Random random = new Random(1);
        Map<String, List<String>> dull = stored(
                "dull", id -> new Object[] {id, "", "" + id, BigDecimal.ZERO, new byte[0], LocalDate.EPOCH, false});
        Map<String, List<String>> varied = stored("varied", id -> new Object[] {
            id,
            "é".repeat(random.nextInt(17)),
            "x".repeat(random.nextInt(30)) + (99 - id),
            BigDecimal.valueOf(random.nextLong(), random.nextInt(20)),
            new byte[random.nextInt(33)],
            LocalDate.ofEpochDay(random.nextInt(50_000)),
            random.nextBoolean()
        });
        Map<String, List<String>> longer = stored("longer", id ->
                new Object[] {id, "x".repeat(500), "" + id, BigDecimal.ZERO, new byte[0], LocalDate.EPOCH, false});

        assertThat(varied).isEqualTo(dull);
        assertThat(longer.get("FIDs")).hasSize(ROWS).isEqualTo(dull.get("FIDs"));
        assertThat(longer.get("records")).isNotEqualTo(dull.get("records"));
        assertThat(longer.get("pages")).isNotEqualTo(dull.get("pages"));
    }

    /** Their pages have no size class, so even one byte would show. */
    @Test
    void valuesOfShortTypesGiveTheSameSizes() throws Exception {
        String columns = "name char(1) CONFIDENTIAL, code varchar(8) CONFIDENTIAL, pay numeric(18,2) CONFIDENTIAL,"
                + " fee numeric(16,2) CONFIDENTIAL, account numeric(17) CONFIDENTIAL, share numeric(3,3) CONFIDENTIAL";
        Object[] numbers = {Double.NaN, new BigDecimal("-99999999999999.99"), new BigDecimal("1E-40"), 1e13, 0};
        Map<String, List<String>> dull = stored("short_dull", columns, id -> new Object[] {id, "", "", 0, 0, 0, 0});
        Map<String, List<String>> varied = stored("short_varied", columns, id -> new Object[] {
            id,
            id % 2 == 0 ? "😀" : "x",
            "😀".repeat(id % 9),
            id % 2 == 0 ? new BigDecimal("4999999999999999.99") : Double.NaN,
            numbers[id % numbers.length],
            id % 2 == 0 ? new BigDecimal("99999999999999999") : 1,
            id % 2 == 0 ? new BigDecimal("0.99912345678901234567890123") : Double.NaN
        });

        assertThat(varied).isEqualTo(dull);
        int overhead = 16 + 9 + 4 + 1 + 8 + 128 + 16;
        assertThat(dull.get("pages")).contains("" + (overhead + ROWS * (1 + 9)));
    }

    private Map<String, List<String>> stored(String database, IntFunction<Object[]> row) throws Exception {
        return stored(database, """
                name text CONFIDENTIAL, code varchar(40) CONFIDENTIAL UNIQUE, pay numeric CONFIDENTIAL,
                photo bytea CONFIDENTIAL, born date CONFIDENTIAL, ill boolean CONFIDENTIAL""", row);
    }

    private Map<String, List<String>> stored(String database, String columns, IntFunction<Object[]> row)
            throws Exception {
        String directUrl = Shared.plainDatabase("alike_" + database);
        Path directory = home.resolve(database);
        assertThat(Fedb.run("init", "--database", Shared.postgres().uri("alike_" + database), "--dir", "" + directory))
                .isZero();
        String url = LocalFedb.embeddedUrl(directUrl, directory.resolve("client.key"));
        try (Connection connection = Sql.connect(url);
                Connection direct = Sql.connect(directUrl)) {
            execute(connection, "CREATE TABLE t (id int, " + columns + "); CREATE INDEX ON t (pay)");
            for (int id = 0; id < ROWS; id++) {
                execute(connection, "INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?)", row.apply(id));
            }
            execute(connection, "UPDATE t SET pay = pay * 2, name = upper(name) WHERE id % 3 = 0");
            List<String> records = rows(direct, "SELECT length(record) FROM fedb.log ORDER BY substr(record, 18, 8)");
            new Store(directUrl).collect();
            return Map.of(
                    "FIDs",
                            rows(
                                    direct,
                                    "SELECT id, name, code, pay, d, e, f FROM t t (id, name, code, pay, d, e, f) ORDER BY id"),
                    "records", records,
                    "pages",
                            rows(
                                    direct,
                                    "SELECT length(sealed) FROM (TABLE fedb.page UNION ALL SELECT id, sealed FROM fedb.manifest) b ORDER BY id"));
        }
    }
}
