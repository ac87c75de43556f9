package io.fedb.jdbc.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.sql.bind.SearchPath;
import io.fedb.sql.syntax.Lexer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows the search path through the application's own settings and statements, and their rollbacks. Of PostgreSQL it
 * takes only the errors, which the application sees too. In any doubt the path is unknown until it is next set.
 */
final class StatedPath {
    static final String PATH = "search_path";
    static final String USER = "session_authorization";
    private static final String ROLE = "role";
    static final Set<String> SETTINGS = Set.of(PATH, USER, ROLE);

    private static final Pattern SCHEMA = Pattern.compile("\"((?:[^\"]++|\"\")*+)\"|[^,\\s]+");
    private static final Pattern UPPER_CASE = Pattern.compile("[A-Z]");

    /** Null stands for unknown. */
    private record State(
            @Nullable List<String> path,
            @Nullable String user,
            @Nullable String role,
            Set<String> temporary) {
        static final State UNKNOWN = new State(null, null, null, Set.of());
    }

    private record Savepoint(String name, State current, State afterCommit) {}

    private final List<Savepoint> savepoints = new ArrayList<>();
    private State initial = State.UNKNOWN;
    private State current = initial;
    private State afterCommit = initial;
    private State committed = initial;
    private boolean inBlock;
    private boolean failed;

    /** Since the last ReadyForQuery, a COMMIT that may yet fail has been taken to keep a change. */
    private boolean committing;

    /** The path is the one that the connection's settings give, if they do. */
    void start(@Nullable String user, @Nullable String path) {
        initial = new State(path == null ? null : split(path), user, user, Set.of());
        restart(initial);
    }

    /** Reads the value of {@code search_path}. */
    static List<String> split(String setting) {
        List<String> schemas = new ArrayList<>();
        for (Matcher name = SCHEMA.matcher(setting); name.find(); ) {
            schemas.add(
                    name.group(1) != null
                            ? name.group(1).replace("\"\"", "\"")
                            : UPPER_CASE
                                    .matcher(name.group())
                                    .replaceAll(letter ->
                                            Character.toString(letter.group().charAt(0) | ' ')));
        }
        return schemas;
    }

    SearchPath get() {
        List<String> path = current.path();
        String role = current.role();
        if (path == null
                || (role == null && path.contains("$user"))
                || path.stream().anyMatch(name -> name.getBytes(UTF_8).length > Lexer.MAX_IDENTIFIER_BYTES)) {
            return new SearchPath(null, current.temporary());
        }
        return new SearchPath(
                path.stream()
                        .map(name -> role != null && name.equals("$user") ? role : name)
                        .toList(),
                current.temporary());
    }

    void set(String setting, List<String> values, boolean local) {
        String value = values.isEmpty() ? "" : values.get(0);
        change(local, old -> switch (setting) {
            case PATH -> new State(values, old.user(), old.role(), old.temporary());
            case USER -> new State(old.path(), value, value, old.temporary());
            default -> new State(old.path(), old.user(), value.equals("none") ? old.user() : value, old.temporary());
        });
    }

    void reset(String setting, boolean local) {
        change(local, old -> switch (setting) {
            case PATH -> new State(initial.path(), old.user(), old.role(), old.temporary());
            case USER -> new State(old.path(), initial.user(), initial.role(), old.temporary());
            case ROLE -> new State(old.path(), old.user(), old.user(), old.temporary());
            default -> old;
        });
    }

    void discard(String what) {
        if (what.equals("all")) {
            change(false, old -> initial);
        } else if (what.startsWith("temp")) {
            change(false, old -> new State(old.path(), old.user(), old.role(), Set.of()));
        }
    }

    void temporaryTable(String name, boolean exists, boolean local) {
        change(local, old -> {
            Set<String> names = new HashSet<>(old.temporary());
            names.remove(name);
            if (exists) {
                names.add(name);
            }
            return new State(old.path(), old.user(), old.role(), names);
        });
    }

    void forget() {
        change(false, old -> new State(null, null, null, old.temporary()));
    }

    void begin() {
        inBlock = true;
    }

    void end(boolean commit) {
        if (commit && !failed) {
            committing |= !committed.equals(afterCommit);
            committed = afterCommit;
        }
        restart(committed);
    }

    void savepoint(String name) {
        if (!failed) {
            savepoints.add(new Savepoint(name, current, afterCommit));
        }
    }

    void release(String name) {
        int index = indexOf(name);
        if (index >= 0 && !failed) {
            savepoints.subList(index, savepoints.size()).clear();
        }
    }

    void rollbackTo(String name) {
        int index = indexOf(name);
        failed = false;
        current = index < 0 ? State.UNKNOWN : savepoints.get(index).current();
        afterCommit = index < 0 ? State.UNKNOWN : savepoints.get(index).afterCommit();
        savepoints.subList(index + 1, savepoints.size()).clear();
    }

    void onError() {
        if (committing) {
            restart(State.UNKNOWN);
        }
        failed = true;
    }

    /** Takes a ReadyForQuery that answers all that has been sent. */
    void onReady(boolean idle) {
        if (idle && inBlock) {
            // The application did not end its transaction, and may still count on what it set there.
            restart(current.equals(committed) && afterCommit.equals(committed) ? committed : State.UNKNOWN);
        } else if (idle) {
            end(true);
        } else {
            inBlock = true;
        }
        committing = false;
    }

    private void restart(State state) {
        committed = state;
        afterCommit = state;
        current = state;
        savepoints.clear();
        inBlock = false;
        failed = false;
    }

    private int indexOf(String savepoint) {
        int index = savepoints.size() - 1;
        while (index >= 0 && !savepoints.get(index).name().equals(savepoint)) {
            index--;
        }
        return index;
    }

    private void change(boolean local, UnaryOperator<State> change) {
        current = change.apply(current);
        afterCommit = local ? afterCommit : change.apply(afterCommit);
    }
}
