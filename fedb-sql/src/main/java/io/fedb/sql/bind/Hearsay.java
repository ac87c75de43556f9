package io.fedb.sql.bind;

import io.fedb.protocol.FedbException;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a statement's meaning owes to PostgreSQL's word on the columns that the catalog does not have. A name that it
 * could have diverted gets <em>rivals</em>, which {@link Secrecy} follows too. A position that it could have shifted is
 * refused.
 */
final class Hearsay {
    /** Columns that may exist, or have their names, only by that word. */
    final Set<Attribute> named = new HashSet<>();

    /** Columns whose place may be false, and with it that of all which follow. */
    final Set<Attribute> loose = new HashSet<>();

    private final Bindings bindings;
    private final Map<Node, List<Attribute>> rivals = new HashMap<>();
    private final Map<Attribute, Boolean> significant = new HashMap<>();
    private @Nullable String shiftable;
    private boolean readsConfidentialView;

    Hearsay(Bindings bindings) {
        this.bindings = bindings;
    }

    /** Takes the visible columns of a TABLE. */
    void note(Relation relation, List<Attribute> columns) {
        for (Attribute column : columns) {
            Attribute.Origin origin = column.origin();
            if (origin != null && !origin.column().sealed()) {
                named.add(column);
            }
            if (named.contains(column) || relation.order() != Relation.Order.SEALED) {
                loose.add(column);
            }
            readsConfidentialView |= column.isConfidentialInView();
        }
        if (columns.isEmpty()) {
            // There is no column to carry the doubt.
            shiftable = "a table without columns";
        }
    }

    void inherit(Attribute source, Attribute copy) {
        if (named.contains(source)) {
            named.add(copy);
        }
        if (loose.contains(source)) {
            loose.add(copy);
        }
    }

    boolean anyLoose(List<Attribute> columns) {
        return columns.stream().anyMatch(loose::contains);
    }

    /** Notes what else a COLUMN could mean: a neighbour that PostgreSQL has named too, or an outer column that it hides. */
    void resolved(Node column, Attribute attribute, List<Attribute> neighbours, @Nullable Scope outer) {
        if (!named.contains(attribute)) {
            return;
        }
        List<Attribute> found =
                new ArrayList<>(neighbours.stream().filter(named::contains).toList());
        for (Scope level = outer; level != null; level = level.parent) {
            found.addAll(level.local(attribute.name()));
        }
        found.removeIf(rival -> rival.equals(attribute) || !isSignificant(rival));
        if (!found.isEmpty()) {
            rivals.put(column, found);
        }
    }

    boolean hasRivals() {
        return !rivals.isEmpty();
    }

    List<Attribute> rivals(Node column) {
        return rivals.getOrDefault(column.bare(), List.of());
    }

    /**
     * Notes that the columns are taken by position.
     *
     * @param counted whether the statement fixes their number, so that those after the last loose one stay in place
     */
    void takeByPosition(List<Attribute> columns, boolean counted, String construct) {
        takeByPosition(columns, counted, construct, this::isSignificant);
    }

    /** The same for an INSERT, which never takes a confidential column's value to a plain one. */
    void insertByPosition(List<Attribute> columns, boolean counted) {
        takeByPosition(columns, counted, "an INSERT", column -> column.origin() == null && isSignificant(column));
    }

    /** Refuses a position that matters, and has a statement planned whose rivals make more of it secret. */
    void conclude(Node root) {
        if (hasRivals() && new Secrecy(root, bindings).restsOnRivals()) {
            rivals.values().forEach(columns -> columns.forEach(rival -> bindings.involve(rival.secret())));
        }
        if (shiftable != null && (bindings.involvesSecrets() || readsConfidentialView)) {
            throw Bindings.refusalFor(shiftable, bindings.firstSecret);
        }
    }

    void refuseRivals(Node root, String place) {
        if (hasRivals() && new Secrecy(root, bindings).restsOnRivals()) {
            String name = rivals.keySet().iterator().next().name().last();
            throw FedbException.unsupported("the name \"" + name + "\" could also mean a confidential column, which "
                    + place + " is not supported: qualify it, and spell out any * that gives it");
        }
    }

    private void takeByPosition(
            List<Attribute> columns, boolean counted, String construct, Predicate<Attribute> matters) {
        int first = columns.size();
        int last = -1;
        for (int i = 0; i < columns.size(); i++) {
            if (loose.contains(columns.get(i))) {
                first = Math.min(first, i);
                last = counted ? i : columns.size() - 1;
            }
        }
        if (first <= last && columns.subList(first, last + 1).stream().anyMatch(matters)) {
            shiftable = construct + " that takes a value by its position after a * over a plain table";
        }
    }

    /** Whether it can hold a confidential value, a literal or a parameter. */
    private boolean isSignificant(Attribute column) {
        Boolean known = significant.get(column);
        if (known == null) {
            known = column.secret() != null
                    || column.isConfidentialInView()
                    || column.definitions().stream().anyMatch(value -> value.any(this::isSignificant));
            significant.put(column, known);
        }
        return known;
    }

    private boolean isSignificant(Node node) {
        Attribute attribute = bindings.attribute(node);
        return node.is(Form.LITERAL)
                || node.is(Form.BOOLEAN)
                || node.is(Form.PARAMETER)
                || rivals.containsKey(node)
                || (attribute != null && isSignificant(attribute));
    }
}
