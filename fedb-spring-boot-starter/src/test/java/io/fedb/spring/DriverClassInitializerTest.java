package io.fedb.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.jdbc.FedbXADataSource;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.MapPropertySource;

class DriverClassInitializerTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            spring.datasource, jdbc:fedb://h/db,            ,                      io.fedb.jdbc.FedbDriver
            spring.datasource, jdbc:fedb:postgresql://h/db, org.postgresql.Driver, io.fedb.jdbc.FedbDriver
            spring.datasource, jdbc:fedb://h/db,            com.example.Tracing,   com.example.Tracing
            spring.datasource, jdbc:postgresql://h/db,      ,
            spring.flyway,     jdbc:fedb://h/db,            ,                      io.fedb.jdbc.FedbDriver
            spring.liquibase,  ${UNSET_URL},                ,
            """)
    void namesTheDriverForFedbUrlsAlone(String prefix, String url, String configured, String expected) {
        String key = prefix + ".driver-class-name";
        Map<String, Object> properties = new HashMap<>(Map.of(prefix + ".url", url));
        if (configured != null) {
            properties.put(key, configured);
        }
        try (GenericApplicationContext context = new GenericApplicationContext()) {
            context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("application", properties));
            new DriverClassInitializer().initialize(context);
            assertThat(context.getEnvironment().getProperty(key)).isEqualTo(expected);
        }
    }

    @Test
    void namesAnXaDataSourceThatBootCanBind() {
        String url = "jdbc:fedb:postgresql://a:1,b:2/db?logServerErrorDetail=false&keyFile=key";
        try (GenericApplicationContext context = new GenericApplicationContext()) {
            context.getEnvironment()
                    .getPropertySources()
                    .addFirst(new MapPropertySource(
                            "application",
                            Map.of(
                                    "spring.datasource.url",
                                    url,
                                    "spring.datasource.user",
                                    "ann",
                                    "spring.datasource.large-objects",
                                    "true")));
            new DriverClassInitializer().initialize(context);
            assertThat(context.getEnvironment().getProperty("spring.datasource.xa.data-source-class-name"))
                    .isEqualTo(FedbXADataSource.class.getName());

            FedbXADataSource source = new FedbXADataSource();
            Binder.get(context.getEnvironment()).bind("spring.datasource", Bindable.ofInstance(source));
            assertThat(source.getUrl()).isEqualTo(url + "&largeObjects=true");
            assertThat(source.getUser()).isEqualTo("ann");
        }
    }
}
