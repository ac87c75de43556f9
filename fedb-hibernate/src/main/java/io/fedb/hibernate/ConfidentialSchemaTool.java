package io.fedb.hibernate;

import java.lang.reflect.Field;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.hibernate.HibernateException;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.cfg.SchemaToolingSettings;
import org.hibernate.mapping.Column;
import org.hibernate.service.spi.ServiceContributor;
import org.hibernate.tool.schema.internal.HibernateSchemaManagementTool;
import org.hibernate.tool.schema.spi.SchemaCreator;
import org.hibernate.tool.schema.spi.SchemaMigrator;
import org.jspecify.annotations.Nullable;

/**
 * Hibernate's schema tool, declaring {@link Confidential} columns {@code CONFIDENTIAL}.
 *
 * <p>A column's type has the word only while DDL is written. Hibernate builds casts from the same type, and binding,
 * converters and validation all work as they do on a plain column.
 */
public final class ConfidentialSchemaTool extends HibernateSchemaManagementTool {
    private static final long serialVersionUID = 1;

    /** Makes this the tool, unless the application names its own. {@link StartupCheck} applies either way. */
    public static final class Installer implements ServiceContributor {
        @Override
        public void contribute(StandardServiceRegistryBuilder registry) {
            if (registry.getSettings().get(SchemaToolingSettings.SCHEMA_MANAGEMENT_TOOL) == null) {
                registry.applySetting(SchemaToolingSettings.SCHEMA_MANAGEMENT_TOOL, ConfidentialSchemaTool.class);
            }
        }
    }

    @Override
    public SchemaCreator getSchemaCreator(Map<String, Object> settings) {
        SchemaCreator creator = super.getSchemaCreator(settings);
        return (metadata, options, filter, source, target) ->
                withConfidentialTypes(metadata, () -> creator.doCreation(metadata, options, filter, source, target));
    }

    @Override
    public SchemaMigrator getSchemaMigrator(Map<String, Object> settings) {
        SchemaMigrator migrator = super.getSchemaMigrator(settings);
        return (metadata, options, filter, target) ->
                withConfidentialTypes(metadata, () -> migrator.doMigration(metadata, options, filter, target));
    }

    private static void withConfidentialTypes(Metadata metadata, Runnable writeDdl) {
        IdentityHashMap<Column, String> types = new IdentityHashMap<>();
        List<ConfidentialColumn> columns = ConfidentialMapping.columnsOf(metadata);
        for (ConfidentialColumn confidential : columns) {
            types.put(confidential.column(), confidential.column().getSqlType(metadata));
        }
        try {
            for (ConfidentialColumn confidential : columns) {
                Column column = confidential.column();
                setType(column, ColumnDefinition.declare(column.getSqlType(metadata), confidential.need().words));
            }
            writeDdl.run();
        } finally {
            types.forEach(ConfidentialSchemaTool::setType);
        }
    }

    /** {@link Column#setSqlType} refuses to replace a type, and {@code columnDefinition} has set one already. */
    private static void setType(Column column, @Nullable String type) {
        try {
            Field field = Column.class.getDeclaredField("sqlTypeName");
            field.setAccessible(true);
            field.set(column, type);
        } catch (ReflectiveOperationException e) {
            throw new HibernateException("@Confidential cannot generate DDL with this version of Hibernate", e);
        }
    }
}
