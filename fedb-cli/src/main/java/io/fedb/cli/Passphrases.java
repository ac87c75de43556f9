package io.fedb.cli;

import java.io.Console;
import java.io.IOException;
import java.util.Arrays;

/** Passphrases come from the environment or the terminal, since other users can see a command's arguments. */
final class Passphrases {
    private Passphrases() {}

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
