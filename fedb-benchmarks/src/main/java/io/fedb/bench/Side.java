package io.fedb.bench;

import java.util.Locale;

/** A way to reach and store the table. Each side has a table of its own. */
public enum Side {
    DIRECT("pgjdbc, plaintext"),
    SERVER_PLAIN("server, plain"),
    SERVER_CONFIDENTIAL("server, confidential"),
    EMBEDDED_PLAIN("embedded, plain"),
    EMBEDDED_CONFIDENTIAL("embedded, confidential");

    private final String label;

    Side(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    String table() {
        return "patient_" + name().toLowerCase(Locale.ROOT);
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
