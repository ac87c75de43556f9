package io.fedb.sql;

import io.fedb.protocol.wire.Field;
import io.fedb.sql.bind.SearchPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL, in the application's own session and transaction. Everything given to it travels in clear.
 *
 * <p>An error from PostgreSQL is thrown as a {@link io.fedb.protocol.FedbException} and fails the application's
 * statement: it cannot be caught and carried on from.
 */
public interface Database {
    /** Runs one statement, with parameters and results as text. */
    List<List<@Nullable String>> query(String sql, String... parameters);

    /** Has PostgreSQL analyse a statement without running it. A parameter type of 0 is left to PostgreSQL. */
    Description describe(String sql, List<Integer> parameterTypes);

    /** What the application has said of the session's search path. */
    default SearchPath searchPath() {
        return SearchPath.UNKNOWN;
    }

    record Description(List<Integer> parameterTypes, List<Field> fields) {}
}
