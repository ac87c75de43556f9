package io.fedb.cli;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.key.KeyRing;
import io.fedb.protocol.channel.Keys;
import io.fedb.server.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Makes a server's identity, its settings, and a client key that enrols it. */
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class NewDirectory {
    @Option(names = "--dir", required = true, paramLabel = "DIR", description = "Where to write the keys and settings.")
    private Path directory;

    @Option(
            names = "--server-name",
            paramLabel = "HOST",
            description = "A name or address for the server's TLS certificate, besides localhost. Repeatable.")
    private List<String> serverNames = new ArrayList<>();

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description =
                    "software (the default), tdx or sgx. The last two enrol no server, so that drivers need a policy.")
    private String mode = Settings.MODE.fallback();

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Mixin
    private NewKeyOptions newKey;

    void requireUnused() throws IOException {
        new ServerDirectory(directory).requireUnused();
    }

    interface Step {
        void run() throws SQLException;
    }

    /** Adds the key to the ring, and writes the files between the two steps. */
    void create(DatabaseOption database, KeyRing ring, Step prepare, Step commit) throws IOException, SQLException {
        ServerDirectory files = new ServerDirectory(directory);
        String chosen = Settings.DEFAULTS
                .with(Map.of(Settings.MODE.name(), mode), "--mode")
                .get(Settings.MODE);
        List<String> hosts = new ArrayList<>(List.of("localhost", "127.0.0.1", "::1"));
        hosts.addAll(serverNames);
        byte[] identity = Keys.newIdentity();
        try (ClientKey key = newKey.generate(Keys.publicKey(identity))) {
            ring.addMasterKey(key, String.valueOf(files.clientKey().getFileName()));
            prepare.run();
            // The key must be on disk before a database exists that needs it.
            files.create(key, chosen, identity, database.uri(), SelfSigned.generate(hosts));
        }
        commit.run();
        Path keyFile = files.clientKey().toAbsolutePath();
        command.commandLine()
                .getOut()
                .printf(
                        """
                FEDB is set up in the database "%s" (%s mode).

                  Start the server:  fedb serve --dir %s --port %d
                  Connect with:      jdbc:fedb://localhost:%d/%s?keyFile=%s%s

                Back up %s now, and give it to the application alone.
                Losing the key loses the data: nobody can read the confidential values without it, not even from a backup.
                "fedb keys add" makes a recovery key.
                """,
                        database.name(),
                        chosen,
                        directory,
                        Serve.DEFAULT_PORT,
                        Serve.DEFAULT_PORT,
                        database.name(),
                        keyFile,
                        ServerDirectory.isEnrolled(chosen) ? "" : "&attestation=" + chosen + "&enclaveMeasurement=HEX",
                        keyFile);
    }
}
