package io.fedb.protocol;

/** A failure that the application sees as a SQLException. The message never holds a confidential value. */
public class FedbException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String sqlState;

    public FedbException(String sqlState, String message) {
        super(message);
        this.sqlState = sqlState;
    }

    public FedbException(String sqlState, String message, Throwable cause) {
        super(message, cause);
        this.sqlState = sqlState;
    }

    /** Refuses what FEDB cannot do with PostgreSQL's answer. The message names the construct and the column. */
    public static FedbException unsupported(String message) {
        return new FedbException("0A000", message);
    }

    public String sqlState() {
        return sqlState;
    }
}
