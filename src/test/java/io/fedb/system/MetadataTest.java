package io.fedb.system;

import static io.fedb.system.Shared.twin;

import java.io.IOException;
import java.sql.DatabaseMetaData;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Metadata shows logical types, and none of what FEDB adds to a table. */
class MetadataTest {
    @BeforeAll
    static void createTables() throws IOException {
        Staff.create(twin());
    }

    @ParameterizedTest
    @ValueSource(strings = {"dept", "emp", "visit", "scratch"})
    void columns(String table) {
        twin().compare(session -> note(
                session,
                session.connection().getMetaData().getColumns(null, "public", table, "%"),
                "COLUMN_NAME DATA_TYPE TYPE_NAME COLUMN_SIZE DECIMAL_DIGITS NUM_PREC_RADIX NULLABLE COLUMN_DEF"
                        + " CHAR_OCTET_LENGTH ORDINAL_POSITION IS_NULLABLE SOURCE_DATA_TYPE IS_AUTOINCREMENT"));
    }

    @Test
    void tablesAndKeys() {
        twin().compareOnce(session -> {
            DatabaseMetaData metadata = session.connection().getMetaData();
            session.note("product", metadata.getDatabaseProductName() + metadata.getDatabaseProductVersion());
            note(session, metadata.getTables(null, "public", "emp", null), "TABLE_NAME TABLE_TYPE");
            note(session, metadata.getPrimaryKeys(null, "public", "emp"), "COLUMN_NAME PK_NAME");
            note(session, metadata.getImportedKeys(null, "public", "visit"), "PKTABLE_NAME FKCOLUMN_NAME FK_NAME");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"emp", "visit"})
    void indexes(String table) {
        twin().compareOnce(session -> note(
                session,
                session.connection().getMetaData().getIndexInfo(null, "public", table, false, true),
                "INDEX_NAME NON_UNIQUE ORDINAL_POSITION COLUMN_NAME"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM emp WHERE id = ?",
                "SELECT id FROM emp WHERE name = ? AND code = ? AND pay > ? AND born BETWEEN ? AND ? AND nick = ?",
                "SELECT pay * ?, upper(name) FROM emp WHERE note LIKE ? AND age IN (?, ?) ORDER BY pay LIMIT ? OFFSET ?",
                "SELECT dept_id, sum(pay), avg(age) FROM emp WHERE badge = ANY (?) GROUP BY dept_id",
                "INSERT INTO emp VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                "UPDATE emp SET pay = pay + ?, nick = ? WHERE email = ? RETURNING pay, id",
                "DELETE FROM emp WHERE token = ?"
            })
    void statementsAreDescribedBeforeTheyRun(String sql) {
        twin().compareOnce(session -> {
            PreparedStatement statement = session.prepare(sql);
            ParameterMetaData parameters = statement.getParameterMetaData();
            for (int i = 1; i <= parameters.getParameterCount(); i++) {
                session.note("parameter " + i, parameters.getParameterTypeName(i) + parameters.getParameterType(i));
            }
            ResultSetMetaData columns = statement.getMetaData();
            if (columns != null) {
                session.transcript().add(Observation.ofColumns(sql, columns));
            }
            Staff.observe(session);
        });
    }

    private static void note(Session session, ResultSet rows, String columns) throws SQLException {
        List<String> lines = new ArrayList<>();
        while (rows.next()) {
            StringBuilder line = new StringBuilder();
            for (String column : columns.split(" ", -1)) {
                line.append(rows.getString(column)).append(' ');
            }
            lines.add(line.toString());
        }
        session.transcript().add(new Observation(columns, lines));
    }
}
