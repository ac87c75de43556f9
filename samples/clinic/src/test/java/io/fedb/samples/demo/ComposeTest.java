package io.fedb.samples.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.cli.Fedb;
import io.fedb.samples.clinic.ClinicApplication;
import io.fedb.testkit.ChildProcess;
import io.fedb.testkit.LocalPostgres;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads the Compose files as Compose does, and runs the containers' entry scripts as processes. No engine is needed. */
class ComposeTest {
    private static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final String PASSWORD = "it's \"a\" \\ p&ss:w@rd";
    private static final Map<String, String> PASSWORDS =
            Map.of("POSTGRES_PASSWORD", "one", "CLINIC_PASSWORD", PASSWORD);

    @TempDir
    Path home;

    @Test
    void thereIsNoDefaultPassword() throws Exception {
        for (String missing : PASSWORDS.keySet()) {
            Map<String, String> others = new HashMap<>(PASSWORDS);
            others.put(missing, "");
            ChildProcess compose = compose(others);
            assertThat(compose.awaitExit()).isNotZero();
            String whose = missing.equals("CLINIC_PASSWORD") ? "role clinic" : "superuser";
            assertThat(compose.output()).contains(": choose a password for the " + whose);
        }
    }

    @Test
    void inSgxTheServerGetsTheDevicesAndTheApplicationAPolicyAndTheKey() throws Exception {
        Map<String, String> variables = new HashMap<>(PASSWORDS);
        variables.putAll(Map.of(
                "SGX_BASE_IMAGE", "base",
                "SGX_ENCLAVE_GID", "101",
                "SGX_PROVISION_GID", "102",
                "SGX_COLLATERAL", "https://pccs.example.com",
                "SGX_MEASUREMENT", "abcd"));
        JsonNode services = services(variables, "--file=docker-compose.sgx.yml");

        assertThat(services.at("/fedb-server/devices").toString()).contains("/dev/sgx_enclave", "/dev/sgx_provision");
        assertThat(environmentOf(services, "clinic"))
                .containsEntry("CLINIC_MODE", "sgx")
                .containsEntry("FEDB_ATTESTATION", "sgx")
                .containsEntry("FEDB_ENCLAVE_MEASUREMENT", "abcd");
        assertOnlyTheClinicMountsTheKey(services);
    }

    @Test
    void theEntryScriptsBringTheClinicUpAndKeepItsKey() throws Exception {
        JsonNode services = services(PASSWORDS);
        assertOnlyTheClinicMountsTheKey(services);
        Path state = Files.createDirectory(home.resolve("state"));
        Path serverFiles = Files.createDirectory(home.resolve("server"));
        int serverPort = LocalPostgres.freePort();
        int webPort = LocalPostgres.freePort();

        try (LocalPostgres postgres = LocalPostgres.start()) {
            Map<String, String> database = environmentOf(services, "postgres");
            database.put("PGPASSWORD", postgres.password());
            String superuser = "postgresql://postgres@" + LocalPostgres.HOST + ":" + postgres.port();
            start(
                            database,
                            "psql",
                            superuser,
                            "--no-psqlrc",
                            "--set=ON_ERROR_STOP=1",
                            "--file=docker/postgres-init.sql")
                    .awaitSuccess();

            // Loopback and temporary directories stand in for the containers' network and volumes.
            Map<String, String> ofServer = environmentOf(services, "fedb-server");
            ofServer.put("SERVER_DIRECTORY", "" + serverFiles);
            Map<String, String> ofClinic = environmentOf(services, "clinic");
            ofClinic.replaceAll((name, value) -> value.replace("postgres:5432", "localhost:" + postgres.port())
                    .replace("fedb-server:5433", "localhost:" + serverPort)
                    .replace("0.0.0.0", LocalPostgres.HOST));
            ofClinic.putAll(Map.of(
                    "CLINIC_STATE", "" + state, "SERVER_DIRECTORY", "" + serverFiles, "SERVER_PORT", "" + webPort));

            try (ChildProcess server = start(ofServer, "docker/server-entrypoint", "--port=" + serverPort);
                    ChildProcess clinic =
                            start(ofClinic, "docker/clinic-entrypoint", JAVA, ClinicApplication.class.getName())) {
                clinic.awaitOutput(Pattern.compile("Started ClinicApplication"));
                assertThat(register(webPort)).contains("asthma");
                assertThat(server.output()).contains("software mode");
                assertThat(serverFiles.toFile().list())
                        .containsExactlyInAnyOrder("server.key", "server.properties", "tls.crt", "tls.key");
                assertThat(serverFiles.resolve("server.properties")).content().doesNotContain("p&ss");

                // A later start keeps the key, and gives a server that lost its files the same ones.
                String key = Files.readString(state.resolve("fedb/client.key"));
                Files.delete(serverFiles.resolve("server.key"));
                Files.delete(serverFiles.resolve("server.properties"));
                start(ofClinic, "docker/clinic-entrypoint", "true").awaitSuccess();
                assertThat(state.resolve("fedb/client.key")).hasContent(key);
                assertThat(serverFiles.resolve("server.key")).hasSameBinaryContentAs(state.resolve("fedb/server.key"));
            }

            // Without its key, the clinic does not set the database up again.
            Path empty = Files.createDirectory(home.resolve("empty"));
            ofClinic.put("CLINIC_STATE", "" + empty);
            ChildProcess keyless = start(ofClinic, "docker/clinic-entrypoint", "true");
            assertThat(keyless.awaitExit()).isNotZero();
            assertThat(keyless.output()).contains("already", "put its client.key");
            assertThat(empty).isEmptyDirectory();
        }

        ChildProcess withKey = start(Map.of("SERVER_DIRECTORY", state + "/fedb"), "docker/server-entrypoint");
        assertThat(withKey.awaitExit()).isNotZero();
        assertThat(withKey.output()).contains("only the application");
    }

    private static void assertOnlyTheClinicMountsTheKey(JsonNode services) {
        assertThat(services.propertyNames())
                .containsExactlyInAnyOrder("postgres", "fedb-server", "clinic")
                .filteredOn(name -> services.get(name).get("volumes").toString().contains("client-key"))
                .containsExactly("clinic");
    }

    private static String register(int port) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/patients"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString("""
                        {"ssn": "900-00-0001", "firstName": "Ann", "lastName": "Lee", "birthDate": "1980-01-02",
                         "email": "ann@example.com", "diagnosis": "asthma"}"""))
                .build();
        HttpResponse<String> response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).isEqualTo(201);
        return response.body();
    }

    private static Map<String, String> environmentOf(JsonNode services, String service) {
        Map<String, String> environment = new HashMap<>();
        services.get(service)
                .get("environment")
                .properties()
                .forEach(entry ->
                        environment.put(entry.getKey(), entry.getValue().asString()));
        return environment;
    }

    private JsonNode services(Map<String, String> variables, String... files) throws IOException {
        ChildProcess compose = compose(variables, files);
        compose.awaitSuccess();
        Map<String, Object> model = new Yaml().load(compose.output());
        return JsonMapper.shared().valueToTree(model.get("services"));
    }

    private ChildProcess compose(Map<String, String> variables, String... files) throws IOException {
        String either =
                "if command -v docker-compose >/dev/null; then docker-compose \"$@\"; else docker compose \"$@\"; fi";
        List<String> command = new ArrayList<>(List.of("sh", "-c", either, "sh", "--file=docker-compose.yml"));
        command.addAll(List.of(files));
        command.add("config");
        return start(variables, command.toArray(String[]::new));
    }

    /** With a fedb command on the path that runs this JVM's classes. */
    private ChildProcess start(Map<String, String> variables, String... command) throws IOException {
        Path fedb = home.resolve("fedb");
        if (!Files.exists(fedb)) {
            Files.writeString(fedb, "#!/bin/sh\nexec '" + JAVA + "' " + Fedb.class.getName() + " \"$@\"\n");
            assertThat(fedb.toFile().setExecutable(true)).isTrue();
        }
        ProcessBuilder builder = new ProcessBuilder(command).directory(CHECKOUT.toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.startsWith("FEDB_"));
        environment.putAll(variables);
        environment.put("PATH", home + File.pathSeparator + System.getenv("PATH"));
        environment.put("CLASSPATH", System.getProperty("java.class.path"));
        environment.put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        return new ChildProcess(builder, Files.createTempFile(home, "output", ".log"));
    }
}
