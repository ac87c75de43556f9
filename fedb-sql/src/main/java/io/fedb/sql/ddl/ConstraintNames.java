package io.fedb.sql.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.sql.syntax.Lexer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Chooses the names that PostgreSQL would for constraints and indexes that it sees changed, or not at all. */
final class ConstraintNames {
    private final Tables tables;
    private final String schema;
    private final String table;
    private final Set<String> chosen = new HashSet<>();

    ConstraintNames(Tables tables, String schema, String table) {
        this.tables = tables;
        this.schema = schema;
        this.table = table;
    }

    String check(List<String> columns) {
        return choose(columns.size() == 1 ? columns.get(0) : "", "check", this::isConstraint);
    }

    String key(List<String> columns) {
        return choose(String.join("_", columns), "key", name -> isConstraint(name) || tables.exists(schema, name));
    }

    String primaryKey() {
        return choose("", "pkey", name -> isConstraint(name) || tables.exists(schema, name));
    }

    String index(List<String> columns) {
        return choose(String.join("_", columns), "idx", name -> tables.exists(schema, name));
    }

    private String choose(String columns, String label, Predicate<String> taken) {
        for (int attempt = 0; ; attempt++) {
            String name = join(columns, attempt == 0 ? label : label + attempt);
            if (!taken.test(name) && chosen.add(name)) {
                return name;
            }
        }
    }

    /** Shortens the longer of the first two parts until all fit. */
    private String join(String columns, String label) {
        int available = Lexer.MAX_IDENTIFIER_BYTES - label.length() - (columns.isEmpty() ? 1 : 2);
        int tableBytes = table.getBytes(UTF_8).length;
        int columnBytes = columns.getBytes(UTF_8).length;
        while (tableBytes + columnBytes > available) {
            if (tableBytes > columnBytes) {
                tableBytes--;
            } else {
                columnBytes--;
            }
        }
        return cut(table, tableBytes) + (columns.isEmpty() ? "" : "_" + cut(columns, columnBytes)) + "_" + label;
    }

    private static String cut(String name, int bytes) {
        byte[] utf8 = name.getBytes(UTF_8);
        int end = bytes;
        while (end < utf8.length && (utf8[end] & 0xC0) == 0x80) {
            end--;
        }
        return new String(utf8, 0, end, UTF_8);
    }

    private boolean isConstraint(String name) {
        boolean hidden = tables.catalog().tables().stream()
                .filter(other -> other.schema().equals(schema))
                .flatMap(other -> other.checks().stream())
                .anyMatch(check -> check.name().equals(name));
        return hidden || !tables.strings("""
                SELECT 1 FROM pg_catalog.pg_constraint c JOIN pg_catalog.pg_namespace n ON n.oid = c.connamespace
                WHERE n.nspname = $1 AND c.conname = $2""", schema, name).isEmpty();
    }
}
