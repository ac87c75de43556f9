package io.fedb.spring.test;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.support.DefaultSingletonBeanRegistry;
import org.springframework.context.ConfigurableApplicationContext;

/** The JVM's PostgreSQL, which starts on first use and goes at exit. */
final class TestDatabases {
    /** Spring keeps up to 32 contexts open, each with a pool. */
    private static final Map<String, String> SETTINGS = Map.of("max_connections", "500", "fsync", "off");

    private static final int CLOSE_SECONDS = 30;

    /** Each with what completes once it has closed. */
    private static final Map<ConfigurableApplicationContext, CompletableFuture<Boolean>> OPEN =
            new ConcurrentHashMap<>();

    private static @Nullable LocalPostgres postgres;
    private static int count;

    private TestDatabases() {}

    static synchronized LocalFedb createFor(ConfigurableApplicationContext context) {
        try {
            if (postgres == null) {
                postgres = LocalPostgres.start(SETTINGS);
                // Shutdown hooks run side by side, and a context may need its database to close, as for create-drop.
                postgres.beforeClose(() -> OPEN.forEach(TestDatabases::close));
            }
            LocalFedb fedb = LocalFedb.init(postgres, "test_" + ++count);
            CompletableFuture<Boolean> closed = new CompletableFuture<>();
            OPEN.put(context, closed);
            // Registered first, this is destroyed last.
            ((DefaultSingletonBeanRegistry) context.getBeanFactory()).registerDisposableBean("fedbTestDatabase", () -> {
                OPEN.remove(context);
                closed.complete(true);
            });
            return fedb;
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("@EmbeddedFedb cannot start PostgreSQL and set up FEDB", e);
        }
    }

    /** Closing returns at once if Boot's own hook has begun it. */
    private static void close(ConfigurableApplicationContext context, CompletableFuture<Boolean> closed) {
        context.close();
        if (context.isActive()) {
            closed.completeOnTimeout(false, CLOSE_SECONDS, TimeUnit.SECONDS).join();
        }
    }
}
