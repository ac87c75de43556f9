package io.fedb.system;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.function.Executable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** A connection as a {@link Twin.Scenario} uses it, with a transcript of all that it saw. */
final class Session implements AutoCloseable {
    private final Connection connection;
    private final boolean plaintext;
    private final boolean alwaysPrepare;
    private final List<Observation> transcript = new ArrayList<>();
    private final List<Statement> statements = new ArrayList<>();
    private String latest = "the start";

    Session(Connection connection, boolean plaintext, boolean alwaysPrepare) {
        this.connection = connection;
        this.plaintext = plaintext;
        this.alwaysPrepare = alwaysPrepare;
    }

    CopyManager copier() throws SQLException {
        return connection().unwrap(PGConnection.class).getCopyAPI();
    }

    Connection connection() {
        return connection;
    }

    boolean isPlaintext() {
        return plaintext;
    }

    List<Observation> transcript() {
        return transcript;
    }

    /** The last statement that was run or prepared. */
    String latest() {
        return latest;
    }

    /** Gives a statement that is closed with the session. */
    PreparedStatement prepare(String sql) throws SQLException {
        latest = sql;
        return keep(connection.prepareStatement(sql));
    }

    <T extends Statement> T keep(T statement) {
        statements.add(statement);
        return statement;
    }

    /** Runs SQL that must succeed, and records every result. The twin gets it without the word CONFIDENTIAL. */
    void run(String sql, Object... parameters) throws SQLException {
        latest = parameters.length == 0 ? sql : sql + " with " + Observation.show(withoutSetters(parameters));
        String text = plaintext ? sql.replaceAll(" CONFIDENTIAL( OPTIONAL)?", "") : sql;
        if (parameters.length == 0 && !alwaysPrepare) {
            try (Statement statement = connection.createStatement()) {
                results(statement, statement.execute(text), isOrdered(sql));
            }
        } else {
            try (PreparedStatement statement = connection.prepareStatement(text)) {
                results(statement, Sql.bind(statement, parameters).execute(), isOrdered(sql));
            }
        }
    }

    /** Runs SQL that may fail, and records the results or the SQLSTATE. */
    void attempt(String sql, Object... parameters) {
        try {
            run(sql, parameters);
        } catch (SQLException e) {
            note("SQLSTATE of " + latest, e.getSQLState());
        }
    }

    /** Runs SQL that must fail, and records the SQLSTATE. */
    void fails(String sql, Object... parameters) {
        fails(sql, () -> run(sql, parameters));
    }

    SQLException fails(String subject, Executable action) {
        SQLException failure = assertThrows(SQLException.class, action, subject);
        note("SQLSTATE of " + subject, failure.getSQLState());
        return failure;
    }

    void note(String subject, Object value) {
        transcript.add(new Observation(subject, List.of(Observation.show(value))));
    }

    /** Records the columns and the remaining rows, in order. */
    void rows(String subject, ResultSet result) throws SQLException {
        rows(subject, result, true);
    }

    /** Leaves the connection as it was found. */
    @Override
    public void close() throws SQLException {
        if (!connection.getAutoCommit()) {
            connection.rollback();
            connection.setAutoCommit(true);
        }
        for (Statement statement : statements) {
            statement.close();
        }
    }

    private void results(Statement statement, boolean startsWithRows, boolean ordered) throws SQLException {
        boolean hasRows = startsWithRows;
        while (hasRows || statement.getUpdateCount() >= 0) {
            if (hasRows) {
                rows(latest, statement.getResultSet(), ordered);
            } else {
                note("count of " + latest, statement.getUpdateCount());
            }
            hasRows = statement.getMoreResults();
        }
    }

    private void rows(String subject, ResultSet result, boolean ordered) throws SQLException {
        Observation columns = Observation.ofColumns(subject, result.getMetaData());
        transcript.add(reportsOneSide(subject) ? columns.withoutComputedLengths() : columns);
        List<String> rows = new ArrayList<>();
        while (result.next()) {
            rows.add(Observation.row(result));
        }
        if (!ordered) {
            Collections.sort(rows);
        }
        transcript.add(new Observation("rows of " + subject, rows));
    }

    /** PostgreSQL 18 describes these with the length that both sides share, as FEDB does, but runs them with one side's. */
    private boolean reportsOneSide(String sql) throws SQLException {
        return (sql.contains(" EXCEPT ") || sql.contains(" INTERSECT "))
                && connection.getMetaData().getDatabaseMajorVersion() >= 18;
    }

    /** Whether the outermost query has an ORDER BY. It must then leave no ties that the output can show. */
    private static boolean isOrdered(String sql) {
        int start = sql.lastIndexOf("ORDER BY");
        if (start < 0) {
            return false;
        }
        String rest = sql.substring(start);
        return rest.replace("(", "").length() == rest.replace(")", "").length();
    }

    private static Object[] withoutSetters(Object[] parameters) {
        Object[] shown = new Object[parameters.length];
        for (int i = 0; i < shown.length; i++) {
            shown[i] = parameters[i] instanceof Sql.Setter ? "a setter" : parameters[i];
        }
        return shown;
    }
}
