package io.fedb.hibernate;

import io.fedb.jdbc.ColumnName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.hibernate.boot.model.naming.Identifier;
import org.hibernate.boot.model.relational.SqlStringGenerationContext;
import org.hibernate.mapping.Column;
import org.hibernate.mapping.Table;
import org.jspecify.annotations.Nullable;

/** What the database has for Hibernate's tables. Only FEDB's sealed catalog is believed on what is confidential. */
final class DatabaseColumns {
    private static final int MAX_NAME_LENGTH = 63;
    private static final String COLUMNS = """
            SELECT t.position, n.nspname, a.attname, a.atttypid = 'pg_catalog.oid'::pg_catalog.regtype, c.relkind IN ('v', 'm')
            FROM pg_catalog.unnest(?::pg_catalog.text[]) WITH ORDINALITY t (name, position)
            JOIN pg_catalog.pg_class c ON c.oid = pg_catalog.to_regclass(t.name)
            JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0""";

    enum Kind {
        CONFIDENTIAL,
        OPTIONAL,
        /** A view's column that is taken from either. */
        CONFIDENTIAL_IN_VIEW,
        PLAIN,
        LARGE_OBJECT,
        /** Plain, and not to be converted by its own name. */
        OF_VIEW;

        boolean holdsSecrets() {
            return this == CONFIDENTIAL || this == OPTIONAL || this == CONFIDENTIAL_IN_VIEW;
        }
    }

    private final IdentityHashMap<Table, Map<String, Kind>> tables = new IdentityHashMap<>();

    DatabaseColumns(
            Collection<Table> mapped,
            SqlStringGenerationContext sql,
            Map<ColumnName, Kind> catalog,
            Connection connection)
            throws SQLException {
        List<Table> wanted = mapped.stream().filter(Table::isPhysicalTable).toList();
        try (PreparedStatement lookup = connection.prepareStatement(COLUMNS)) {
            lookup.setObject(
                    1,
                    wanted.stream()
                            .map(table -> sql.format(table.getQualifiedTableName()))
                            .toArray(String[]::new));
            try (ResultSet rows = lookup.executeQuery()) {
                while (rows.next()) {
                    Table table = wanted.get(rows.getInt(1) - 1);
                    ColumnName name =
                            new ColumnName(rows.getString(2), storedName(table.getNameIdentifier()), rows.getString(3));
                    Kind plain =
                            rows.getBoolean(5) ? Kind.OF_VIEW : rows.getBoolean(4) ? Kind.LARGE_OBJECT : Kind.PLAIN;
                    tables.computeIfAbsent(table, unused -> new HashMap<>())
                            .put(name.column(), catalog.getOrDefault(name, plain));
                }
            }
        }
    }

    boolean has(Table table) {
        return tables.containsKey(table);
    }

    /** Gives null for a column that is not there. */
    @Nullable
    Kind kindOf(Table table, Column column) {
        return tables.getOrDefault(table, Map.of())
                .get(storedName(new Identifier(column.getName(), column.isQuoted())));
    }

    /** As PostgreSQL stores it. Only the schema is left to PostgreSQL to name, since that takes the search path. */
    private static String storedName(Identifier identifier) {
        StringBuilder name = new StringBuilder();
        for (char c : identifier.getText().toCharArray()) {
            name.append(identifier.isQuoted() || c > 'Z' ? c : Character.toLowerCase(c));
        }
        return name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH));
    }
}
