package io.fedb.cli;

import io.fedb.jdbc.key.ClientKey;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The key file of a command that only a key holder may run. */
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class KeyOption {
    @Option(
            names = "--key",
            required = true,
            paramLabel = "FILE",
            description = "A client key or recovery key of the database. Its passphrase, if any, comes from "
                    + ClientKey.PASSPHRASE_VARIABLE + " or a prompt.")
    private Path file;

    ClientKey open() {
        return ClientKey.read(file, Passphrases.of(file));
    }

    /** With this key, unless the URL names one. */
    ConnectOptions connectingTo(String url) {
        return ConnectOptions.of(url, url.contains("keyFile=") ? null : file);
    }
}
