package io.fedb.sql.bind;

import io.fedb.sql.Sql;
import io.fedb.sql.Statement;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a statement without the shorthand that hides which columns it reads: USING and NATURAL become ON, joins lose
 * their aliases, and {@code TABLE t} becomes a SELECT. Its literals and parameters stay as they are, in their order.
 */
public final class Longhand {
    private final Bindings bindings;
    private final List<Node> joins;

    /** For the items in those joins whose names are used elsewhere too, and so could be mistaken. */
    private final Map<Node, String> newAliases = new HashMap<>();

    /** The keys whose types are being asked for, each by three parameters after the statement's own. */
    private final List<JoinColumns.Key> asked = new ArrayList<>();

    private final int parameters;
    private boolean faithful = true;

    private Longhand(Node root, Bindings bindings, int declaredParameters) {
        this.bindings = bindings;
        List<Integer> numbers = new ArrayList<>(List.of(declaredParameters));
        this.joins = List.copyOf(bindings.joins.keys.keySet());
        Map<String, Integer> uses = new HashMap<>();
        root.walk(node -> {
            if (isLeaf(node) || node.is(Form.FUNCTION_TABLE)) {
                uses.merge(nameOf(node), 1, Integer::sum);
            } else if (node.is(Form.PARAMETER)) {
                numbers.add(Integer.parseInt(node.word()));
            }
        });
        this.parameters = Collections.max(numbers);
        for (Node join : joins) {
            leaves(join, true)
                    .filter(leaf -> nameOf(leaf).isEmpty() || uses.getOrDefault(nameOf(leaf), 0) > 1)
                    .forEach(leaf ->
                            newAliases.putIfAbsent(leaf, Sql.quoteIdentifier("fedb.item." + newAliases.size())));
        }
    }

    /**
     * Gives null if there is no shorthand, or if the statement needs it: to name a whole row, or a function's columns.
     *
     * @param parameterTypes has PostgreSQL analyse a statement without its secrets, and gives the types of its parameters
     */
    public static @Nullable Statement of(
            Node root, Bindings bindings, int declaredParameters, Function<Statement, List<Integer>> parameterTypes) {
        if (!bindings.joins.known || (bindings.joins.keys.isEmpty() && !root.any(node -> node.is(Form.TABLE_QUERY)))) {
            return null;
        }
        Longhand longhand = new Longhand(root, bindings, declaredParameters);
        String sql = longhand.write(root);
        if (longhand.faithful && !longhand.asked.isEmpty()) {
            List<Integer> types = parameterTypes.apply(Statement.split(sql).get(0));
            int next = longhand.parameters;
            for (JoinColumns.Key key : longhand.asked) {
                bindings.joins.types.put(
                        key, new JoinColumns.Types(types.get(next), types.get(next + 1), types.get(next + 2)));
                next += 3;
            }
            sql = longhand.write(root);
        }
        return longhand.faithful ? Statement.split(sql).get(0) : null;
    }

    private String write(Node node) {
        return switch (node.form()) {
            case TABLE_QUERY -> "SELECT * FROM " + copy(node.child(0));
            case JOIN -> bindings.joins.keys.containsKey(node) ? join(node) : copy(node);
            case NESTED_JOIN -> "(" + write(node.child(0)) + ")";
            case TABLE, DERIVED_TABLE -> newAliases.containsKey(node) ? realiased(node) : copy(node);
            case TARGETS, RETURNING -> node.copy(target -> target(node, target));
            case QUERY -> node.copy(part -> part.is(Form.LOCKING) ? locking(node, part) : write(part));
            case COLUMN, DOUBTFUL_COLUMN, STAR -> reference(node);
            default -> copy(node);
        };
    }

    private String copy(Node node) {
        return node.copy(this::write);
    }

    private String join(Node join) {
        String condition = bindings.joins.keys.getOrDefault(join, List.of()).stream()
                .map(this::condition)
                .collect(Collectors.joining(" AND "));
        return write(join.child(0)) + ' ' + join.word().replace("natural ", "") + " JOIN " + write(join.child(1))
                + " ON " + (condition.isEmpty() ? "true" : condition);
    }

    /** If the key's types are not known, a condition from which PostgreSQL infers them, or finds that they do not match. */
    private String condition(JoinColumns.Key key) {
        String left = column(key.left());
        String right = column(key.right());
        if (bindings.joins.types.containsKey(key)) {
            return left + " = " + right;
        }
        int before = parameters + 3 * asked.size();
        asked.add(key);
        return "ROW(COALESCE(%s, %s, $%s), COALESCE(%1$s, $%s), COALESCE(%2$s, $%s)) IS NULL"
                .formatted(left, right, before + 1, before + 2, before + 3);
    }

    private String realiased(Node leaf) {
        Node alias = leaf.find(Form.ALIAS);
        String name = " AS " + newAliases.get(leaf);
        if (alias != null) {
            return leaf.copy(part -> part.equals(alias)
                    ? name + (alias.has(Form.NAMES) ? copy(alias.get(Form.NAMES)) : "")
                    : write(part));
        }
        return leaf.has(Form.OTHER) ? leaf.copy(sample -> name + ' ' + write(sample)) : copy(leaf) + name;
    }

    private String target(Node list, Node target) {
        if (target.is(Form.STAR)) {
            return star(list, target);
        }
        String label = target.word().isEmpty() ? Labels.of(target.child(0), bindings) : "";
        boolean lost = target.anyInBlock(
                part -> part.is(Form.COLUMN) && part.name().last().equals(label) && changes(part));
        return copy(target) + (lost ? " AS " + Sql.quoteIdentifier(label) : "");
    }

    private String star(Node list, Node star) {
        List<Attribute> columns = bindings.outputs(star).stream()
                .map(output -> Objects.requireNonNull(bindings.attribute(output.expression())))
                .toList();
        if (columns.stream().noneMatch(column -> column.isWithin(joins) || newAliases.containsKey(itemOf(column)))) {
            return copy(star);
        }
        List<String> items = columns.stream()
                .map(column -> column(column) + " AS " + Sql.quoteIdentifier(column.name()))
                .toList();
        // A query can have two columns of one name, which only a star reaches.
        faithful &= !bindings.isOpen(list) && Set.copyOf(items).size() == items.size();
        return String.join(", ", items);
    }

    private String reference(Node node) {
        Attribute column = bindings.attribute(node);
        if (column == null || !changes(node)) {
            return copy(node);
        }
        faithful &= node.is(Form.COLUMN);
        return column(column);
    }

    private boolean changes(Node reference) {
        Attribute column = bindings.attribute(reference);
        Node home = column == null ? null : itemOf(column);
        return home != null && (joins.contains(home) || newAliases.containsKey(home));
    }

    private @Nullable Node itemOf(Attribute column) {
        Node home = column.home();
        return home == null ? null : Objects.requireNonNullElse(bindings.selfReference(home), home);
    }

    private String column(Attribute column) {
        List<String> sources = new ArrayList<>();
        for (Attribute source : bindings.joins.sourcesOf(column)) {
            String alias = newAliases.get(itemOf(source));
            boolean wholeRow = source.table() == null && source.position() < 0;
            faithful &= !wholeRow;
            sources.add(alias == null ? source.sql() : alias + '.' + Sql.quoteIdentifier(source.name()));
        }
        return sources.size() == 1 ? sources.get(0) : "COALESCE(" + String.join(", ", sources) + ")";
    }

    /** The names after OF are those of the block's own items. */
    private String locking(Node query, Node clause) {
        Map<String, String> renamed = new HashMap<>();
        Node select = query.find(Form.SELECT);
        for (Node item : select == null ? List.<Node>of() : select.items(Form.FROM)) {
            leaves(item, false)
                    .filter(newAliases::containsKey)
                    .forEach(leaf -> renamed.put(nameOf(leaf), newAliases.getOrDefault(leaf, "")));
        }
        return clause.copy(name -> renamed.getOrDefault(name.word(), copy(name)));
    }

    private static Stream<Node> leaves(Node item, boolean behindAliases) {
        boolean open = item.is(Form.JOIN) || (item.is(Form.NESTED_JOIN) && (behindAliases || !item.has(Form.ALIAS)));
        return open
                ? item.children().stream().flatMap(part -> leaves(part, behindAliases))
                : Stream.of(item).filter(Longhand::isLeaf);
    }

    private static boolean isLeaf(Node node) {
        return node.is(Form.TABLE) || node.is(Form.DERIVED_TABLE);
    }

    private static String nameOf(Node item) {
        return item.is(Form.DERIVED_TABLE) && !item.has(Form.ALIAS)
                ? ""
                : FromBinder.nameOf(item).last();
    }
}
