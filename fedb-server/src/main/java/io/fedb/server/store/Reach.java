package io.fedb.server.store;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the relations and routines whose use would have PostgreSQL compute on FIDs.
 *
 * <p>The driver refuses to make them, but they can be made past it, or before a column was confidential. Their names
 * are not sealed, as they only ever make the driver refuse more.
 */
final class Reach {
    private static final String DEPENDENCIES = Installation.script("/io/fedb/server/store/dependencies.sql");

    /** A BEGIN ATOMIC body has no source, and printing it would wait for table locks, but its dependencies are known. */
    private static final String ROUTINES = """
            SELECT proname, prorettype = 'trigger'::regtype, prosrc || array_to_string(ARRAY(
                SELECT ' "' || coalesce(c.relname, f.proname) || '"' FROM pg_depend d
                LEFT JOIN pg_class c ON d.refclassid = c.tableoid AND d.refobjid = c.oid
                LEFT JOIN pg_proc f ON d.refclassid = f.tableoid AND d.refobjid = f.oid
                WHERE d.classid = p.tableoid AND d.objid = p.oid), ' ')
            FROM pg_proc p
            WHERE p.oid >= 16384 AND pronamespace <> 'fedb'::regnamespace
                AND prolang NOT IN (SELECT oid FROM pg_language WHERE lanname IN ('c', 'internal'))
                AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = p.tableoid AND objid = p.oid AND deptype = 'e')
            """;

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$]+");
    private static final Pattern QUOTED = Pattern.compile("(?<=\")[^\"]+(?=\")");

    /**
     * A table that holds FIDs.
     *
     * @param keyColumns those of its confidential keys, plain ones included
     */
    record Holder(String name, List<String> columns, List<String> keyColumns) {}

    private record Edge(String kind, String used, String column, String user) {}

    /** PostgreSQL does not record what a routine's body depends on, so any word in it counts. */
    private record Routine(String name, boolean trigger, Set<String> words) {
        boolean namesAny(Collection<String> names) {
            return names.stream().anyMatch(name -> words.contains(fold(name)));
        }
    }

    private final List<Edge> edges;
    private final Map<String, List<Edge>> edgesByUsed;
    private final Map<String, List<Routine>> routinesByName;
    private final Map<String, List<Routine>> routinesByWord = new HashMap<>();

    private Reach(ControlConnection control) {
        edges = control.query(
                DEPENDENCIES, row -> new Edge(row.getString(1), row.getString(2), row.getString(3), row.getString(4)));
        edgesByUsed = edges.stream().collect(groupingBy(Edge::used));
        List<Routine> routines = control.query(
                ROUTINES, row -> new Routine(row.getString(1), row.getBoolean(2), words(row.getString(3))));
        routinesByName = routines.stream().collect(groupingBy(Routine::name));
        for (Routine routine : routines) {
            routine.words()
                    .forEach(word -> routinesByWord
                            .computeIfAbsent(word, key -> new ArrayList<>())
                            .add(routine));
        }
    }

    static List<String> computingOn(List<Holder> holders, ControlConnection control) {
        if (holders.isEmpty()) {
            return List.of();
        }
        Reach reach = new Reach(control);
        Deque<String> found = new ArrayDeque<>();
        holders.forEach(holder -> reach.directUsers(holder).forEach(found::add));
        Set<String> computing = new TreeSet<>();
        while (!found.isEmpty()) {
            String name = found.remove();
            if (computing.add(name)) {
                reach.edgesFrom(name).map(Edge::user).forEach(found::add);
                reach.routinesNaming(name).map(Routine::name).forEach(found::add);
            }
        }
        return List.copyOf(computing);
    }

    /** A trigger takes no arguments that could be secrets, so one that keeps to plain columns is left alone. */
    private Stream<String> directUsers(Holder holder) {
        Stream<String> relations = edgesFrom(holder.name())
                .filter(edge -> edge.kind().equals("holds") || holder.columns().contains(edge.column()))
                .map(Edge::user);
        Stream<String> routines = routinesNaming(holder.name())
                .filter(routine -> !routine.trigger() || routine.namesAny(holder.columns()))
                .map(Routine::name);
        Stream<String> itself = edges.stream()
                .filter(edge -> edge.user().equals(holder.name()) && triggerReaches(edge, holder))
                .map(Edge::user);
        return Stream.of(relations, routines, itself).flatMap(names -> names);
    }

    private boolean triggerReaches(Edge edge, Holder holder) {
        boolean before = edge.kind().equals("before");
        return (before || edge.kind().equals("trigger"))
                && routinesByName.getOrDefault(edge.used(), List.of()).stream()
                        .anyMatch(routine -> routine.namesAny(holder.columns())
                                || (before && routine.namesAny(holder.keyColumns())));
    }

    private Stream<Edge> edgesFrom(String name) {
        return edgesByUsed.getOrDefault(name, List.of()).stream();
    }

    private Stream<Routine> routinesNaming(String name) {
        return routinesByWord.getOrDefault(fold(name), List.of()).stream();
    }

    private static Set<String> words(String body) {
        String folded = fold(body);
        return Stream.of(WORD, QUOTED)
                .flatMap(pattern -> pattern.matcher(folded).results())
                .map(MatchResult::group)
                .collect(toSet());
    }

    private static String fold(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
