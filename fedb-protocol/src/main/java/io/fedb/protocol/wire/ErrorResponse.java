package io.fedb.protocol.wire;

import io.fedb.protocol.FedbException;
import java.util.LinkedHashMap;
import java.util.Map;

/** An error as PostgreSQL reports it: fields under one-letter codes. */
public record ErrorResponse(Map<Character, String> fields) {
    private static final char SQL_STATE = 'C';
    private static final char MESSAGE = 'M';
    private static final char POSITION = 'P';
    private static final char CONTEXT = 'W';

    public static ErrorResponse of(FedbException failure) {
        return of("ERROR", failure);
    }

    /** The last word on a connection that is about to close. */
    public static ErrorResponse fatal(FedbException failure) {
        return of("FATAL", failure);
    }

    private static ErrorResponse of(String severity, FedbException failure) {
        String message = String.valueOf(failure.getMessage()).replace('\0', ' ');
        return new ErrorResponse(Map.of('S', severity, 'V', severity, SQL_STATE, failure.sqlState(), MESSAGE, message));
    }

    public static ErrorResponse read(Message in) {
        Map<Character, String> fields = new LinkedHashMap<>();
        for (int code = in.rewind().int8(); code != 0; code = in.int8()) {
            fields.put((char) code, in.string());
        }
        return new ErrorResponse(fields);
    }

    public String sqlState() {
        return fields.getOrDefault(SQL_STATE, "XX000");
    }

    public String message() {
        return fields.getOrDefault(MESSAGE, "unknown error");
    }

    /** What PostgreSQL was doing, innermost first and a line for each level. */
    public String context() {
        return fields.getOrDefault(CONTEXT, "");
    }

    public ErrorResponse withoutContext() {
        return without(CONTEXT);
    }

    public boolean isFatal() {
        return !"ERROR".equals(fields.get('V'));
    }

    /** Whether the statement was planned for tables that have since changed, so that planning it again may help. */
    public boolean meansStalePlan() {
        return sqlState().equals("26000") || "RevalidateCachedQuery".equals(fields.get('R'));
    }

    /** For errors about SQL of FEDB's making, where a position would point into text that the user never wrote. */
    public ErrorResponse withoutPosition() {
        return without(POSITION);
    }

    /** Likewise. PostgreSQL misses a dropped tag column before it comes to the check that a plan is current. */
    public ErrorResponse aboutOwnSql() {
        return sqlState().equals("42703") && message().contains("fedb_tag_")
                ? of(new FedbException("26000", "a unique key changed while the statement waited; run it again"))
                : withoutPosition();
    }

    private ErrorResponse without(char code) {
        Map<Character, String> rest = new LinkedHashMap<>(fields);
        rest.remove(code);
        return new ErrorResponse(rest);
    }

    public ErrorResponse withMessage(String message) {
        Map<Character, String> changed = new LinkedHashMap<>(fields);
        changed.put(MESSAGE, message);
        return new ErrorResponse(changed);
    }

    public FedbException toException() {
        return new FedbException(sqlState(), message());
    }

    public void write(Buffer out) {
        out.begin(Backend.ERROR);
        fields.forEach((code, text) -> out.int8(code).string(text));
        out.int8(0).end();
    }
}
