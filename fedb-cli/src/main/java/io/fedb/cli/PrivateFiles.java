package io.fedb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Writes files that only their owner can read, durably, and never over another. */
final class PrivateFiles {
    private PrivateFiles() {}

    static void requireAbsent(Path file) throws IOException {
        if (Files.exists(file)) {
            throw new IOException(file + " already exists, and keys are never overwritten; choose another place");
        }
    }

    static void write(Path file, String text) throws IOException {
        Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Files.writeString(file, text, UTF_8, StandardOpenOption.SYNC);
        try (FileChannel entries =
                FileChannel.open(requireNonNull(file.toAbsolutePath().getParent()))) {
            entries.force(true);
        }
    }
}
