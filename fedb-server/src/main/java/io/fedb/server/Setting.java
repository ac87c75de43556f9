package io.fedb.server;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One setting of the server.
 *
 * @param form how a value is written, for messages
 */
public record Setting<T>(String name, T fallback, String form, Function<String, T> parser) {
    private static final Pattern QUANTITY = Pattern.compile("(\\d+)\\s*([a-z]*)");
    private static final Map<String, Long> BYTES =
            Map.of("kb", 1L << 10, "mb", 1L << 20, "gb", 1L << 30, "tb", 1L << 40);
    private static final Map<String, Long> MILLISECONDS = Map.of("ms", 1L, "s", 1000L, "min", 60_000L, "h", 3_600_000L);

    static Setting<Long> size(String name, long fallback) {
        return new Setting<>(
                name, fallback, "a size in kB, MB, GB or TB, such as 512MB", text -> quantity(text, BYTES));
    }

    static Setting<Long> size(String name, long fallback, int leastMegabytes) {
        return new Setting<>(
                name, fallback, size(name, fallback).form() + ", and at least " + leastMegabytes + "MB", text -> {
                    long bytes = quantity(text, BYTES);
                    if (bytes >> 20 < leastMegabytes) {
                        throw new IllegalArgumentException();
                    }
                    return bytes;
                });
    }

    static Setting<Duration> duration(String name, Duration fallback) {
        return new Setting<>(
                name,
                fallback,
                "a time in ms, s, min or h, such as 30s",
                text -> Duration.ofMillis(quantity(text, MILLISECONDS)));
    }

    static Setting<Integer> count(String name, int fallback) {
        return new Setting<>(
                name, fallback, "a number above 0", text -> Math.toIntExact(quantity(text, Map.of("", 1L))));
    }

    /** 0 asks for a free one. */
    static Setting<Integer> port(String name, int fallback) {
        return new Setting<>(name, fallback, "a port, from 0 to 65535", text -> {
            int port = Integer.parseInt(text);
            if (port != (char) port) {
                throw new IllegalArgumentException();
            }
            return port;
        });
    }

    static Setting<InetAddress> address(String name) {
        return new Setting<>(name, InetAddress.getLoopbackAddress(), "an address or a name of this machine", text -> {
            try {
                return InetAddress.getByName(text);
            } catch (UnknownHostException e) {
                throw new IllegalArgumentException(e);
            }
        });
    }

    /** The first word is the default. */
    static Setting<String> choice(String name, String... words) {
        return new Setting<>(
                name,
                words[0],
                String.join(" or ", words),
                text -> Stream.of(words)
                        .filter(text::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(IllegalArgumentException::new));
    }

    static Setting<Path> path(String name, Path fallback) {
        return new Setting<>(name, fallback, "a path", Path::of);
    }

    /** For {@code logSize}, FEDB_LOG_SIZE. */
    public String variable() {
        return "FEDB_" + name.replaceAll("[A-Z]", "_$0").toUpperCase(Locale.ROOT);
    }

    private static long quantity(String text, Map<String, Long> units) {
        Matcher parts = QUANTITY.matcher(text.toLowerCase(Locale.ROOT));
        long value = parts.matches()
                ? Math.multiplyExact(Long.parseLong(parts.group(1)), units.getOrDefault(parts.group(2), 0L))
                : 0;
        if (value == 0) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}
