package io.fedb.bench;

import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One application thread, on one side's table, under autocommit. */
@State(Scope.Thread)
public abstract class Client {
    @Param
    public Side side = Side.DIRECT;

    final Deployment deployment;

    private final Map<String, PreparedStatement> statements = new HashMap<>();

    Client() {
        try {
            deployment = Deployment.get();
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("Cannot set up the databases", e);
        }
    }

    /** Prepares SQL on first use. The word {@code patient} in it stands for the side's table. */
    PreparedStatement statement(String sql) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = deployment.connection(side).prepareStatement(sql.replace("patient", side.table()));
            statements.put(sql, statement);
        }
        return statement;
    }

    static int random(int bound) {
        return ThreadLocalRandom.current().nextInt(bound);
    }

    @TearDown
    public void closeStatements() throws SQLException {
        for (PreparedStatement statement : statements.values()) {
            statement.close();
        }
        statements.clear();
    }
}
