package io.fedb.sql.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.sql.TestDatabase;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.jdbc.PgConnection;
import org.postgresql.jdbc.PgDatabaseMetaData;
import org.postgresql.util.HostSpec;

class MetadataTest extends DatabaseTest {
    private static final String SCHEMA = """
            CREATE TABLE t (
                id serial PRIMARY KEY, a boolean *, b smallint *, c int * NOT NULL UNIQUE, d bigint *, e real *, f float8 *,
                g numeric(12,2) *, h numeric *, i char(3) *, "J j" varchar(20) *, k text *, l bytea *, m uuid *, n date *,
                o time(2) *, p timestamp *, q timestamptz(3) *, gone int * UNIQUE, plain text UNIQUE, UNIQUE (plain, "J j", b));
            ALTER TABLE t DROP gone, ADD later varchar(5) *, ALTER "J j" TYPE varchar(30);
            CREATE UNIQUE INDEX ON t (n, m); CREATE INDEX ON t (k DESC, lower(plain)); CREATE INDEX ON t (id) WHERE id > 0;
            ALTER TABLE t RENAME n TO born; COMMENT ON COLUMN t.g IS 'pay'; GRANT SELECT (g) ON t TO keeper""";

    private interface Call {
        ResultSet on(OpenMetadata metadata, String schema) throws SQLException;
    }

    private static final class OpenMetadata extends PgDatabaseMetaData {
        OpenMetadata(PgConnection connection) {
            super(connection);
        }

        ResultSet keysForUpdatableResults(String schema) throws SQLException {
            return getPrimaryUniqueKeys(null, schema, "t");
        }
    }

    @BeforeEach
    void createTwins() {
        session.run(SCHEMA.replace("*", "CONFIDENTIAL"));
        session.direct("SET LOCAL search_path = twin; " + SCHEMA.replace("*", ""));
        session.direct("ANALYZE app.t, twin.t");
    }

    @Test
    void matchesThePlaintextTwin() throws SQLException {
        assertSameAsTwin((metadata, schema) -> metadata.getColumns(null, schema, "t", "%"));
        assertSameAsTwin((metadata, schema) -> metadata.getIndexInfo(null, schema, "t", false, false));
        assertSameAsTwin((metadata, schema) -> metadata.getPrimaryKeys(null, schema, "t"));
        assertSameAsTwin((metadata, schema) -> metadata.getColumnPrivileges(null, schema, "t", "%"));
        assertSameAsTwin((metadata, schema) -> metadata.getBestRowIdentifier(null, schema, "t", 0, true));
        assertSameAsTwin(OpenMetadata::keysForUpdatableResults);
    }

    @Test
    void servesHibernatesIndexQuery() {
        String query = """
                select\tcurrent_database() as "TABLE_CAT", '' as "TABLE_SCHEM", not i.indisunique, ci.relname, ic.n,
                trim(both '"' from pg_catalog.pg_get_indexdef(ci.oid, ic.n, false)), (i.indoption[ic.n - 1] & 1::smallint) = 1 is true
                from pg_catalog.pg_index i join pg_catalog.pg_class ci on (ci.oid = i.indexrelid)
                join information_schema._pg_expandarray(i.indkey) ic on 1=1 where i.indrelid = 'app.t'::regclass""";
        assertThat(session.direct(Metadata.rewrite(query)))
                .containsExactlyInAnyOrderElementsOf(session.direct(query.replace("app.t", "twin.t")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM pg_catalog.pg_attribute",
                "SELECT 'information_schema._pg_expandarray(i.indkey) \"TABLE_SCHEM\" i.indisunique pg_catalog.pg_index'",
                "CREATE VIEW v AS SELECT information_schema._pg_expandarray(i.indkey) AS \"TABLE_SCHEM\" FROM pg_catalog.pg_index i WHERE i.indisunique",
                "SELECT 1; CREATE VIEW v AS SELECT information_schema._pg_expandarray(i.indkey) AS \"TABLE_SCHEM\" FROM pg_catalog.pg_index i WHERE i.indisunique"
            })
    void leavesOtherStatementsAlone(String sql) {
        assertThat(Metadata.rewrite(sql)).isSameAs(sql);
    }

    private void assertSameAsTwin(Call call) throws SQLException {
        Properties login = new Properties();
        login.setProperty("user", "app");
        login.setProperty("PGDBNAME", "postgres");
        try (PgConnection rewriting =
                new PgConnection(new HostSpec[] {new HostSpec("localhost", postgres.getPort())}, login, "") {
                    @Override
                    public PreparedStatement prepareStatement(String sql, int type, int concurrency)
                            throws SQLException {
                        return super.prepareStatement(Metadata.rewrite(sql), type, concurrency);
                    }
                }) {
            assertThat(shown(call.on(new OpenMetadata(rewriting), "app")))
                    .isNotEmpty()
                    .isEqualTo(shown(call.on(new OpenMetadata(session.connection.unwrap(PgConnection.class)), "twin")));
        }
    }

    private static List<String> shown(ResultSet result) throws SQLException {
        return TestDatabase.rows(result).stream()
                .map(row -> row.toString().replace("twin.", "").replace("twin", "app"))
                .toList();
    }
}
