package io.fedb.protocol.wire;

import io.fedb.protocol.FedbException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;

/** Finds, among the hosts of a URL, the one that serves. */
public final class Hosts {
    /** The SQLSTATE of a host that may serve later. It makes libpq try its next host too. */
    public static final String NOT_NOW = "57P03";

    private static final String UNREACHABLE = "08001";

    private Hosts() {}

    /** Gives the first attempt that succeeds. Otherwise it fails with each host's reason. */
    public static <T> T first(List<String> hosts, Function<String, T> attempt) {
        List<FedbException> failures = new ArrayList<>();
        StringJoiner reasons = new StringJoiner("; ", "none of the hosts can be used. ", "");
        for (String host : hosts) {
            try {
                return attempt.apply(host);
            } catch (FedbException e) {
                failures.add(e);
                reasons.add(host + ": " + e.getMessage());
            }
        }
        if (failures.size() == 1) {
            throw failures.get(0);
        }
        // A wrong password on the primary says more than a standby's refusal does.
        String state = failures.stream()
                .filter(failure -> !mayPass(failure))
                .map(FedbException::sqlState)
                .findFirst()
                .orElse(UNREACHABLE);
        FedbException all = new FedbException(state, reasons.toString());
        failures.forEach(all::addSuppressed);
        throw all;
    }

    /** Whether a host failed only because it is down, full or standing by. */
    public static boolean mayPass(FedbException failure) {
        String state = failure.sqlState();
        return state.equals(UNREACHABLE) || state.equals("53300") || state.startsWith("57P");
    }

    /** Takes the settings that PostgreSQL reported at login. */
    public static void requirePrimary(Map<String, String> reported) {
        if ("on".equals(reported.get("in_hot_standby"))) {
            throw new FedbException(
                    NOT_NOW, "this PostgreSQL is a hot standby, and FEDB needs the primary; list both in the URL");
        }
    }
}
