package io.fedb.sql.view;

import static io.fedb.sql.Sql.quoteIdentifier;
import static java.util.stream.Collectors.joining;

import io.fedb.protocol.FedbException;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Relations;
import io.fedb.sql.bind.Write;
import io.fedb.sql.catalog.Catalog.View;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a statement without its views. One that is written to, or that only picks a table's rows and columns, is merged
 * into its block, so that the table's keys and indexes serve. Any other becomes a derived table.
 */
final class Expander extends Qualifier {
    /** Stands on both sides of the number of one of the statement's own literals. No SQL holds this character. */
    static final String HOLE = "\0";

    private static final Set<Form> LAST_BEFORE_WHERE = Set.of(Form.FROM, Form.SET, Form.TABLE);

    private record Use(View view, String alias, Merged merged) {}

    private final Views views;
    private final Map<Node, View> tables;
    private final Map<Node, Use> merged = new HashMap<>();
    private final Map<Integer, Integer> literals = new HashMap<>();

    /** The tables are the TABLE nodes to expand. */
    Expander(Node root, Bindings bindings, Views views, Map<Node, View> tables) {
        super(root, bindings);
        this.views = views;
        this.tables = tables;
        root.statement().literals().forEach(literal -> literals.put(literal.start(), literals.size()));
        // Merging brings the table's other columns into view, where they could capture a bare name.
        boolean mayMerge = !root.any(this::keepsBareName);
        root.walk(block -> {
            if (block.form().isWrite()) {
                merge(block.get(Form.TABLE), true);
            } else if (block.is(Form.SELECT) && mayMerge) {
                block.items(Form.FROM).forEach(this::mergeItem);
            }
        });
    }

    /** Null if a written TABLE is not a view of one table's rows. */
    @Nullable
    Merged merged(Node table) {
        Use use = merged.get(table);
        return use == null ? null : use.merged();
    }

    @Override
    @Nullable
    String rewrite(Node node) {
        String text = withoutViews(node);
        Node block = ancestors.peek();
        if (block == null || block.has(Form.WHERE) || !LAST_BEFORE_WHERE.contains(node.form())) {
            return text;
        }
        Form last = block.has(Form.FROM) ? Form.FROM : block.is(Form.UPDATE) ? Form.SET : Form.TABLE;
        String conditions = node.is(last) ? conditions(block) : "";
        return conditions.isEmpty() ? text : (text == null ? copy(node) : text) + " WHERE " + conditions;
    }

    @Override
    String tableColumn(Node column, Node table, Attribute attribute) {
        Use use = merged.get(table);
        boolean arbiter = ancestors.stream().anyMatch(part -> part.is(Form.CONFLICT_TARGET));
        if (use == null) {
            return arbiter
                            || !canQualify(column)
                            || (!tables.containsKey(table) && column.name().qualifier() != null)
                    ? column.name().sql()
                    : tables.containsKey(table) ? quoteIdentifier(aliasOf(table), attribute.name()) : attribute.sql();
        }
        String name = Objects.requireNonNull(attribute.origin()).column().name();
        return arbiter
                ? quoteIdentifier(stored(use, name))
                : views.charge(use.merged().value(name));
    }

    @Override
    boolean spellsOut(Node table) {
        return tables.containsKey(table);
    }

    private @Nullable String withoutViews(Node node) {
        View view = tables.get(node);
        Use target = target();
        if (node.is(Form.LITERAL)) {
            return HOLE + literals.get(node.token().start()) + HOLE;
        } else if (view != null) {
            Use use = merged.get(node);
            return use == null
                    ? views.derivedTable(node, view, 0)
                    : use.merged().table() + " AS " + quoteIdentifier(use.alias()) + insertedColumns(use);
        } else if (node.is(Form.TABLE_QUERY) && tables.containsKey(node.child(0))) {
            return "SELECT * FROM " + print(node.child(0));
        } else if (node.is(Form.WHERE) && !conditions(ancestors.element()).isEmpty()) {
            return "WHERE " + conditions(ancestors.element()) + " AND (" + print(node.child(0)) + ")";
        } else if (target != null && node.is(Form.NAME) && isWrittenColumn()) {
            return quoteIdentifier(stored(target, node.word())) + copy(node).substring(lengthOfName(node));
        } else if (target != null
                && node.is(Form.DEFAULT)
                && ancestors.stream().anyMatch(part -> part.is(Form.ASSIGNMENT))) {
            // Only an INSERT falls back from the view's default to the table's.
            return "NULL";
        } else if (target != null && node.is(Form.COLUMN) && isExcluded(node)) {
            return quoteIdentifier("excluded", stored(target, node.name().last()));
        }
        return super.rewrite(node);
    }

    private static int lengthOfName(Node name) {
        return name.statement().text(name.start(), name.start() + 1).length();
    }

    /** The view that the innermost write around the node changes. */
    private @Nullable Use target() {
        for (Node ancestor : ancestors) {
            if (ancestor.form().isWrite()) {
                return merged.get(ancestor.get(Form.TABLE));
            }
        }
        return null;
    }

    private boolean isWrittenColumn() {
        Node owner = ancestors.stream()
                .filter(ancestor -> !ancestor.is(Form.NAMES))
                .findFirst()
                .orElseThrow();
        return owner.is(Form.INSERT) || owner.is(Form.ASSIGNMENT);
    }

    private boolean isExcluded(Node column) {
        Attribute attribute = bindings.attribute(column);
        return attribute != null
                && attribute.home() == null
                && attribute.sql().equals(quoteIdentifier("excluded", attribute.name()));
    }

    private String insertedColumns(Use use) {
        Node insert = ancestors.element();
        List<Write.Target> targets = insert.is(Form.INSERT) && !insert.has(Form.NAMES)
                ? bindings.write(insert).inserted()
                : List.of();
        return targets.isEmpty()
                ? ""
                : targets.stream()
                        .map(target ->
                                quoteIdentifier(stored(use, target.column().name())))
                        .collect(joining(", ", " (", ")"));
    }

    private static String stored(Use use, String column) {
        String stored = use.merged().stored().get(column);
        if (stored == null) {
            throw FedbException.unsupported("column " + quoteIdentifier(column) + " of view "
                    + quoteIdentifier(use.view().name()) + " is not a column of its table, so it cannot be written");
        }
        return stored;
    }

    private String conditions(Node block) {
        return block.is(Form.INSERT)
                ? ""
                : bindings.tables(block).stream()
                        .map(merged::get)
                        .flatMap(use -> use == null ? Stream.empty() : use.merged().conditions().stream())
                        .collect(joining(" AND "));
    }

    /** A view's conditions can move to WHERE only from where no outer join can put NULLs in its place. */
    private void mergeItem(Node item) {
        if (item.is(Form.JOIN)) {
            List<Node> sides = new ArrayList<>();
            if (!item.word().equals("right") && !item.word().equals("full")) {
                sides.add(item.child(0));
            }
            if (!item.word().equals("left") && !item.word().equals("full")) {
                sides.add(item.child(1));
            }
            sides.forEach(this::mergeItem);
        } else if (!item.has(Form.OTHER)) {
            merge(item, false);
        }
    }

    private void merge(Node table, boolean written) {
        View view = tables.get(table);
        String alias = Relations.MERGED_VIEW + merged.size();
        Merged rows = view == null ? null : Merged.of(view, alias, views, 0);
        if (view != null && rows != null && (written || rows.onlySelects())) {
            merged.put(table, new Use(view, alias, rows));
        }
    }

    private boolean keepsBareName(Node node) {
        return switch (node.form()) {
            case COLUMN -> bindings.attribute(node) != null && !canQualify(node);
            case STAR -> bindings.attribute(node) != null;
            case DOUBTFUL_COLUMN -> true;
            case TARGETS -> bindings.isOpen(node);
            case JOIN -> node.word().startsWith("natural") || node.has(Form.NAMES);
            case LOCKING -> node.statement().text(node.start(), node.end()).contains(" of ");
            // A bare name in GROUP BY means a column before it means a label.
            case GROUP_BY -> node.any(key -> key.is(Form.COLUMN) && bindings.isReference(key));
            default -> false;
        };
    }
}
