package io.fedb.system;

import static io.fedb.system.Shared.twin;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which joins the enclave takes over, and how their rows travel. */
class JoinPlansTest {
    private static final Pattern ENCLAVE_JOIN = Pattern.compile("then does: .*join");
    private static final String HEAVY =
            "(SELECT crate_id FROM packed_parcel GROUP BY crate_id HAVING sum(weight) > 150)";
    private static final String JOIN = " FROM crate c JOIN packed_parcel p ON p.crate_id = c.id WHERE c.id IN " + HEAVY;

    @BeforeAll
    static void createTables() {
        twin().setUp(
                        "CREATE TABLE shipper (id int PRIMARY KEY, name text CONFIDENTIAL, tags jsonb)",
                        "CREATE TABLE crate (id bigint PRIMARY KEY, shipper_id int, dock text, worth numeric(8,2) CONFIDENTIAL)",
                        "CREATE TABLE packed_parcel (id int PRIMARY KEY, crate_id int, kind text, weight int CONFIDENTIAL)",
                        "CREATE TABLE sticker (parcel_id int, words text CONFIDENTIAL)",
                        "CREATE TABLE recall (crate_id bigint)",
                        "CREATE INDEX ON packed_parcel (crate_id)",
                        "INSERT INTO shipper SELECT n, 's' || n, jsonb_build_object('n', n) FROM generate_series(1, 5) n",
                        "INSERT INTO crate SELECT n, nullif(n % 7, 0), 'd' || n % 3, nullif(n % 11, 0) FROM generate_series(1, 300) n",
                        "INSERT INTO packed_parcel SELECT n, nullif(n * 7 % 320, 0), 'k' || n % 2, nullif(n % 61, 0) FROM generate_series(1, 1500) n",
                        "INSERT INTO sticker SELECT n / 2, 'w' || n % 5 FROM generate_series(1, 900) n",
                        "INSERT INTO recall VALUES (5), (9)",
                        "ANALYZE shipper, crate, packed_parcel, sticker, recall");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT c.id, c.worth, sum(p.weight), count(*)" + JOIN + " GROUP BY c.id ORDER BY 2 DESC, 1 LIMIT 20",
                "SELECT *" + JOIN + " ORDER BY c.dock, p.id",
                "SELECT DISTINCT c.dock || p.kind, c.worth * p.weight" + JOIN,
                "SELECT p.id, rank() OVER (PARTITION BY c.dock ORDER BY p.weight)" + JOIN,
                "SELECT count(*)" + JOIN + " AND p.id IN (SELECT id FROM packed_parcel ORDER BY weight, id LIMIT 400)",
                "SELECT id FROM crate WHERE worth * 20 > (SELECT avg(p.weight + c.worth)" + JOIN + ")",
                "SELECT s.name, s.tags, s.tags ->> 'n', p.weight FROM packed_parcel p, shipper s, crate c"
                        + " WHERE s.id = c.shipper_id AND c.id = p.crate_id AND c.id IN " + HEAVY,
                "SELECT c.worth, words FROM crate c JOIN packed_parcel p ON p.crate_id = c.id JOIN sticker ON parcel_id = p.id"
                        + " WHERE c.id IN " + HEAVY,
                "WITH top AS (SELECT id FROM shipper ORDER BY name DESC LIMIT 2) SELECT name, sum(worth)"
                        + " FROM shipper s JOIN crate ON shipper_id = s.id WHERE s.id IN (SELECT id FROM top) GROUP BY name"
            })
    void mastersThatASubqueryPicksTravelApartFromTheirDetails(String query) throws SQLException {
        twin().compare(session -> session.run(query));
        assertThat(joinsByHash(query)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT c.worth, p.weight" + JOIN + " AND c.dock = 'd1'",
                "SELECT c.worth, p.weight" + JOIN + " AND p.weight > 50",
                "SELECT c.worth, p.weight" + JOIN + " FOR SHARE OF p",
                "SELECT c.worth, p.weight FROM crate c LEFT JOIN packed_parcel p ON p.crate_id = c.id WHERE c.id IN "
                        + HEAVY,
                "SELECT c.worth FROM crate c JOIN recall r ON r.crate_id = c.id WHERE c.id IN " + HEAVY,
                "SELECT c.worth FROM crate c JOIN packed_parcel p ON p.crate_id = c.id WHERE c.shipper_id IN " + HEAVY,
                "SELECT c.worth FROM crate c JOIN packed_parcel p ON p.crate_id = c.id"
                        + " WHERE c.id IN (SELECT crate_id FROM packed_parcel WHERE weight > 55)",
                "SELECT c.worth, jsonb_build_array(c.dock, p.kind)" + JOIN
            })
    void postgresKeepsAJoinThatItCanNarrowOrMustFinish(String query) throws SQLException {
        twin().compareInText(session -> session.run(query));
        assertThat(explain(query)).doesNotContainPattern(ENCLAVE_JOIN);
    }

    @Test
    void aSubqueryOnADerivedTableLeavesItsJoinAHashJoin() throws SQLException {
        String query = """
                SELECT c.worth, t.total FROM crate c, (SELECT crate_id, sum(weight) total FROM packed_parcel GROUP BY 1) t
                WHERE c.id = t.crate_id AND t.total > (SELECT 3 * max(weight) FROM packed_parcel WHERE kind = 'k1')""";
        twin().compareInText(session -> session.run(query));
        assertThat(joinsByHash(query)).isTrue();
    }

    private static boolean joinsByHash(String query) throws SQLException {
        String plan = explain(query);
        return ENCLAVE_JOIN.matcher(plan).find() && plan.contains("by hash") && !plan.contains("on the array");
    }

    private static String explain(String query) throws SQLException {
        try (Connection connection = Route.EMBEDDED.connect()) {
            return String.join("\n", Sql.rows(connection, "EXPLAIN " + query));
        }
    }
}
