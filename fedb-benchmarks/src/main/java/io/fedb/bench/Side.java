package io.fedb.bench;

import java.util.EnumSet;
import java.util.List;

/** A way to reach and store tables. */
public enum Side {
    DIRECT("pgjdbc, plaintext"),
    SERVER_PLAIN("server, plain"),
    SERVER_CONFIDENTIAL("server, confidential"),
    EMBEDDED_PLAIN("embedded, plain"),
    EMBEDDED_CONFIDENTIAL("embedded, confidential"),
    PGBOUNCER("PgBouncer"),
    /** The clinic on pgjdbc, encrypting with {@link FieldCipher}. */
    CONVERTER("AES-GCM converter");

    /** Those that need nothing installed. */
    static final List<Side> ALL = List.copyOf(EnumSet.range(DIRECT, EMBEDDED_CONFIDENTIAL));

    private final String label;

    Side(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    /** Makes {@code {name}} the side's table of that name, and on a plain side drops the word CONFIDENTIAL. */
    String sql(String text) {
        return isConfidential()
                ? text.replaceAll("\\{(\\w+)}", "$1_confidential")
                : text.replaceAll("\\{(\\w+)}", "$1_plain").replace(" CONFIDENTIAL", "");
    }

    boolean isEmbedded() {
        return plain() == EMBEDDED_PLAIN;
    }

    /** The side that takes the same route to plain columns. */
    Side plain() {
        return switch (this) {
            case SERVER_CONFIDENTIAL -> SERVER_PLAIN;
            case EMBEDDED_CONFIDENTIAL -> EMBEDDED_PLAIN;
            default -> this;
        };
    }

    boolean isConfidential() {
        return plain() != this;
    }
}
