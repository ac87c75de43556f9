package io.fedb.sql.bind;

import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import io.fedb.sql.syntax.Token;
import io.fedb.sql.syntax.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the literals and parameters that PostgreSQL must not see: those that meet a confidential value, directly or
 * through the columns of a subquery, and those of a test without columns in a condition that holds one.
 */
public final class Secrecy {
    private final Bindings bindings;
    private final Map<Node, Boolean> touching = new HashMap<>();
    private final Set<Node> met = new HashSet<>();
    private final Set<Attribute> followed = new HashSet<>();
    /** For each column by which a recursive query reads itself, all that the query puts into it. */
    private final Map<Attribute, List<Node>> fedBack = new HashMap<>();

    private final Set<Attribute> touchedByRecursion = new HashSet<>();
    private final Set<String> parameters = new HashSet<>();
    private final Deque<Node> pending = new ArrayDeque<>();

    /** Whether the block being visited tests or stores a confidential value, which a test without columns may guard. */
    private boolean guarded;

    /** Whether a name is taken to mean its rivals too. */
    private final boolean wary;

    private boolean restsOnRivals;

    public Secrecy(Node root, Bindings bindings) {
        this(root, bindings, false);
        if (bindings.hearsay.hasRivals()) {
            Secrecy other = new Secrecy(root, bindings, true);
            restsOnRivals = root.any(node -> other.isSecret(node) && !isSecret(node));
            other.met.stream().filter(other::isSecret).forEach(met::add);
            parameters.addAll(other.parameters);
        }
    }

    private Secrecy(Node root, Bindings bindings, boolean wary) {
        this.bindings = bindings;
        this.wary = wary;
        followRecursions();
        visit(root);
        bindings.writes.values().forEach(this::written);
        drain();
        withholdFlagged(root);
    }

    /** Whether something is secret only because a name could have been diverted. */
    boolean restsOnRivals() {
        return restsOnRivals;
    }

    /** Whether the node is a secret literal or parameter. */
    public boolean isSecret(Node node) {
        return node.is(Form.PARAMETER)
                ? parameters.contains(node.word())
                : (node.is(Form.LITERAL) || node.is(Form.BOOLEAN)) && met.contains(node);
    }

    /** Whether an expression's result depends on a confidential value, and not only on whether there is one. */
    public boolean touches(Node node) {
        Boolean known = touching.get(node);
        if (known != null) {
            return known;
        }
        Attribute attribute = bindings.attribute(node);
        boolean touches = attribute != null
                && (touches(attribute) || rivals(node).stream().anyMatch(this::touches));
        for (int i = bindings.testsPresence(node) ? 1 : 0; i < node.children().size(); i++) {
            touches |= !node.is(Form.SUBQUERY) && touches(node.child(i));
        }
        touching.put(node, touches);
        return touches;
    }

    /** Treats an expression as a value that goes into a confidential column. */
    public void conceal(Node value) {
        pending.add(value);
        drain();
    }

    private boolean touches(Attribute column) {
        return column.secret() != null
                || column.isConfidentialInView()
                || touchedByRecursion.contains(column)
                || column.definitions().stream().anyMatch(this::touches);
    }

    private List<Attribute> rivals(Node node) {
        return wary ? bindings.hearsay.rivals(node) : List.of();
    }

    /** A value can move one column further in each round of a recursion, so this goes on until nothing changes. */
    private void followRecursions() {
        bindings.selfReferences.forEach((operation, table) -> {
            List<Attribute> results = bindings.columns(operation);
            bindings.columns(table).stream()
                    .filter(column -> column.position() >= 0 && column.position() < results.size())
                    .forEach(column ->
                            fedBack.put(column, results.get(column.position()).definitions()));
        });
        while (touchedByRecursion.addAll(fedBack.keySet().stream()
                .filter(column -> fedBack.getOrDefault(column, List.of()).stream()
                        .anyMatch(value -> touches(value) || testsSecret(value)))
                .toList())) {
            touching.clear();
        }
    }

    private void visit(Node node) {
        if (node.is(Form.SELECT) || node.form().isWrite()) {
            boolean outer = guarded;
            guarded |= stores(node)
                    || node.children().stream()
                            .anyMatch(clause -> (clause.is(Form.FROM)
                                            || clause.is(Form.WHERE)
                                            || clause.is(Form.HAVING)
                                            || clause.is(Form.ON_CONFLICT))
                                    && testsSecret(clause));
            node.children().forEach(this::visit);
            guarded = outer;
            return;
        }
        if (node.is(Form.WHERE) || node.is(Form.HAVING)) {

            for (Node conjunct : node.conjuncts()) {
                if (readsSecret(conjunct)
                        || (guarded && !readsColumns(conjunct) && conjunct.any(Secrecy::mayBeBound))) {
                    condition(conjunct);
                }
                visit(conjunct);
            }
            return;
        }
        if (node.is(Form.VALUES) || (node.is(Form.ASSIGNMENT) && node.child(1).is(Form.ROW))) {
            // These rows are lists, whose values do not meet one another.
            node.children().forEach(row -> row.children().forEach(this::visit));
            return;
        }
        for (Attribute column : node.is(Form.SET_OPERATION) ? bindings.columns(node) : List.<Attribute>of()) {
            if (column.definitions().stream().anyMatch(this::touches)) {
                pending.addAll(column.definitions());
            }
        }
        boolean combines = node.form().isExpression() && !node.is(Form.SUBQUERY) && !node.isOther(Words.GROUPING_SETS);
        if (combines && touches(node)) {
            operands(node);
        }
        for (Node child : node.children()) {
            visit(child);
        }
    }

    /**
     * A value that only its flag makes public is secret to the planner. Any other secret use of it or of the flag
     * would be given away, as would a use under another flag.
     */
    private void withholdFlagged(Node root) {
        Map<Object, String> flags = new HashMap<>();
        root.walk(node -> {
            Publication publication = Publication.isCall(node) ? Publication.of(node) : null;
            Node flag = publication == null ? null : publication.flag();
            if (publication == null || flag == null || bindings.keepsKind(publication)) {
                return;
            }
            String text = flag.statement().text(flag.start(), flag.end());
            boolean contested = bindings.sources(node).stream().anyMatch(source -> source.any(this::isSecret));
            for (Node source : bindings.sources(publication.value())) {
                contested |= source.any(part -> (part.is(Form.PARAMETER) || part.is(Form.LITERAL))
                        && !flags.computeIfAbsent(part.is(Form.LITERAL) ? part : part.word(), key -> text)
                                .equals(text));
            }
            if (contested) {
                throw Publications.ofSecret(node, bindings);
            }
            pending.add(publication.value());
        });
        drain();
    }

    private void written(Write write) {
        Node query = write.query();
        for (int i = 0; query != null && i < write.inserted().size(); i++) {
            if (write.inserted().get(i).column().secret() != null) {
                pending.addAll(bindings.columns(query).get(i).definitions());
            } else if (i < bindings.columns(query).size()) {
                bindings.columns(query).get(i).definitions().forEach(this::publishSeries);
            }
        }
        write.forEachValue((value, column) -> {
            if (column.secret() != null) {
                pending.add(value);
            }
        });
    }

    /** A series that the statement itself writes to a plain column is as plain as a table's column. */
    private void publishSeries(Node value) {
        bindings.reads(value, part -> false).stream()
                .flatMap(column -> column.definitions().stream())
                .filter(definition -> definition.isCall("generate_series") && !touches(definition))
                .forEach(met::add);
    }

    private void operands(Node node) {
        boolean searchedCase = node.is(Form.CASE) && node.child(0).is(Form.WHEN);
        for (Node child : node.children()) {
            if (node.is(Form.AND) || node.is(Form.OR) || node.is(Form.NOT)) {
                condition(child);
            } else if (child.is(Form.FILTER)) {
                condition(child.child(0));
            } else if (searchedCase && child.is(Form.WHEN)) {
                condition(child.child(0));
                pending.add(child.child(1));
            } else {
                pending.add(child);
            }
        }
    }

    /** A test on plain columns keeps its own literals, which meet only those columns. */
    private void condition(Node written) {
        Node node = written.bare();
        if (node.is(Form.AND) || node.is(Form.OR) || node.is(Form.NOT)) {
            node.children().forEach(this::condition);
        } else if (!readsColumns(node)) {
            pending.add(node);
        }
    }

    private void drain() {
        for (Node node = pending.poll(); node != null; node = pending.poll()) {
            if (met.add(node)) {
                meet(node);
            }
        }
    }

    private void meet(Node node) {
        Attribute attribute = bindings.attribute(node);
        if (attribute != null) {
            follow(attribute);
            rivals(node).forEach(this::follow);
        } else if (node.is(Form.PARAMETER)) {
            parameters.add(node.word());
        } else if (node.isOther(Words.BIT_STRING) || node.isOther(Words.DOCUMENT)) {
            throw bindings.refusal(node.word(), node);
        } else if (node.isPredicate() && readsColumns(node)) {
            condition(node);
        } else if (!node.isCall("count") && !Publication.isCall(node)) {
            operands(node);
        }
    }

    private void follow(Attribute column) {
        if (followed.add(column)) {
            pending.addAll(column.definitions());
            pending.addAll(fedBack.getOrDefault(column, List.of()));
        }
    }

    private boolean stores(Node node) {
        if (!node.form().isWrite()) {
            return false;
        }
        Write write = bindings.write(node);
        return Stream.concat(
                        write.inserted().stream(), write.assignments().stream().map(Write.Assignment::target))
                .anyMatch(target -> target.column().secret() != null);
    }

    private boolean testsSecret(Node clause) {
        return clause.any(part -> (part.is(Form.WHERE) || part.is(Form.HAVING)) && readsSecret(part));
    }

    private boolean readsSecret(Node node) {
        return node.any(part -> bindings.attribute(part) != null && touches(part));
    }

    /** A driver inlines every parameter as a string, so a test such as {@code 1 = 1} holds none. */
    private static boolean mayBeBound(Node node) {
        return node.is(Form.PARAMETER) || (node.is(Form.LITERAL) && node.token().kind() == Token.Kind.STRING);
    }

    private static boolean readsColumns(Node node) {
        return node.any(part -> part.is(Form.COLUMN) || part.is(Form.STAR) || part.is(Form.TABLE));
    }
}
