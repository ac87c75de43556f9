package io.fedb.cli;

import io.fedb.jdbc.key.ClientKey;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command is to keep the master key that it makes. */
final class NewKeyOptions {
    private static final String VARIABLE = "FEDB_NEW_KEY_PASSPHRASE";

    @Option(
            names = "--master-key",
            paramLabel = "LOCATION",
            description = "Use an existing AES key, keystore:FILE#ALIAS or pkcs11:FILE#LABEL, and keep only its"
                    + " location in the key file.")
    private @Nullable String location;

    @Option(
            names = "--passphrase",
            description =
                    "Encrypt the new key file. The passphrase, or the password or PIN for --master-key, comes from "
                            + VARIABLE + " or a prompt.")
    private boolean encrypted;

    ClientKey generate(byte[] serverPublicKey) throws IOException {
        char[] passphrase = new char[0];
        if (location != null) {
            passphrase = Passphrases.existing(VARIABLE, location);
        } else if (encrypted) {
            passphrase = Passphrases.chosen(VARIABLE);
        }
        return ClientKey.generate(serverPublicKey, location, passphrase);
    }
}
