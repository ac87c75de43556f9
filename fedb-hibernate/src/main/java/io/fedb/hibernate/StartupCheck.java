package io.fedb.hibernate;

import java.util.Map;
import org.hibernate.SessionFactory;
import org.hibernate.SessionFactoryObserver;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.cfg.QuerySettings;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;

/** Stops a session factory from starting unless every {@link Confidential} attribute has a confidential column. */
public final class StartupCheck implements Integrator {
    @Override
    public void integrate(Metadata metadata, BootstrapContext context, SessionFactoryImplementor factory) {
        if (!ConfidentialMapping.columnsOf(metadata).isEmpty()) {
            refuseTemporaryTables(factory.getProperties());
        } else if (!copiesValues(metadata, factory)) {
            return;
        }

        // Before the schema tool: it must drop nothing through a wrong URL, nor run import.sql into a plain column.
        CatalogComparison before = CatalogComparison.of(metadata, factory);
        CacheCheck.run(before, metadata, factory);
        if (!dropsTables(factory.getProperties())) {
            before.requireNoConversion();
        }
        // And after it, since it only logs the statements that fail.
        factory.addObserver(new SessionFactoryObserver() {
            private transient Runnable stopRules = () -> {};

            @Override
            public void sessionFactoryCreated(SessionFactory created) {
                CatalogComparison after = CatalogComparison.of(metadata, factory);
                after.requireNoConversion();
                after.requireNoneMissing();
                stopRules = RuleService.start(metadata, factory);
            }

            @Override
            public void sessionFactoryClosed(SessionFactory closed) {
                stopRules.run();
            }
        });
    }

    @Override
    public void disintegrate(SessionFactoryImplementor factory, SessionFactoryServiceRegistry services) {
        // Hibernate 6 has no default for this method.
    }

    /** A column can be confidential without an annotation, and its values must not be copied in clear either. */
    private static boolean copiesValues(Metadata metadata, SessionFactoryImplementor factory) {
        return CacheCheck.anyCacheIsOn(factory)
                || metadata.getEntityBindings().stream().anyMatch(EnversCopies::isAuditEntity);
    }

    private static boolean dropsTables(Map<String, Object> settings) {
        Object jpaAction = settings.get("jakarta.persistence.schema-generation.database.action");
        String action = String.valueOf(jpaAction != null ? jpaAction : settings.get("hibernate.hbm2ddl.auto"));
        return action.equals("create-drop")
                || action.equals("drop-and-create")
                || (action.equals("create") && jpaAction == null);
    }

    /** The other strategies stage the rows of an HQL insert in a temporary table of plain columns. */
    private static void refuseTemporaryTables(Map<String, Object> settings) {
        Object strategy = settings.get(QuerySettings.QUERY_MULTI_TABLE_INSERT_STRATEGY);
        if (strategy != null && !strategy.toString().contains("CteInsertStrategy")) {
            throw new ConfidentialityException(
                    "The insert strategy " + strategy + " may copy @Confidential attributes into plain tables.",
                    "Remove the setting " + QuerySettings.QUERY_MULTI_TABLE_INSERT_STRATEGY + ".",
                    null);
        }
    }
}
