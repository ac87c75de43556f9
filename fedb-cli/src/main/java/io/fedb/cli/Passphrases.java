package io.fedb.cli;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.protocol.FedbException;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** Passphrases come from the environment or the terminal, since other users can see a command's arguments. */
final class Passphrases {
    private Passphrases() {}

    /** Of a key file; empty if it needs none. Fails if the file cannot be read. */
    static char[] of(Path keyFile) {
        try (ClientKey key = ClientKey.read(keyFile, new char[0])) {
            return key.needsPassphrase() ? existing(ClientKey.PASSPHRASE_VARIABLE, keyFile.toString()) : new char[0];
        } catch (FedbException e) {
            throw new Failure(
                    Exit.DENIED, e.getMessage() + "; give the client.key that fedb init wrote, or a recovery key");
        }
    }

    /** Empty if there is neither the variable nor a terminal. */
    static char[] existing(String variable, String of) {
        return read(variable, "Passphrase for " + of + ": ");
    }

    static char[] chosen(String variable) throws IOException {
        char[] passphrase = read(variable, "New passphrase: ");
        if (passphrase.length == 0) {
            throw new IOException("--passphrase needs one that is not empty, from a terminal or in " + variable);
        }
        if (!Arrays.equals(passphrase, read(variable, "The same again: "))) {
            throw new IOException("the passphrases differ");
        }
        return passphrase;
    }

    @SuppressWarnings("SystemConsoleNull") // Without a terminal it is null on Java 17, and again from 25.
    private static char[] read(String variable, String prompt) {
        String given = System.getenv(variable);
        if (given != null) {
            return given.toCharArray();
        }
        Console console = System.console();
        char[] typed = console == null ? null : console.readPassword("%s", prompt);
        return typed == null ? new char[0] : typed;
    }
}
