package io.fedb.sql.ddl;

import io.fedb.sql.bind.Relations;
import io.fedb.sql.catalog.Catalog.Table;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Tells PostgreSQL which plain columns the sealed CHECKs read, so that it can find the code that would write them unseen. */
final class CheckedColumns {
    private CheckedColumns() {}

    static void note(Table table, Tables tables) {
        List<String> domains = domains(table);
        Set<String> read = new TreeSet<>();
        for (Table other : tables.catalog().tables()) {
            // A detached partition shares its old parent's domains, and they carry the note.
            if (other.parent() == null && !Collections.disjoint(domains(other), domains)) {
                other.checks().stream()
                        .flatMap(check -> Expressions.columns(check.sql()).stream())
                        .filter(column -> other.column(column) == null)
                        .forEach(read::add);
            }
        }
        tables.session()
                .query(
                        "SELECT fedb.note_checked($1::pg_catalog.text::pg_catalog.name[], $2::pg_catalog.text::pg_catalog.name[])",
                        Relations.array(domains),
                        Relations.array(read));
    }

    private static List<String> domains(Table table) {
        return table.columns().stream().map(column -> "p" + column.partition()).toList();
    }
}
