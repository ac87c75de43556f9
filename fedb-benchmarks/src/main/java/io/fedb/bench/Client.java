package io.fedb.bench;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.ThreadParams;

/** One application thread, on one side's tables at a time, with a connection of its own to each. */
@State(Scope.Thread)
public abstract class Client {
    @Param
    public Side side = Side.DIRECT;

    @Param("UNIFORM")
    public Keys keys = Keys.UNIFORM;

    private final Map<Side, Map<String, PreparedStatement>> statementsBySide = new EnumMap<>(Side.class);
    private Map<String, PreparedStatement> statements = Map.of();

    @SuppressWarnings("NullAway.Init") // JMH calls connect.
    Connection connection;

    /** Counts the side's clients from 0. */
    int number;

    int clients;

    private int turn;

    @Setup
    public void connect(ThreadParams thread) throws IOException, SQLException {
        number = thread.getThreadIndex();
        clients = thread.getThreadCount();
        Turns turns = Turns.current();
        join(turns == null ? side : turns.side(0));
    }

    @Setup(Level.Iteration)
    public void beginTurn() throws IOException, SQLException {
        Turns turns = Turns.current();
        if (turns != null) {
            join(turns.side(turn));
            turns.begin(turn);
        }
    }

    @TearDown(Level.Iteration)
    public void endTurn() {
        Turns turns = Turns.current();
        if (turns != null) {
            turns.end(turn++);
        }
    }

    void join(Side next) throws IOException, SQLException {
        side = next;
        connection = Deployment.current().connection(side, number);
        statements = statementsBySide.computeIfAbsent(side, each -> new HashMap<>());
    }

    /** Prepares SQL on first use, after {@link #translate}. */
    PreparedStatement statement(String sql) throws SQLException {
        return statement(sql, this::translate);
    }

    PreparedStatement statement(String sql, UnaryOperator<String> rewrite) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(rewrite.apply(sql));
            statements.put(sql, statement);
        }
        return statement;
    }

    String translate(String sql) {
        return side.sql(sql);
    }

    PreparedStatement bind(String sql, Object... values) throws SQLException {
        PreparedStatement statement = statement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    int update(String sql, Object... values) throws SQLException {
        return bind(sql, values).executeUpdate();
    }

    static int random(int bound) {
        return ThreadLocalRandom.current().nextInt(bound);
    }

    @TearDown
    public void closeStatements() throws SQLException {
        for (Map<String, PreparedStatement> ofSide : statementsBySide.values()) {
            for (PreparedStatement statement : ofSide.values()) {
                statement.close();
            }
            ofSide.clear();
        }
    }
}
