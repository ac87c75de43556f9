package io.fedb.jdbc;

import java.sql.SQLException;
import javax.sql.DataSource;

/** A data source without a pool. */
public class FedbDataSource extends FedbBaseDataSource implements DataSource {
    private static final long serialVersionUID = 1L;

    @Override
    public String getDescription() {
        return "FEDB's DataSource";
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw new SQLException("cannot unwrap to " + type.getName());
        }
        return type.cast(this);
    }
}
