package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.catalog.Layout;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * LIKE in CREATE TABLE.
 *
 * @param included such words as {@code defaults} and {@code indexes}
 * @param options the INCLUDING and EXCLUDING clauses as written
 */
record Like(Name source, Set<String> included, String options) implements Element {
    private static final Set<String> ALL = Commands.words("defaults constraints generated indexes");

    /** Reads from after the word LIKE. */
    static Like read(Cursor in) {
        Name source = in.qualifiedName();
        int start = in.position();
        Set<String> included = new HashSet<>();
        while (in.at("including") || in.at("excluding")) {
            boolean including = in.next().is("including");
            String word = in.label();
            Set<String> words = word.equals("all") ? ALL : Set.of(word);
            if (including) {
                included.addAll(words);
            } else {
                included.removeAll(words);
            }
        }
        return new Like(source, included, in.textFrom(start));
    }

    Layout layout(Tables tables) {
        Table entry = tables.entryOf(source);
        Layout layout = entry == null ? Layouts.described(source.sql(), tables) : entry.layout();
        return included.contains("generated") ? layout : new Layout(layout.columns(), List.of());
    }

    /**
     * PostgreSQL has copied the source's domains and tag columns to the new, empty table. This gives it domains of its
     * own, and what only the catalog has.
     */
    void complete(TableEdit edit, Table from) {
        new Fence(edit).remove();
        from.keys().forEach(key -> edit.alter("DROP COLUMN " + quoteIdentifier(key.tagColumn())));
        Companions companions = new Companions(edit);
        for (Column column : from.columns()) {

            String name = quoteIdentifier(column.name());
            edit.alter("ALTER " + name + " DROP DEFAULT, ALTER " + name + " TYPE "
                    + TableEdit.domainOf(edit.createDomain(column)) + " USING NULL");
            if (column.isOptional()) {
                Column own =
                        Companions.optional(Objects.requireNonNull(edit.table().column(column.name())));
                companions.rename(column, own);
                companions.guard(own);
                edit.putColumn(column.name(), own);
            }
            if (included.contains("defaults")) {
                edit.setDefault(column.name(), column.defaultSql());
            }
        }
    }

    /** Adds the source's checks and keys, once the new table has all its columns. */
    void addConstraints(TableEdit edit, Table from) {
        if (included.contains("constraints")) {
            from.checks().forEach(check -> edit.addCheck(check.validated()));
        }
        if (included.contains("indexes")) {
            Keys source = new Keys(new TableEdit(edit.tables(), from.schema(), from.name()));
            from.keys()
                    .forEach(key -> new Keys(edit).add(source.definitionOf(key).named(null)));
        }
    }
}
