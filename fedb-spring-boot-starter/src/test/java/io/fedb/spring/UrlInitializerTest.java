package io.fedb.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.attestation.Policy;
import io.fedb.jdbc.FedbDriver;
import java.sql.DriverPropertyInfo;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class UrlInitializerTest {
    private static final String URL = "spring.datasource.url";
    private static final String DIGEST = "ab".repeat(32);

    private final GenericApplicationContext context = new GenericApplicationContext();

    @AfterEach
    void close() {
        context.close();
    }

    @Test
    void everyPropertyOfThePolicyReachesTheDriver() throws Exception {
        Map<String, Object> given = new HashMap<>(Map.of(
                "fedb.attestation",
                "sgx",
                "fedb.enclave-measurement[0]",
                DIGEST,
                "fedb.enclave-measurement[1]",
                DIGEST,
                "fedb.enclave-signer",
                DIGEST,
                "fedb.enclave-min-version",
                "3",
                "fedb.enclave-debug",
                "true",
                "fedb.tcb-status",
                "OutOfDate, SWHardeningNeeded",
                "fedb.attestation-root",
                DIGEST));
        given.putAll(Map.of(URL, "jdbc:fedb://h/db", "fedb.key-file", "/keys/a&b=c +%.key"));
        initialize(given, Map.of());

        Map<String, String> seen = new HashMap<>();
        Stream.of(new FedbDriver().getPropertyInfo(read(URL), new Properties()))
                .filter((DriverPropertyInfo info) -> info.value != null)
                .forEach(info -> seen.put(info.name, info.value));
        assertThat(seen)
                .containsKeys(Policy.PROPERTIES.keySet().toArray(String[]::new))
                .containsEntry("keyFile", "/keys/a&b=c +%.key")
                .containsEntry("enclaveMeasurement", DIGEST + "," + DIGEST);
    }

    @Test
    void completesEachFedbUrlWithWhatItLacks() {
        initialize(
                Map.of(
                        "fedb.key-file", "k",
                        "fedb.attestation", "",
                        "fedb.server.log-size", "8MB",
                        "app.base-url", "jdbc:fedb://h",
                        "app.first.jdbcUrl", "${app.base-url}/db",
                        "app.second.url", "jdbc:fedb:postgresql://h/db?keyFile=own",
                        "app.third.url", "jdbc:postgresql://h/db"),
                Map.of("SPRING_DATASOURCE_URL", "jdbc:fedb://env/db", "FEDB_JAVA_OPTIONS", "-Xmx1g"));

        assertThat(read(URL)).isEqualTo("jdbc:fedb://env/db?keyFile=k");
        assertThat(read("app.first.jdbc-url")).isEqualTo("jdbc:fedb://h/db?keyFile=k");
        assertThat(context.getEnvironment().getProperty("app.first.jdbcUrl")).isEqualTo("jdbc:fedb://h/db?keyFile=k");
        assertThat(read("app.second.url")).isEqualTo("jdbc:fedb:postgresql://h/db?keyFile=own&server.logsize=8MB");
        assertThat(read("app.third.url")).isEqualTo("jdbc:postgresql://h/db");
    }

    @Test
    void aUrlThatIsOverriddenStaysSo() {
        initialize(
                Map.of(URL, "jdbc:fedb://h/db", "fedb.key-file", "k"),
                Map.of("SPRING_DATASOURCE_URL", "jdbc:postgresql://h/db"));

        assertThat(read(URL)).isEqualTo("jdbc:postgresql://h/db");
    }

    @Test
    void thePassphraseStaysOutOfTheUrl() {
        initialize(Map.of(URL, "jdbc:fedb://h/db", "fedb.key-passphrase", "hunter2"), Map.of());

        assertThat(read(URL)).contains("?keyPassphraseHandle=").doesNotContain("hunter2");
        assertThat(Binder.get(context.getEnvironment())
                        .bind("fedb", FedbProperties.class)
                        .get()
                        .toString())
                .doesNotContain("hunter2");
    }

    @Test
    void aMisspeltPropertyStopsStartUp() {
        assertThatThrownBy(() -> initialize(Map.of(URL, "jdbc:fedb://h/db", "fedb.atestation", "sgx"), Map.of()))
                .rootCause()
                .hasMessageContaining("fedb.atestation");
    }

    @Test
    void soDoesAPolicyThatNoUrlWouldGet() {
        assertThatThrownBy(() -> initialize(Map.of("fedb.attestation", "sgx"), Map.of()))
                .hasMessageContainingAll("fedb.attestation", "no effect");
    }

    private void initialize(Map<String, Object> file, Map<String, Object> variables) {
        MutablePropertySources sources = context.getEnvironment().getPropertySources();
        sources.replace("systemEnvironment", new SystemEnvironmentPropertySource("systemEnvironment", variables));
        sources.addLast(new MapPropertySource("application", file));
        new UrlInitializer().initialize(context);
    }

    private String read(String name) {
        return Binder.get(context.getEnvironment()).bind(name, String.class).get();
    }
}
