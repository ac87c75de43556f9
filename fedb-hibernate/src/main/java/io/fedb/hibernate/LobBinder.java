package io.fedb.hibernate;

import java.util.Set;
import org.hibernate.Length;
import org.hibernate.binder.AttributeBinder;
import org.hibernate.boot.spi.MetadataBuildingContext;
import org.hibernate.mapping.BasicValue;
import org.hibernate.mapping.Collection;
import org.hibernate.mapping.Column;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.Value;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.jdbc.JdbcType;
import org.jspecify.annotations.Nullable;

/**
 * Stores a {@link Confidential} {@code @Lob} as {@code text} or {@code bytea}. Hibernate would make it a large object,
 * which PostgreSQL keeps outside the table and in clear.
 */
public final class LobBinder implements AttributeBinder<Confidential> {
    private static final Set<String> LOCATORS = Set.of("java.sql.Blob", "java.sql.Clob", "java.sql.NClob");

    @Override
    public void bind(
            Confidential annotation, MetadataBuildingContext context, PersistentClass entity, Property property) {
        inline(property);
    }

    private static void inline(Property property) {
        inline(property.getValue(), property.getReturnedClassName());
    }

    private static void inline(@Nullable Value value, @Nullable String type) {
        if (value instanceof Component component) {
            component.getProperties().forEach(LobBinder::inline);
        } else if (value instanceof Collection collection) {
            inline(collection.getElement(), null);
        } else if (value instanceof BasicValue basic
                && isLob(basic, type)
                && basic.getColumn() instanceof Column column) {
            // A value resolves once and leaves its type in its column, so a copy of both is asked.
            BasicValue copy = basic.copy();
            Column spare = column.clone();
            spare.setValue(copy);
            copy.getSelectables().set(0, spare);
            JdbcType lob = copy.resolve().getJdbcType();
            if (lob.isLob()) {
                int code = lob.getDdlTypeCode() == SqlTypes.BLOB ? SqlTypes.VARBINARY : SqlTypes.VARCHAR;
                basic.setExplicitJdbcTypeAccess(
                        types -> types.getJdbcTypeRegistry().getDescriptor(code));
                column.setLength((long) Length.LONG32);
            }
        }
    }

    /** These Java types need no {@code @Lob}. */
    private static boolean isLob(BasicValue value, @Nullable String type) {
        return value.isLob() || (type != null && LOCATORS.contains(type));
    }
}
