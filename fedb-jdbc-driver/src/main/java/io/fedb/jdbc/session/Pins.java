package io.fedb.jdbc.session;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Sql;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that the application declares confidential. While the catalog lacks one, its table cannot be used. */
public final class Pins {
    public static final String PROPERTY = "confidentialColumns";

    private record Pin(String schema, String table, String column) {
        boolean isMet(Catalog catalog) {
            Catalog.Table entry = catalog.table(schema, table);
            return entry != null && entry.column(column) != null;
        }
    }

    private final List<Pin> pins = new ArrayList<>();
    private @Nullable Catalog seen;
    private List<Pin> unmet = List.of();

    Pins(String setting) {
        for (String item : setting.isBlank() ? new String[0] : setting.split(",", -1)) {
            List<String> parts = List.of(item.strip().split("\\.", -1));
            if (parts.size() != 3 || parts.contains("")) {
                throw new FedbException("08001", PROPERTY + " must list SCHEMA.TABLE.COLUMN, with commas between");
            }
            pins.add(new Pin(parts.get(0), parts.get(1), parts.get(2)));
        }
    }

    /** Refuses text that names such a table, unless it declares columns CONFIDENTIAL. */
    @SuppressWarnings("ReferenceEquality") // Comparing catalogs by value would slow every statement.
    void check(String sql, Catalog catalog) {
        if (seen != catalog) {
            unmet = pins.stream().filter(pin -> !pin.isMet(catalog)).toList();
            seen = catalog;
        }
        if (unmet.isEmpty()) {
            return;
        }
        for (Statement statement : Statement.split(sql)) {
            List<Token> tokens = statement.tokens();
            boolean declares = (tokens.get(0).is("create") || tokens.get(0).is("alter"))
                    && tokens.stream().anyMatch(token -> token.is("confidential"));
            for (Pin pin : declares ? List.<Pin>of() : unmet) {
                if (tokens.stream()
                        .anyMatch(token -> token.isIdentifier() && token.value().equals(pin.table()))) {
                    throw FedbException.unsupported("column " + Sql.quoteIdentifier(pin.column()) + " of "
                            + Sql.quoteIdentifier(pin.schema(), pin.table()) + " is listed in " + PROPERTY
                            + ", but the database's catalog does not have it as confidential");
                }
            }
        }
    }
}
