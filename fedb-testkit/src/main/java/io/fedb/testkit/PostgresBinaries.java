package io.fedb.testkit;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/**
 * PostgreSQL's programs, unpacked from Zonky's archive on the class path.
 *
 * <p>PostgreSQL refuses to run as root. Zonky's own launcher then needs a user namespace, which most containers forbid,
 * so here root runs the programs as {@code nobody}.
 */
final class PostgresBinaries {
    private static final String NOBODY = "65534";

    private final Path home;
    private final boolean root;

    /** Unpacks into a directory that the caller has just made. */
    PostgresBinaries(Path home, PostgresRelease release) throws IOException {
        this.home = home;
        root = Files.getAttribute(home, "unix:uid").equals(0);
        try (InputStream archive = archive(release);
                var tar = new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(archive)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                unpack(tar, entry);
            }
        }
        try (Stream<Path> paths = Files.walk(home)) {
            for (Path path : paths.filter(each -> !Files.isSymbolicLink(each)).toList()) {
                handOver(path, "rwx------");
            }
        }
    }

    /** Starts a program with an empty environment, so that no PG or locale variable of the caller's reaches it. */
    ChildProcess start(Path outputFile, String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        if (root) {
            command.addAll(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        command.add(home.resolve("bin").resolve(program).toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        builder.environment().clear();
        builder.environment().put("LOCPATH", home.toString());
        return new ChildProcess(builder, outputFile);
    }

    /** Compiles one of glibc's UTF-8 locales where the programs will find it. */
    void compileLocale(Path outputFile, String locale) throws IOException {
        String source = locale.replace(".UTF-8", "");
        String target = home.resolve(locale).toString();
        new ChildProcess(new ProcessBuilder("localedef", "-i", source, "-f", "UTF-8", target), outputFile)
                .awaitSuccess();
    }

    /** Gives a file to the account that the programs run as. */
    void handOver(Path path, String permissions) throws IOException {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
        if (root) {
            Files.setAttribute(path, "unix:uid", Integer.parseInt(NOBODY));
        }
    }

    private static InputStream archive(PostgresRelease release) throws IOException {
        String system = System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux";
        String machine =
                System.getProperty("os.arch").replace("amd64", "x86_64").replace("aarch64", "arm_64");
        String name = "postgres-" + system + "-" + machine + ".txz";
        InputStream archive = PostgresBinaries.class.getResourceAsStream(release.directory() + name);
        if (archive == null) {
            throw new IOException(name + " is not on the class path: add this platform's artifact from the Maven group"
                    + " io.zonky.test.postgres");
        }
        return archive;
    }

    private void unpack(TarArchiveInputStream tar, TarArchiveEntry entry) throws IOException {
        Path path = entry.resolveIn(home);
        Files.createDirectories(entry.isDirectory() ? path : path.getParent());
        if (entry.isSymbolicLink()) {
            Files.createSymbolicLink(path, Path.of(entry.getLinkName()));
        } else if (!entry.isDirectory()) {
            Files.copy(tar, path);
        }
    }
}
