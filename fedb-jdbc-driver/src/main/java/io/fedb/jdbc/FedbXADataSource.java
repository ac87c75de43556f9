package io.fedb.jdbc;

import java.sql.SQLException;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.xa.PGXAConnection;

/** A data source for a transaction manager. PostgreSQL's {@code max_prepared_transactions} must be above 0. */
public class FedbXADataSource extends FedbBaseDataSource implements XADataSource {
    private static final long serialVersionUID = 1L;

    @Override
    public XAConnection getXAConnection() throws SQLException {
        return getXAConnection(getUser(), getPassword());
    }

    @Override
    public XAConnection getXAConnection(@Nullable String user, @Nullable String password) throws SQLException {
        return new PGXAConnection(getConnection(user, password).unwrap(BaseConnection.class));
    }

    @Override
    public String getDescription() {
        return "FEDB's XADataSource";
    }
}
