package io.fedb.spring.test;

import io.fedb.attestation.Policy;
import io.fedb.jdbc.FedbDriver;
import io.fedb.testkit.LocalFedb;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;
import org.springframework.test.context.TestContextAnnotationUtils;

/** Points a test's context at a new database. All instances are equal, so Spring's cache of contexts keeps working. */
record EmbeddedFedbCustomizer() implements ContextCustomizer {
    /** These would lead past the data source's URL, to the application's real database. */
    private static final List<String> OTHER_URLS = List.of(
            "spring.datasource.hikari.jdbc-url",
            "spring.datasource.tomcat.url",
            "spring.datasource.dbcp2.url",
            "spring.datasource.oracleucp.url",
            "spring.datasource.xa.properties.url",
            "spring.flyway.url",
            "spring.liquibase.url");

    static final class Factory implements ContextCustomizerFactory {
        @Override
        public @Nullable ContextCustomizer createContextCustomizer(
                Class<?> testClass, List<ContextConfigurationAttributes> attributes) {
            return TestContextAnnotationUtils.hasAnnotation(testClass, EmbeddedFedb.class)
                    ? new EmbeddedFedbCustomizer()
                    : null;
        }
    }

    @Override
    public void customizeContext(ConfigurableApplicationContext context, MergedContextConfiguration configuration) {
        LocalFedb fedb = TestDatabases.createFor(context);
        context.getBeanFactory().registerSingleton("localFedb", fedb);

        // The URL has the user and the password, which pgjdbc prefers to those given beside it.
        Map<String, Object> properties = new HashMap<>();
        properties.put("spring.datasource.url", fedb.embeddedUrl());
        properties.put("spring.datasource.driver-class-name", FedbDriver.class.getName());
        properties.put("spring.test.database.replace", "none");

        Binder given = Binder.get(context.getEnvironment());
        for (String url : OTHER_URLS) {
            if (given.bind(url, String.class).isBound()) {
                properties.put(url, fedb.embeddedUrl());
            }
        }

        // The application's passphrase and policy are for its own key and server.
        properties.put("fedb.key-passphrase", "");
        properties.put("fedb.server.mode", "");
        Policy.PROPERTIES.keySet().forEach(name -> properties.put("fedb." + name, ""));
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("embeddedFedb", properties));
    }
}
