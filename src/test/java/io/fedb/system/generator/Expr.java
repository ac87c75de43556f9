package io.fedb.system.generator;

/**
 * An expression, in parentheses where it needs them.
 *
 * @param uniform whether its equal values look the same, so that it does not matter which of them a query keeps
 * @param column the table's column that it merely names, or null
 */
record Expr(String sql, Kind kind, boolean uniform, Table.Column column) {
    Expr(String sql, Kind kind) {
        this(sql, kind, !kind.hasSpellings(), null);
    }

    /** The same values under another name, as a derived table shows them. */
    Expr named(String name) {
        return new Expr(name, kind, uniform, null);
    }

    Expr madeUniform() {
        return uniform ? this : respelled();
    }

    /** Uniform even together with other expressions of the kind, as in a set operation. */
    Expr respelled() {
        String form =
                switch (kind) {
                    case NUMERIC -> "round(%s, 2)";
                    case FLOAT -> "(%s + 0)";
                    case INTERVAL -> "(extract(epoch FROM %s) * interval '1 second')";
                    default -> "%s";
                };
        return new Expr(form.formatted(sql), kind, true, null);
    }
}
