package io.fedb.sql.catalog;

import io.fedb.sql.Sql;
import io.fedb.sql.syntax.Parser;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The unique index that PostgreSQL has for a key, as CREATE INDEX and ON CONFLICT name it. */
public record TagIndex(Catalog.Table table, Catalog.Key key) {
    /** The SQL of the columns or expressions whose values a key's tags stand for. */
    public static List<String> expressions(Catalog.Key key) {
        return key.parts().isEmpty()
                ? key.columns().stream().map(Sql::quoteIdentifier).toList()
                : key.parts();
    }

    /** Its columns, in parentheses. */
    public String columns() {
        return Stream.concat(Stream.of(key.tagColumn()), key.routing().stream())
                .map(Sql::quoteIdentifier)
                .collect(Collectors.joining(", ", "(", ")"));
    }

    /** Its WHERE clause, if it has one. */
    public String where() {
        if (key.predicate() == null) {
            return "";
        }
        return hasSecretPredicate()
                ? " WHERE " + Sql.quoteIdentifier(key.tagColumn()) + " IS NOT NULL"
                : " WHERE " + key.predicate();
    }

    /** Whether the key has a predicate that PostgreSQL must not see. */
    public boolean hasSecretPredicate() {
        String predicate = key.predicate();
        return predicate != null
                && Parser.parseExpression(predicate).columns().stream()
                        .anyMatch(column -> table.column(column.last()) != null);
    }
}
