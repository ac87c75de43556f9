package io.fedb.spring.test;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.support.DefaultSingletonBeanRegistry;
import org.springframework.context.ConfigurableApplicationContext;

/** The JVM's PostgreSQL, which starts on first use and goes at exit. */
final class TestDatabases {
    /** Spring keeps up to 32 contexts open, each with a pool. */
    private static final Map<String, String> SETTINGS = Map.of("max_connections", "500", "fsync", "off");

    private static final Set<ConfigurableApplicationContext> OPEN = ConcurrentHashMap.newKeySet();
    private static @Nullable LocalPostgres postgres;
    private static int count;

    private TestDatabases() {}

    static synchronized LocalFedb createFor(ConfigurableApplicationContext context) {
        try {
            if (postgres == null) {
                postgres = LocalPostgres.start(SETTINGS);
                // Shutdown hooks run side by side, and a context may need its database to close, as for create-drop.
                postgres.beforeClose(() -> OPEN.forEach(ConfigurableApplicationContext::close));
            }
            LocalFedb fedb = LocalFedb.init(postgres, "test_" + ++count);
            OPEN.add(context);
            ((DefaultSingletonBeanRegistry) context.getBeanFactory())
                    .registerDisposableBean("fedbTestDatabase", () -> OPEN.remove(context));
            return fedb;
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("@EmbeddedFedb cannot start PostgreSQL and set up FEDB", e);
        }
    }
}
