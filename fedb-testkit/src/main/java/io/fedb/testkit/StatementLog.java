package io.fedb.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A PostgreSQL that logs each statement that it parses and each value that is bound, to show what has reached it. */
public final class StatementLog {
    private final LocalPostgres postgres =
            LocalPostgres.start(Map.of("log_min_duration_statement", "0", "log_line_prefix", "", "fsync", "off"));
    private long position;

    public StatementLog() throws IOException, SQLException {}

    public LocalPostgres postgres() {
        return postgres;
    }

    /** What was logged since the last call, without the timings. */
    public synchronized String drain() throws IOException {
        try (InputStream log = Files.newInputStream(postgres.logFile())) {
            log.skipNBytes(position);
            byte[] added = log.readAllBytes();
            position += added.length;
            return new String(added, UTF_8).replaceAll("duration: [\\d.]+ ms", "");
        }
    }

    /** The lines that hold one of the words, in any case, or its bytes in hex. */
    public static List<String> linesWith(String log, String... words) {
        List<String> forms = Stream.of(words)
                .flatMap(word ->
                        Stream.of(word.toLowerCase(Locale.ROOT), HexFormat.of().formatHex(word.getBytes(UTF_8))))
                .toList();
        return log.lines()
                .filter(line -> forms.stream().anyMatch(line.toLowerCase(Locale.ROOT)::contains))
                .toList();
    }
}
