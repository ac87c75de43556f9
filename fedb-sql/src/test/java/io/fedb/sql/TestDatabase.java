package io.fedb.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Field;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.NativeQuery;
import org.postgresql.core.ParameterList;
import org.postgresql.core.Query;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.ResultCursor;
import org.postgresql.core.ResultHandlerBase;
import org.postgresql.core.SqlCommand;
import org.postgresql.core.SqlCommandType;
import org.postgresql.core.Tuple;

/** A real PostgreSQL, shared by the planner's tests, that records everything the planner sends it. */
final class TestDatabase implements Database {
    static final TestDatabase INSTANCE = new TestDatabase();

    final List<String> sent = new ArrayList<>();
    private final Connection connection;

    private TestDatabase() {
        try (InputStream functions = Planner.class.getResourceAsStream(Planner.FUNCTIONS)) {
            // It stops when the JVM does.
            connection = EmbeddedPostgres.builder()
                    .setLocaleConfig("locale", "C")
                    .start()
                    .getPostgresDatabase()
                    .getConnection();
            execute("CREATE SCHEMA fedb; " + new String(functions.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SQLException e) {
            throw translate(e);
        }
    }

    void execute(String sql) {
        try (java.sql.Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        } catch (SQLException e) {
            throw translate(e);
        }
    }

    @Override
    public List<List<String>> query(String sql, String... parameters) {
        sent.add(sql + Arrays.toString(parameters));
        try (PreparedStatement statement =
                connection.prepareStatement(parameters.length == 0 ? sql : sql.replace("$1", "?"))) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            List<List<String>> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        row.add(result.getString(i));
                    }
                    rows.add(row);
                }
            }
            return rows;
        } catch (SQLException e) {
            throw translate(e);
        }
    }

    /** JDBC has no way to send {@code $n} with chosen types, so this goes through pgjdbc's query executor. */
    @Override
    public Description describe(String sql, List<Integer> parameterTypes) {
        sent.add(sql);
        int count = Statement.split(sql).get(0).tokens().stream()
                .filter(token -> token.kind() == io.fedb.sql.syntax.Token.Kind.PARAMETER)
                .mapToInt(token -> Integer.parseInt(token.value()))
                .reduce(parameterTypes.size(), Math::max);
        List<Field> fields = new ArrayList<>();
        try {
            QueryExecutor executor = connection.unwrap(BaseConnection.class).getQueryExecutor();
            SqlCommand command = SqlCommand.createStatementTypeInfo(SqlCommandType.BLANK);
            Query query = executor.wrap(List.of(new NativeQuery(sql, new int[count], false, command)));
            ParameterList parameters = query.createParameterList();
            for (int i = 0; i < count; i++) {
                parameters.setNull(i + 1, i < parameterTypes.size() ? parameterTypes.get(i) : 0);
            }
            ResultHandlerBase handler = new ResultHandlerBase() {
                @Override
                public void handleWarning(SQLWarning warning) {}

                @Override
                public void handleResultRows(
                        Query from, org.postgresql.core.Field[] columns, List<Tuple> rows, ResultCursor cursor) {
                    for (org.postgresql.core.Field c : columns) {
                        fields.add(new Field(
                                c.getColumnLabel(),
                                c.getTableOid(),
                                c.getPositionInTable(),
                                c.getOID(),
                                c.getLength(),
                                c.getMod()));
                    }
                }
            };
            int flags = QueryExecutor.QUERY_ONESHOT
                    | QueryExecutor.QUERY_DESCRIBE_ONLY
                    | QueryExecutor.QUERY_SUPPRESS_BEGIN;
            executor.execute(query, parameters, handler, 0, 0, flags);
            return new Description(
                    Arrays.stream(parameters.getTypeOIDs()).boxed().toList(), fields);
        } catch (SQLException e) {
            throw translate(e);
        }
    }

    private static FedbException translate(SQLException e) {
        return new FedbException(e.getSQLState(), e.getMessage(), e);
    }
}
