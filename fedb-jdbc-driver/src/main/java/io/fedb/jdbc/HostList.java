package io.fedb.jdbc;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.postgresql.PGProperty;

/** The hosts of a URL, each as HOST:PORT. They stand for one database, whichever of them serves it. */
final class HostList {
    private static final Map<String, String> LAST_SERVED = new ConcurrentHashMap<>();

    private final List<String> hosts;

    /** Takes the properties that pgjdbc has parsed from a URL. */
    HostList(Properties parsed) {
        String[] names = String.valueOf(PGProperty.PG_HOST.getOrDefault(parsed)).split(",", -1);
        String[] ports = String.valueOf(PGProperty.PG_PORT.getOrDefault(parsed)).split(",", -1);
        hosts = IntStream.range(0, names.length)
                .mapToObj(i -> names[i] + ":" + ports[Math.min(i, ports.length - 1)])
                .toList();
    }

    /** The same in any order of the hosts. */
    String name() {
        return String.join(",", hosts.stream().sorted().toList());
    }

    boolean hasSeveral() {
        return hosts.size() > 1;
    }

    /** The one that served last comes first, so that a dead or frozen host delays only one connection. */
    List<String> inOrder() {
        String last = LAST_SERVED.get(name());
        return hosts.stream()
                .sorted(Comparator.comparing(host -> !host.equals(last)))
                .toList();
    }

    void noteServed(String host) {
        LAST_SERVED.put(name(), host);
    }
}
