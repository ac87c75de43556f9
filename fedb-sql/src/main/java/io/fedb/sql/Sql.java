package io.fedb.sql;

/** Writes names and values into SQL so that they stay names and values. */
public final class Sql {
    private Sql() {}

    public static String quoteIdentifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String quoteIdentifier(String schema, String name) {
        return quoteIdentifier(schema) + '.' + quoteIdentifier(name);
    }

    /** The result means the same whatever {@code standard_conforming_strings} is. */
    public static String quoteLiteral(String value) {
        String quoted = '\'' + value.replace("'", "''") + '\'';
        return value.indexOf('\\') < 0 ? quoted : 'E' + quoted.replace("\\", "\\\\");
    }
}
