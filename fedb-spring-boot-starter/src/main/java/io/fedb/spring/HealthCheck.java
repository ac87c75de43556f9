package io.fedb.spring;

import io.fedb.attestation.Verdict;
import io.fedb.jdbc.FedbDriver;
import io.fedb.jdbc.Protection;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** FEDB's health, in terms that suit the Actuator of both lines of Boot. */
final class HealthCheck {
    private static final int TIMEOUT_SECONDS = 5;

    /** @param status the code of one of Actuator's statuses */
    record Result(String status, Map<String, Object> details) {}

    /** A data source leaves once it has shown to be another driver's, so that its outages do not count as FEDB's. */
    private final Map<String, DataSource> candidates;

    HealthCheck(Map<String, DataSource> dataSources) {
        candidates = new ConcurrentSkipListMap<>(dataSources);
    }

    Result run() {
        Map<String, Result> results = new LinkedHashMap<>();
        candidates.forEach((name, source) ->
                check(source).ifPresentOrElse(result -> results.put(name, result), () -> candidates.remove(name)));
        if (results.isEmpty()) {
            return new Result("UNKNOWN", Map.of("reason", "no DataSource bean has a jdbc:fedb: URL"));
        } else if (results.size() == 1) {
            return results.values().iterator().next();
        }
        Map<String, Object> details = new LinkedHashMap<>();
        results.forEach((name, result) -> details.put(name, result.details()));
        boolean up =
                results.values().stream().allMatch(result -> result.status().equals("UP"));
        return new Result(up ? "UP" : "DOWN", details);
    }

    private static Optional<Result> check(DataSource source) {
        try {
            // Outside a request a router may have no target, and its targets are checked as beans of their own.
            if (source.isWrapperFor(AbstractRoutingDataSource.class)) {
                return Optional.empty();
            }
            try (Connection connection = source.getConnection()) {
                Optional<Protection> protection = FedbDriver.protection(connection);
                return protection.isEmpty() ? Optional.empty() : Optional.of(check(connection, protection.get()));
            }
        } catch (SQLException | RuntimeException e) {
            return Optional.of(new Result("DOWN", Map.of("error", String.valueOf(e.getMessage()))));
        }
    }

    private static Result check(Connection connection, Protection protection) throws SQLException {
        if (!connection.isValid(TIMEOUT_SECONDS)) {
            throw new SQLException("the connection does not answer");
        }
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("mode", protection.mode());
        details.put("server", protection.embedded() ? "embedded" : "fedb-server");
        Verdict verdict = protection.attestation();
        if (verdict == null) {
            details.put("attestation", "none");
        } else {
            details.put("attestation", verdict.isSimulated() ? "simulated" : "verified");
            details.put("measurement", HexFormat.of().formatHex(verdict.report().measurement()));
            if (!verdict.isSimulated()) {
                details.put("tcbStatus", verdict.status());
                details.put("advisories", verdict.advisories());
            }
        }
        // Reading the catalog also shows that it is authentic, and no older than one seen before.
        details.put(
                "confidentialColumns",
                FedbDriver.confidentialColumns(connection).size());
        return new Result("UP", details);
    }
}
