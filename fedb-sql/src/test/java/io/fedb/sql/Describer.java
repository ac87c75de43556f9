package io.fedb.sql;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Field;
import java.sql.Connection;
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

/** {@link Database#describe} over pgjdbc, whose JDBC interface has no way to send $n parameters. */
public final class Describer {
    private Describer() {}

    public static Database.Description describe(Connection connection, String sql, List<Integer> parameterTypes) {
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
            return new Database.Description(
                    Arrays.stream(parameters.getTypeOIDs()).boxed().toList(), fields);
        } catch (SQLException e) {
            throw new FedbException(e.getSQLState(), e.getMessage(), e);
        }
    }
}
