package io.fedb.server.store;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Reads the committed catalog, and finds what else in the database reaches FIDs.
 *
 * <p>The driver refuses to make such views, routines and copies, but they can be made past it. Their names are not
 * sealed, as they only ever make the driver refuse more.
 */
final class CatalogReader {
    /** One statement, so that the catalog and the relations are of one moment. */
    private static final String CATALOG = """
            WITH RECURSIVE reaching (oid) AS (
                SELECT d.objid FROM pg_type t
                JOIN pg_depend d ON d.refclassid = 'pg_type'::regclass AND d.refobjid = t.oid
                WHERE t.typnamespace = 'fedb'::regnamespace AND t.typtype = 'd' AND d.classid = 'pg_class'::regclass
              UNION
                SELECT w.ev_class FROM reaching r
                JOIN pg_depend d ON d.refclassid = 'pg_class'::regclass AND d.refobjid = r.oid
                JOIN pg_rewrite w ON d.classid = 'pg_rewrite'::regclass AND d.objid = w.oid)
            SELECT sealed,
                ARRAY(SELECT DISTINCT relname::text FROM reaching JOIN pg_class USING (oid) WHERE relkind NOT IN ('i', 'I')),
                (SELECT count(*) || ':' || coalesce(sum(xmin::text::bigint), 0) FROM pg_proc WHERE oid >= 16384)
            FROM fedb.catalog
            """;

    private static final String ROUTINES = """
            SELECT proname, coalesce(pg_get_function_sqlbody(p.oid), prosrc) FROM pg_proc p
            WHERE p.oid >= 16384 AND pronamespace <> 'fedb'::regnamespace AND prorettype <> 'trigger'::regtype
                AND prolang NOT IN (SELECT oid FROM pg_language WHERE lanname IN ('c', 'internal'))
                AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = p.tableoid AND objid = p.oid AND deptype = 'e')
            """;

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$]+");
    private static final Pattern QUOTED = Pattern.compile("(?<=\")[^\"]+(?=\")");

    record Snapshot(ByteBuffer sealed, List<String> reaching) {}

    private record Row(ByteBuffer sealed, List<String> relations, String routinesVersion) {}

    private final ControlConnection control;
    private String routinesVersion = "";
    private Map<String, List<String>> routinesByWord = Map.of();

    CatalogReader(ControlConnection control) {
        this.control = control;
    }

    Snapshot read() {
        Row row = control.one(
                CATALOG,
                result -> new Row(
                        ByteBuffer.wrap(result.getBytes(1)),
                        List.of((String[]) result.getArray(2).getArray()),
                        result.getString(3)));
        if (!row.routinesVersion().equals(routinesVersion)) {
            routinesByWord = indexRoutines();
            routinesVersion = row.routinesVersion();
        }
        Set<String> reaching = new TreeSet<>();
        Deque<String> found = new ArrayDeque<>(row.relations());
        while (!found.isEmpty()) {
            String name = found.remove();
            if (reaching.add(name)) {
                found.addAll(routinesByWord.getOrDefault(name.toLowerCase(Locale.ROOT), List.of()));
            }
        }
        return new Snapshot(row.sealed(), List.copyOf(reaching));
    }

    /** PostgreSQL does not record what a routine's body depends on, so any word in it counts. */
    private Map<String, List<String>> indexRoutines() {
        Map<String, List<String>> index = new HashMap<>();
        for (Map.Entry<String, String> routine :
                control.query(ROUTINES, row -> Map.entry(row.getString(1), row.getString(2)))) {
            String body = routine.getValue().toLowerCase(Locale.ROOT);
            List.of(WORD, QUOTED).stream()
                    .flatMap(pattern -> pattern.matcher(body).results())
                    .map(match -> match.group())
                    .distinct()
                    .forEach(word -> index.computeIfAbsent(word, key -> new ArrayList<>())
                            .add(routine.getKey()));
        }
        return index;
    }
}
