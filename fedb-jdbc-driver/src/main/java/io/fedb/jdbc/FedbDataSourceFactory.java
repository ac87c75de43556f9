package io.fedb.jdbc;

import java.util.Hashtable;
import javax.naming.Context;
import javax.naming.Name;
import javax.naming.Reference;
import javax.naming.spi.ObjectFactory;
import javax.sql.DataSource;
import javax.sql.XADataSource;
import org.jspecify.annotations.Nullable;

/** Makes FEDB's data sources from JNDI references: their own, or a container's with a {@code url}. */
public final class FedbDataSourceFactory implements ObjectFactory {
    @Override
    public @Nullable Object getObjectInstance(
            @Nullable Object object,
            @Nullable Name name,
            @Nullable Context context,
            @Nullable Hashtable<?, ?> environment) {
        if (!(object instanceof Reference reference)) {
            return null;
        }
        String type = reference.getClassName();
        FedbBaseDataSource source;
        if (type.equals(FedbDataSource.class.getName()) || type.equals(DataSource.class.getName())) {
            source = new FedbDataSource();
        } else if (type.equals(FedbXADataSource.class.getName()) || type.equals(XADataSource.class.getName())) {
            source = new FedbXADataSource();
        } else {
            return null;
        }
        source.setFromReference(reference);
        return source;
    }
}
