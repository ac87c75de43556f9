package io.fedb.sql.ddl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.protocol.FedbSchema;
import io.fedb.protocol.Fid;
import io.fedb.sql.Sql;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.Table;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test an empty schema "app", as a role that neither is a superuser nor owns schema fedb. */
abstract class DatabaseTest {
    /** Tests put this in every DEFAULT and CHECK of a confidential column. */
    static final String SECRET = "73519";

    static EmbeddedPostgres postgres;

    JdbcSession session;

    @BeforeAll
    static void start() throws Exception {
        postgres = EmbeddedPostgres.start();
        try (var admin = postgres.getPostgresDatabase().getConnection();
                var statement = admin.createStatement()) {
            statement.execute(
                    "CREATE ROLE keeper; CREATE ROLE app LOGIN; GRANT CREATE ON DATABASE postgres TO keeper, app");
            statement.execute("SET ROLE keeper");
            FedbSchema.define(admin);
        }
    }

    @AfterAll
    static void stop() throws Exception {
        postgres.close();
    }

    @BeforeEach
    void connect() throws SQLException {
        session = new JdbcSession(postgres.getDatabase("app", "postgres").getConnection());
        session.direct(
                "DROP SCHEMA IF EXISTS app, other, twin CASCADE; CREATE SCHEMA app; CREATE SCHEMA other; CREATE SCHEMA twin");
    }

    @AfterEach
    void leaksNothing() throws SQLException {
        session.connection.close();
        assertThat(session.sent).noneMatch(sql -> sql.contains(SECRET));
    }

    Table table(String name) {
        return session.catalog.table("app", name);
    }

    /** The table's columns as PostgreSQL has them, with FEDB's numbers left out. */
    List<String> stored(String table) {
        return session
                .direct("SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = "
                        + Sql.quoteLiteral(table) + "::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum")
                .stream()
                .map(column -> column.replaceAll("(fedb\\.p|fedb_tag_)[0-9]+", "$1"))
                .toList();
    }

    long fid(String table, String column, int slot) {
        return Fid.of(table(table).column(column).partition(), slot);
    }

    boolean hasDomain(Column column) {
        return session.direct("SELECT to_regtype('fedb.p" + column.partition() + "') IS NOT NULL")
                .contains("t");
    }

    void assertFails(String sql, String sqlState, String... inMessage) {
        Catalog before = session.catalog;
        assertThatThrownBy(() -> session.run(sql))
                .as(sql)
                .hasFieldOrPropertyWithValue("sqlState", sqlState)
                .hasMessageContainingAll(inMessage.length == 0 ? new String[] {""} : inMessage)
                .hasMessageNotContaining(SECRET);
        assertThat(session.catalog).isEqualTo(before);
    }

    void assertFailsDirectly(String sql, String sqlState) {
        assertThatThrownBy(() -> session.direct(sql)).as(sql).hasFieldOrPropertyWithValue("sqlState", sqlState);
    }
}
