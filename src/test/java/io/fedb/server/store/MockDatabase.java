package io.fedb.server.store;

import io.fedb.protocol.FedbSchema;
import java.lang.reflect.Proxy;
import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;
import org.postgresql.core.BaseConnection;

/**
 * Answers a server's own connections as a database with no rival and an empty store would. It opens no socket. Checkpoints
 * and collection fail.
 */
public final class MockDatabase extends Database {
    private interface Answers {
        /** Null stands for zero or false where the method gives a primitive. */
        Object to(String method, Object[] arguments) throws SQLException;
    }

    private final Map<String, byte[]> bytesByQuery;
    private final byte[] keyRing;
    private final AtomicLong slotCeiling = new AtomicLong();

    public MockDatabase(byte[] keyCheck, byte[] keyRing, byte[] sealedCatalog) {
        super(List.of("127.0.0.1:1"), "mock", new Properties());
        this.keyRing = keyRing;
        bytesByQuery = Map.of("key_check", keyCheck, "SELECT sealed", sealedCatalog);
    }

    @Override
    Connection connect(String host) {
        return mock(Connection.class, (method, arguments) -> switch (method) {
            case "prepareStatement" -> mock(PreparedStatement.class, statement((String) arguments[0]));
            case "createStatement" -> mock(Statement.class, statement(""));
            case "unwrap" -> mock(PGConnection.class, (any, none) -> emptyCopies());
            default -> null;
        });
    }

    private Answers statement(String prepared) {
        return (method, arguments) -> {
            if (method.equals("setObject") && prepared.contains("slot_ceiling")) {
                slotCeiling.addAndGet((Long) arguments[1]);
            }
            return method.equals("executeQuery") ? result(arguments == null ? prepared : (String) arguments[0]) : null;
        };
    }

    private ResultSet result(String sql) throws SQLException {
        if (sql.contains("fedb.collection")) {
            throw new SQLException("the mock does not collect");
        }
        AtomicBoolean hasRow = new AtomicBoolean(!sql.startsWith("SELECT pid") && !sql.contains("fedb.computing"));
        return mock(ResultSet.class, (method, arguments) -> switch (method) {
            case "next" -> hasRow.getAndSet(false);
            case "getInt" -> FedbSchema.FORMAT;
            case "getLong" -> slotCeiling.get();
            case "getBoolean" ->
                !sql.contains("notice_restore") && !sql.contains("fedb.manifest") && !sql.contains("fedb.resealing");
            case "getString" -> "";
            case "getArray" -> mock(Array.class, (any, none) -> new String[0]);
            case "getMetaData" -> mock(ResultSetMetaData.class, (any, none) -> 1);
            case "getBytes" ->
                sql.contains("key_ring") && !arguments[0].equals(1)
                        ? keyRing
                        : bytesByQuery.keySet().stream()
                                .filter(sql::contains)
                                .map(bytesByQuery::get)
                                .findAny()
                                .orElse(null);
            default -> null;
        });
    }

    private static CopyManager emptyCopies() throws SQLException {
        return new CopyManager(mock(BaseConnection.class, (any, none) -> null)) {
            @Override
            public CopyOut copyOut(String sql) {
                return mock(CopyOut.class, (any, none) -> null);
            }
        };
    }

    private static <T> T mock(Class<T> type, Answers answers) {
        return type.cast(Proxy.newProxyInstance(
                MockDatabase.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Object answer = answers.to(method.getName(), arguments);
                    Class<?> result = method.getReturnType();
                    return answer == null && result.isPrimitive() && result != void.class
                            ? java.lang.reflect.Array.get(java.lang.reflect.Array.newInstance(result, 1), 0)
                            : answer;
                }));
    }
}
