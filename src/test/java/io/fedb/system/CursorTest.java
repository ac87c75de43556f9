package io.fedb.system;

import static io.fedb.system.Shared.twin;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Results that are read a part at a time, cut short, or updated. */
class CursorTest {
    private static final int ROWS = 300;

    /** Values that are only carried, then each kind of work that the enclave finishes. */
    static final List<String> QUERIES = List.of(
            "SELECT * FROM reading ORDER BY id",
            "SELECT id, label FROM reading WHERE level < 40 ORDER BY id",
            "SELECT id, level * 2 FROM reading WHERE level + id > 250 ORDER BY id LIMIT 50 OFFSET 3",
            "SELECT label FROM reading ORDER BY level DESC, id",
            "SELECT level, count(*) FROM reading GROUP BY level ORDER BY level",
            "SELECT id FROM reading WHERE label = 'none'");

    @BeforeAll
    static void createTable() {
        twin().setUp("CREATE TABLE reading (id int PRIMARY KEY, level numeric(6,1) CONFIDENTIAL,"
                + " label text CONFIDENTIAL UNIQUE)");
        twin().compareOnce(session -> {
            PreparedStatement insert = session.prepare("INSERT INTO reading VALUES (?, ?, ?)");
            for (int id = 0; id < ROWS; id++) {
                Sql.bind(insert, id, id * 37 % 101, "r" + id).addBatch();
            }
            insert.executeBatch();
        });
    }

    @ParameterizedTest
    @FieldSource("QUERIES")
    void fetchSizeDoesNotChangeTheRows(String sql) {
        twin().compare(session -> {
            session.connection().setAutoCommit(false);
            for (int fetchSize : new int[] {7, 50, ROWS}) {
                session.rows("by " + fetchSize, open(session, sql, fetchSize));
            }
        });
    }

    @ParameterizedTest
    @FieldSource("QUERIES")
    void maxRowsCutsTheResult(String sql) {
        twin().compare(session -> {
            PreparedStatement query = session.prepare(sql);
            query.setMaxRows(10);
            session.rows("under autocommit", query.executeQuery());
            session.connection().setAutoCommit(false);
            query.setFetchSize(3);
            session.rows("through a cursor", query.executeQuery());
            query.setMaxRows(0);
            query.setFetchSize(0);
            session.rows("uncut", query.executeQuery());
        });
    }

    @ParameterizedTest
    @FieldSource("QUERIES")
    void twoOpenCursorsKeepTheirSnapshotsWhileTheTableChanges(String sql) {
        twin().compare(session -> {
            session.connection().setAutoCommit(false);
            ResultSet first = open(session, sql, 4);
            session.run("UPDATE reading SET level = level + 1 WHERE id % 2 = 0");
            ResultSet second = open(session, sql, 3);
            for (int i = 0; i < 10 && first.next() && second.next(); i++) {
                session.note("both", Observation.row(first) + Observation.row(second));
                session.run("DELETE FROM reading WHERE label = ?", "r" + (ROWS - 1 - i));
            }
            session.rows("rest of the second", second);
            session.rows("rest of the first", first);
        });
    }

    @Test
    void anAbandonedCursorDoesNotDisturbLaterOnes() {
        twin().compare(session -> {
            session.connection().setAutoCommit(false);
            for (String sql : QUERIES) {
                open(session, sql, 2).close();
                open(session, sql, 2);
                session.connection().commit();
                session.rows(sql, open(session, sql, 100));
            }
        });
    }

    @Test
    void aCursorEndsWithItsTransaction() {
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            ResultSet cursor = open(session, "SELECT label FROM reading ORDER BY level, id", 2);
            session.connection().commit();
            session.fails("reading on", () -> session.rows("after the commit", cursor));
        });
    }

    @Test
    void aWriteUnderMaxRowsStillChangesEveryRow() {
        twin().compare(session -> {
            session.connection().setAutoCommit(false);
            PreparedStatement update = session.prepare("UPDATE reading SET level = level * 0 RETURNING level");
            update.setMaxRows(2);
            session.rows("returned", update.executeQuery());
            session.run("SELECT count(*), sum(level) FROM reading");
        });
    }

    @Test
    void anUpdatableResultSetWritesConfidentialColumns() {
        twin().compare(session -> {
            session.connection().setAutoCommit(false);
            ResultSet rows = session.keep(session.connection()
                            .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_UPDATABLE))
                    .executeQuery("SELECT id, level, label FROM reading WHERE level < 2 ORDER BY id");
            rows.next();
            rows.updateString("label", "changed");
            rows.updateBigDecimal("level", new BigDecimal("0.25"));
            rows.updateRow();
            rows.refreshRow();
            session.note("refreshed", Observation.row(rows));
            rows.last();
            rows.deleteRow();
            rows.moveToInsertRow();
            rows.updateInt("id", -1);
            rows.updateString("label", "added");
            rows.updateNull("level");
            rows.insertRow();
            session.run("SELECT * FROM reading");
        });
    }

    private static ResultSet open(Session session, String sql, int fetchSize) throws SQLException {
        PreparedStatement query = session.prepare(sql);
        query.setFetchSize(fetchSize);
        return query.executeQuery();
    }
}
