package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.fedb.testkit.LocalFedb;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each server here is embedded in an application, which is the test. */
class StatusTest {
    @Test
    void followsTheStoreOfAnEmbeddedServer() throws Exception {
        LocalFedb fedb = LocalFedb.init(Shared.postgres(), "status");
        assertThat(Ran.on(fedb, "status").exitedWith(3))
                .contains("none is active", "There are no confidential columns", "start fedb serve")
                .containsPattern("Last checkpoint +none yet\nLast collection +none yet");
        try (Connection application = Sql.connect(fedb.embeddedUrl())) {
            execute(application, """
                    CREATE TABLE "Odd ""T" (id int, pay numeric(12,2) CONFIDENTIAL, note text CONFIDENTIAL) PARTITION BY RANGE (id);
                    CREATE TABLE low PARTITION OF "Odd ""T" FOR VALUES FROM (0) TO (5);
                    CREATE TABLE high PARTITION OF "Odd ""T" DEFAULT;
                    CREATE TABLE gone (v int CONFIDENTIAL)""");
            execute(application, "INSERT INTO \"Odd \"\"T\" SELECT n, n, NULL FROM generate_series(1, 10) n");
            execute(application, "UPDATE \"Odd \"\"T\" SET pay = 0, note = 'x' WHERE id > 7");
            execute(application, "INSERT INTO gone VALUES (1), (2); DROP TABLE gone");

            assertThat(Ran.on(fedb, "status").exitedWith(0))
                    .contains(
                            "embedded in an application; active", LocalFedb.IN_SGX ? "sgx-simulation" : "software mode")
                    .endsWith("""
                            Column                | Type          | Partition | Live | Dead
                            ----------------------+---------------+-----------+------+-----
                            public."Odd ""T".pay  | numeric(12,2) |         1 |   10 |    3
                            public."Odd ""T".note | text          |         2 |    3 |    0
                            (dropped)             |               |         3 |    0 |    2
                            """);
            assertThat(json(fedb).getAsJsonObject("log").get("records").getAsInt())
                    .isEqualTo(3);

            Ran.on(fedb, "collect").exitedWith(0);
            JsonObject status = json(fedb);
            assertThat(status.get("columns").toString())
                    .contains("\"partition\":1,\"live\":10,\"dead\":0,\"exact\":true")
                    .doesNotContain("\"partition\":3");
            assertThat(status.getAsJsonObject("log").get("bytes").getAsInt()).isZero();
            assertThat(status.getAsJsonObject("memory").get("sealedBytes").getAsInt())
                    .isPositive();
            assertThat(status.get("checkpoint").toString()).matches(".*\"last\":\"20.*Z\",\"failing\":false.*");
            assertThat(status.get("collection").toString()).matches(".*\"last\":\"20.*Z\".*");

            application.setAutoCommit(false);
            execute(application, "LOCK TABLE high");
            assertThat(json(fedb).get("columns").toString()).contains("\"exact\":false");
        }
    }

    @Test
    void showsNothingOfTheValues() throws Exception {
        List<String> shown = new ArrayList<>();
        for (String value : List.of("'a'", "md5(n::text)")) {
            LocalFedb fedb = LocalFedb.init(Shared.postgres(), "status_" + shown.size());
            try (Connection application = Sql.connect(fedb.embeddedUrl())) {
                execute(application, "CREATE TABLE t (v text CONFIDENTIAL); CREATE INDEX ON t (v)");
                execute(application, "CREATE TABLE source AS SELECT " + value + " v FROM generate_series(1, 3000) n");
                execute(application, "INSERT INTO t SELECT v FROM source");
                execute(application, "SELECT v FROM t ORDER BY v LIMIT 1");
                JsonObject status = json(fedb);
                status.remove("database");
                shown.add(status.toString());
            }
        }
        assertThat(shown.get(0)).contains("\"live\":3000").isEqualTo(shown.get(1));
    }

    private static JsonObject json(LocalFedb fedb) {
        return JsonParser.parseString(Ran.on(fedb, "status", "--json").exitedWith(0))
                .getAsJsonObject();
    }
}
