package io.fedb.server.collection;

/** A reason to free nothing of some columns. */
final class Doubt extends Exception {
    private static final long serialVersionUID = 1;

    private final boolean passing;

    private Doubt(String reason, boolean passing) {
        super(reason);
        this.passing = passing;
    }

    static Doubt lasting(String reason) {
        return new Doubt(reason, false);
    }

    /** One that another try may not meet. */
    static Doubt passing(String reason) {
        return new Doubt(reason, true);
    }

    boolean isPassing() {
        return passing;
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
