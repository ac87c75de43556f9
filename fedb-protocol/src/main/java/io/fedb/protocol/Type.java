package io.fedb.protocol;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types that the enclave computes on. Values enter and leave it in PostgreSQL's binary format. */
public enum Type {
    BOOLEAN(16, 1000, "boolean"),
    SMALLINT(21, 1005, "smallint"),
    INTEGER(23, 1007, "integer"),
    BIGINT(20, 1016, "bigint"),
    REAL(700, 1021, "real"),
    DOUBLE(701, 1022, "double precision"),
    NUMERIC(1700, 1231, "numeric"),
    /** Blank-padded: trailing spaces count in LIKE and in output, but not in comparisons, keys or casts to text. */
    CHAR(1042, 1014, "character"),
    VARCHAR(1043, 1015, "character varying"),
    TEXT(25, 1009, "text"),
    BYTEA(17, 1001, "bytea"),
    UUID(2950, 2951, "uuid"),
    DATE(1082, 1182, "date"),
    TIME(1083, 1183, "time without time zone"),
    TIMESTAMP(1114, 1115, "timestamp without time zone"),
    TIMESTAMPTZ(1184, 1185, "timestamp with time zone"),
    /** The bytes of a plain column of any type, in either format. They are moved, never examined. */
    OPAQUE(0, 0, "opaque"),
    /** For arguments and results. No confidential column has it. */
    INTERVAL(1186, 1187, "interval");

    private final int oid;
    private final int arrayOid;
    private final String sqlName;

    Type(int oid, int arrayOid, String sqlName) {
        this.oid = oid;
        this.arrayOid = arrayOid;
        this.sqlName = sqlName;
    }

    public static @Nullable Type ofOid(int oid) {
        for (Type type : values()) {
            if (type.oid == oid && type != OPAQUE) {
                return type;
            }
        }
        return null;
    }

    public static @Nullable Type ofArrayOid(int oid) {
        for (Type type : values()) {
            if (type.arrayOid == oid && type != OPAQUE) {
                return type;
            }
        }
        return null;
    }

    public int oid() {
        return oid;
    }

    public int arrayOid() {
        return arrayOid;
    }

    public String sqlName() {
        return sqlName;
    }

    /** A name that means this type on any search path, and implies no length. */
    public String castName() {
        return switch (this) {
            case CHAR -> "pg_catalog.bpchar";
            case TIME, TIMESTAMP, TIMESTAMPTZ, TEXT, BYTEA, UUID, DATE ->
                "pg_catalog." + name().toLowerCase(Locale.ROOT);
            default -> sqlName;
        };
    }

    public boolean isText() {
        return this == CHAR || this == VARCHAR || this == TEXT;
    }
}
