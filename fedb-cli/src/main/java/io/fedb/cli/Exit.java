package io.fedb.cli;

/** What the fedb command's exit code says. */
enum Exit {
    OK(0, "Success"),
    FAILED(1, "The command failed"),
    USAGE(2, "An option or a setting is wrong"),
    UNAVAILABLE(3, "PostgreSQL or the server is not available; try again"),
    DENIED(4, "A password, key or privilege is wrong or missing"),
    DAMAGED(5, "Stored data is damaged, missing or unsafe");

    private final int code;
    private final String meaning;

    Exit(int code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }

    static Exit of(String sqlState) {
        if (sqlState.startsWith("08") || sqlState.startsWith("57P") || sqlState.equals("53300")) {
            return UNAVAILABLE;
        }
        if (sqlState.startsWith("28") || sqlState.equals("42501")) {
            return DENIED;
        }
        return switch (sqlState) {
            case "F0000" -> USAGE;
            case "XX001" -> DAMAGED;
            default -> FAILED;
        };
    }

    int code() {
        return code;
    }

    String meaning() {
        return meaning;
    }
}
