package io.fedb.jdbc.value;

import static java.util.stream.Collectors.toUnmodifiableMap;

import io.fedb.protocol.FedbException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's names of time zones. The rules behind a name are the JDK's. */
final class Zones {
    static final Set<String> UTC = Set.of("z", "zulu", "utc", "ut", "gmt");

    private static final Map<String, String> NAMES = ZoneId.getAvailableZoneIds().stream()
            .filter(name -> !name.startsWith("SystemV/"))
            .collect(toUnmodifiableMap(name -> name.toLowerCase(Locale.ROOT), name -> name));

    /** IANA names that the JDK leaves out. */
    private static final Map<String, String> ALIASES =
            Map.of("est", "-05:00", "mst", "-07:00", "hst", "-10:00", "roc", "Asia/Taipei");

    /** A label, then hours west of Greenwich, with no daylight-saving rule. */
    private static final Pattern POSIX =
            Pattern.compile("(?:<[^>]*>|[A-Za-z]*)([+-]?)([0-9]{1,2})(?::([0-5]?[0-9])(?::([0-5]?[0-9]))?)?");

    private Zones() {}

    static @Nullable ZoneId named(String name) {
        String key = name.toLowerCase(Locale.ROOT);
        String id = NAMES.getOrDefault(key, ALIASES.get(key));
        return id == null ? null : ZoneId.of(id);
    }

    static ZoneId ofSetting(String setting) {
        ZoneId zone = named(setting);
        zone = zone == null ? fixed(setting) : zone;
        if (zone == null) {
            throw FedbException.unsupported("time zone \"" + setting
                    + "\" is not supported with confidential values; use an IANA name or a fixed offset");
        }
        return zone;
    }

    /** A name without a slash may be an abbreviation, whose meaning is a setting of the server. */
    static ZoneId stated(String name, String setting) {
        ZoneId zone = name.contains("/") ? named(name) : fixed(name);
        if (zone != null) {
            return zone;
        }
        // Under a setting such as UTC+3, PostgreSQL 18 takes the label to mean that offset, and earlier ones do not.
        boolean label = POSIX.matcher(setting).matches()
                && setting.replaceAll("[^A-Za-z]", "").equalsIgnoreCase(name);
        if (label || !UTC.contains(name.toLowerCase(Locale.ROOT))) {
            throw FedbException.unsupported("this time zone is not supported with confidential values; "
                    + "use a name such as Etc/UTC or Europe/Paris, or a fixed offset");
        }
        return ZoneOffset.UTC;
    }

    private static @Nullable ZoneId fixed(String name) {
        Matcher posix = POSIX.matcher(name);
        if (!posix.matches()) {
            return null;
        }
        int seconds = number(posix.group(2)) * 3600 + number(posix.group(3)) * 60 + number(posix.group(4));
        return seconds > ZoneOffset.MAX.getTotalSeconds()
                ? null
                : ZoneOffset.ofTotalSeconds("-".equals(posix.group(1)) ? seconds : -seconds);
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
