package io.fedb.server;

import com.sun.management.OperatingSystemMXBean;
import io.fedb.enclave.Core;
import io.fedb.protocol.FedbException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The server's settings, which docs/reference.md explains. */
public final class Settings {
    public static final Setting<Long> MEMORY = Setting.size("memory", defaultMemory(), 8);

    public static final Setting<Path> CACHE_DIRECTORY =
            Setting.path("cacheDirectory", Path.of(System.getProperty("java.io.tmpdir")));

    public static final Setting<Long> LOG_SIZE = Setting.size("logSize", 64L << 20);

    public static final Setting<Duration> COLLECTION_INTERVAL =
            Setting.duration("collectionInterval", Duration.ofMinutes(10));

    public static final Setting<Integer> MAX_CONNECTIONS = Setting.count("maxConnections", 1000);

    public static final Setting<Duration> FAILOVER_TIMEOUT =
            Setting.duration("failoverTimeout", Duration.ofSeconds(10));

    public static final Setting<String> MODE = Setting.choice("mode", "software", "tdx", "sgx");

    public static final Setting<String> ENCLAVE_FILE = new Setting<>("enclaveFile", "", "a path", text -> text);

    public static final Setting<Integer> VECTOR_SIZE = Setting.count("vectorSize", 4096);

    public static final Setting<Integer> SWITCHLESS = Setting.count("switchless", 0);

    public static final Setting<String> COLLATERAL = new Setting<>("collateral", "", "a URL or a path", text -> text);

    public static final Setting<Path> TDX_REPORT =
            Setting.path("tdxReport", Path.of("/sys/kernel/config/tsm/report/fedb"));

    public static final Setting<InetAddress> LISTEN_HOST = Setting.address("listenHost");

    public static final Setting<Integer> LISTEN_PORT = Setting.port("listenPort", 5433);

    public static final Setting<InetAddress> MONITOR_HOST = Setting.address("monitorHost");

    /** There are no endpoints unless it is given. */
    public static final Setting<Integer> MONITOR_PORT = Setting.port("monitorPort", -1);

    public static final Setting<Duration> DRAIN_TIMEOUT = Setting.duration("drainTimeout", Duration.ofSeconds(25));

    public static final Setting<String> LOG_LEVEL = Setting.choice("logLevel", "info", "debug", "warning", "error");

    /** An embedded server has no listener, and leaves its log and its end to the application. */
    private static final List<Setting<?>> NOT_EMBEDDED =
            List.of(LISTEN_HOST, LISTEN_PORT, MONITOR_HOST, MONITOR_PORT, DRAIN_TIMEOUT, LOG_LEVEL);

    /** The variables of the command, of the build and of packagers, and those that Kubernetes makes for a service. */
    private static final Pattern OTHER_VARIABLES = Pattern.compile(
            "FEDB_(DATABASE|URL|(NEW_)?KEY_PASSPHRASE|JAVA_\\w+|SGX_\\w+"
                    + "|LIBRARY_DIRECTORY|TESTS|CORPUS|FUZZER|HOME|VERSION|(\\w+_)?(SERVICE_(HOST|PORT\\w*)|PORT_\\d+_(TCP|UDP)\\w*))");

    private static final Pattern SERVICE_LINK = Pattern.compile("(tcp|udp)://.*");

    public static final List<Setting<?>> ALL = List.of(
            MODE,
            ENCLAVE_FILE,
            SWITCHLESS,
            VECTOR_SIZE,
            COLLATERAL,
            TDX_REPORT,
            MEMORY,
            CACHE_DIRECTORY,
            LOG_SIZE,
            COLLECTION_INTERVAL,
            FAILOVER_TIMEOUT,
            MAX_CONNECTIONS,
            LISTEN_HOST,
            LISTEN_PORT,
            MONITOR_HOST,
            MONITOR_PORT,
            DRAIN_TIMEOUT,
            LOG_LEVEL);

    public static final Settings DEFAULTS = new Settings(Map.of());

    private final Map<String, String> values;

    private Settings(Map<String, String> values) {
        this.values = values;
    }

    /** Overrides these settings by name. An unknown name or a bad value fails, and the message says the source. */
    public Settings with(Map<String, String> given, String source) {
        Map<String, String> all = new HashMap<>(values);
        given.forEach((name, text) -> {
            Setting<?> setting = ALL.stream()
                    .filter(known -> known.name().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> invalid("there is no setting \"" + name + "\", only " + names(), source));
            try {
                var unused = setting.parser().apply(text.strip());
            } catch (IllegalArgumentException | ArithmeticException e) {
                throw invalid(setting.name() + " must be " + setting.form(), source);
            }
            all.put(setting.name(), text.strip());
        });
        return new Settings(all);
    }

    /** Likewise, from the variables whose names start with {@code FEDB_}. */
    public Settings withEnvironment(Map<String, String> environment) {
        Map<String, String> names = ALL.stream().collect(Collectors.toMap(Setting::variable, Setting::name));
        Map<String, String> given = new HashMap<>();
        environment.forEach((variable, text) -> {
            if (variable.startsWith("FEDB_")
                    && !OTHER_VARIABLES.matcher(variable).matches()
                    && !SERVICE_LINK.matcher(text).matches()) {
                if (!names.containsKey(variable)) {
                    String known = String.join(", ", new TreeSet<>(names.keySet()));
                    throw invalid("there is no setting " + variable + ", only " + known, "the environment");
                }
                given.put(names.get(variable), text);
            }
        });
        return with(given, "the environment");
    }

    /** Fails if a setting was given that only fedb serve has. */
    public Settings forEmbedded(String source) {
        for (Setting<?> setting : NOT_EMBEDDED) {
            if (isGiven(setting)) {
                throw invalid(setting.name() + " is a setting of fedb serve, and not of an embedded server", source);
            }
        }
        return this;
    }

    public boolean isGiven(Setting<?> setting) {
        return values.containsKey(setting.name());
    }

    public <T> T get(Setting<T> setting) {
        String text = values.get(setting.name());
        return text == null ? setting.fallback() : setting.parser().apply(text);
    }

    public Core core() {
        String file = get(ENCLAVE_FILE);
        return get(MODE).equals("sgx")
                ? new Core(true, file.isEmpty() ? null : Path.of(file), get(SWITCHLESS))
                : Core.SOFTWARE;
    }

    /** What is running, as every tool names it. */
    public String mode() {
        return core().mode() + " mode" + (get(MODE).equals("tdx") ? ", in TDX" : "");
    }

    /** Half of the machine's or container's memory, but 4 GB where that leaves a quarter. */
    private static long defaultMemory() {
        long total =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return Math.max(total / 2, Math.min(4L << 30, total / 4 * 3));
    }

    private static String names() {
        return ALL.stream().map(Setting::name).collect(Collectors.joining(", "));
    }

    private static FedbException invalid(String problem, String source) {
        return new FedbException("F0000", "in " + source + ", " + problem);
    }
}
