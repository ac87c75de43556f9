package io.fedb.hibernate;

import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;
import org.hibernate.SessionFactory;
import org.hibernate.boot.MetadataSources;
import org.hibernate.boot.registry.StandardServiceRegistry;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.cfg.Configuration;
import org.hibernate.tool.schema.spi.SchemaManagementToolCoordinator;

/** Starts Hibernate on the given entities alone. */
final class Bootstrap {
    private Bootstrap() {}

    static SessionFactory start(String url, String ddlAuto, Class<?>... entities) {
        return start(url, Map.of("hibernate.hbm2ddl.auto", ddlAuto), entities);
    }

    static SessionFactory start(String url, Map<String, ?> settings, Class<?>... entities) {
        Configuration configuration = new Configuration().setProperty("hibernate.connection.url", url);
        configuration.getProperties().putAll(settings);
        for (Class<?> entity : entities) {
            configuration.addAnnotatedClass(entity);
        }
        return configuration.buildSessionFactory();
    }

    /** The creation script, made without a database or a session factory. */
    static String ddl(Class<?>... entities) {
        return ddl(Map.of(), entities);
    }

    static String ddl(Map<String, Object> extraSettings, Class<?>... entities) {
        StringWriter script = new StringWriter();
        Map<String, Object> settings = new HashMap<>(extraSettings);
        settings.put("hibernate.boot.allow_jdbc_metadata_access", "false");
        settings.put("jakarta.persistence.database-product-name", "PostgreSQL");
        settings.put("jakarta.persistence.schema-generation.scripts.action", "create");
        settings.put("jakarta.persistence.schema-generation.scripts.create-target", script);
        try (StandardServiceRegistry services =
                new StandardServiceRegistryBuilder().applySettings(settings).build()) {
            SchemaManagementToolCoordinator.process(
                    new MetadataSources(services).addAnnotatedClasses(entities).buildMetadata(),
                    services,
                    settings,
                    null);
        }
        return script.toString();
    }
}
