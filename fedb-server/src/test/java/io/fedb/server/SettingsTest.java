package io.fedb.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @Test
    void laterSourcesOverrideEarlierOnes() {
        Settings settings = Settings.DEFAULTS
                .with(Map.of("MEMORY", "1 gb ", "logSize", "1MB", "collectionInterval", "2min"), "a file")
                .withEnvironment(Map.of("FEDB_LOG_SIZE", "2MB", "FEDB_JAVA_OPTIONS", "-Xmx1g"));

        assertThat(settings.get(Settings.MEMORY)).isEqualTo(1L << 30);
        assertThat(settings.get(Settings.LOG_SIZE)).isEqualTo(2L << 20);
        assertThat(settings.get(Settings.COLLECTION_INTERVAL)).isEqualTo(Duration.ofMinutes(2));
        assertThat(settings.get(Settings.MAX_CONNECTIONS)).isEqualTo(Settings.MAX_CONNECTIONS.fallback());
    }

    @Test
    void anUnknownNameIsRejectedByName() {
        assertThatThrownBy(() -> Settings.DEFAULTS.with(Map.of("memroy", "1GB"), "a file"))
                .hasMessageContaining("in a file, there is no setting \"memroy\"");
    }

    @Test
    void anUnknownVariableIsRejectedByNameUnlessKubernetesMadeIt() {
        assertThatThrownBy(() -> Settings.DEFAULTS.withEnvironment(Map.of("FEDB_MEMROY", "1GB")))
                .hasMessageContaining("there is no setting FEDB_MEMROY", "FEDB_MEMORY");

        Settings settings = Settings.DEFAULTS.withEnvironment(Map.of(
                "FEDB_SERVICE_HOST", "10.0.0.1",
                "FEDB_PORT", "tcp://10.0.0.1:5433",
                "FEDB_PORT_5433_TCP_PORT", "5433",
                "FEDB_MONITOR_PORT", "tcp://10.0.0.2:9433",
                "FEDB_MONITOR_SERVICE_PORT_HTTP", "9433"));
        assertThat(settings.isGiven(Settings.MONITOR_PORT)).isFalse();
    }

    @Test
    void anEmbeddedServerRejectsWhatItWouldIgnore() {
        Settings settings = Settings.DEFAULTS.with(Map.of("monitorPort", "9433"), "the URL");
        assertThatThrownBy(() -> settings.forEmbedded("the URL"))
                .hasMessageContaining("monitorPort is a setting of fedb serve");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "65536", "http"})
    void aBadPortIsRejected(String text) {
        assertThatThrownBy(() -> Settings.DEFAULTS.with(Map.of("monitorPort", text), "a file"))
                .hasMessageContaining("monitorPort must be a port");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "512", "0MB", "-1GB", "1.5GB", "5 min", "99999999999TB", "99999999999999999999kB"})
    void aBadValueIsRejectedWithItsForm(String text) {
        assertThatThrownBy(() -> Settings.DEFAULTS.with(Map.of("memory", text), "a file"))
                .hasMessageContaining("memory must be a size");
    }
}
