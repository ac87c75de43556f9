package io.fedb.spring;

import io.fedb.jdbc.FedbDriver;
import io.fedb.jdbc.FedbXADataSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/**
 * Names FEDB's driver and XADataSource wherever a URL is FEDB's, since Boot cannot deduce them. It also replaces pgjdbc, which many
 * applications name and which cannot open these URLs. Any other driver is left alone, as it may wrap ours.
 */
final class DriverClassInitializer implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    private static final List<String> PREFIXES = List.of("spring.datasource", "spring.flyway", "spring.liquibase");
    private static final String PGJDBC = "org.postgresql.Driver";
    private static final String PGJDBC_XA = "org.postgresql.xa.PGXADataSource";
    private static final String XA_CLASS = "spring.datasource.xa.data-source-class-name";

    @Override
    public void initialize(ConfigurableApplicationContext context) {
        ConfigurableEnvironment environment = context.getEnvironment();
        Map<String, Object> drivers = new HashMap<>();
        for (String prefix : PREFIXES) {
            String key = prefix + ".driver-class-name";
            if (read(environment, prefix + ".url").startsWith("jdbc:fedb:")
                    && List.of("", PGJDBC).contains(read(environment, key))) {
                drivers.put(key, FedbDriver.class.getName());
            }
        }
        if (read(environment, "spring.datasource.url").startsWith("jdbc:fedb:")
                && List.of("", PGJDBC_XA).contains(read(environment, XA_CLASS))) {
            drivers.put(XA_CLASS, FedbXADataSource.class.getName());
        }
        environment.getPropertySources().addFirst(new MapPropertySource("fedbDriver", drivers));
    }

    /** Binding, unlike {@code getProperty}, tolerates a placeholder that nothing resolves. */
    private static String read(ConfigurableEnvironment environment, String key) {
        return Binder.get(environment)
                .bind(key, String.class)
                .orElseGet(() -> "")
                .strip();
    }
}
