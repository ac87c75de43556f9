package io.fedb.system.generator;

import java.util.List;

/** A family of types that the same functions accept. */
enum Kind {
    BOOL("boolean"),
    INT("integer", "smallint"),
    BIGINT("bigint"),
    NUMERIC("numeric", "numeric(12,2)"),
    FLOAT("double precision", "real"),
    TEXT("text", "varchar(30)"),
    CHAR("char(30)"),
    BYTEA("bytea"),
    UUID("uuid"),
    DATE("date"),
    TIME("time"),
    TIMESTAMP("timestamp", "timestamp(0)"),
    TIMESTAMPTZ("timestamptz"),
    INTERVAL("interval");

    /** The first can hold the values of all. */
    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
    final List<String> types;

    Kind(String... types) {
        this.types = List.of(types);
    }

    String cast(String sql) {
        return "CAST(" + sql + " AS " + types.get(0) + ")";
    }

    /** Whether equal values can look different, as 1.0 and 1.00 do. */
    boolean hasSpellings() {
        return this == NUMERIC || this == FLOAT || this == INTERVAL;
    }
}
