package io.fedb.sql.view;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.sql.catalog.Catalog.View;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A view of one table's rows, in terms of that table under an alias, so that it can be merged into a statement.
 *
 * @param table as FROM has it, without the alias
 * @param values each column's expression
 * @param stored the table's column, for each column that is only that
 * @param checked whether it, or a view under it, has a CHECK OPTION
 * @param functions the names of those that its select lists call, which may turn out to be aggregates
 */
record Merged(
        String table,
        Map<String, String> values,
        Map<String, String> stored,
        List<String> conditions,
        boolean checked,
        boolean ordered,
        Set<String> functions) {

    /** Null if the view's rows are not those of one table. */
    static @Nullable Merged of(View view, String alias, Views views, int depth) {
        Node query = views.query(view, depth);
        if (!Views.readsOneTable(query)) {
            return null;
        }
        Node select = query.child(0);
        Node table = select.items(Form.FROM).get(0);
        List<Node> targets = select.items(Form.TARGETS);
        View below = views.named(table);
        Merged inner = below == null ? null : of(below, alias, views, depth + 1);
        if ((below != null && inner == null) || targets.size() != view.columns().size()) {
            return null;
        }
        Printer printer = views.new Body(depth) {
            @Override
            @Nullable
            String rewrite(Node node) {
                if (!isOwn(node, table) || ancestors.stream().anyMatch(block -> hides(block, table))) {
                    return super.rewrite(node);
                }
                String column = node.name().last();
                return inner == null ? quoteIdentifier(alias, column) : views.charge(inner.value(column));
            }
        };
        Map<String, String> values = new HashMap<>();
        Map<String, String> stored = new HashMap<>();
        Set<String> functions = new HashSet<>(inner == null ? Set.of() : inner.functions);
        for (int i = 0; i < targets.size(); i++) {
            if (!targets.get(i).is(Form.TARGET)) {
                return null;
            }
            Node value = targets.get(i).child(0).bare();
            String column = view.columns().get(i);
            values.put(column, isOwn(value, table) ? printer.print(value) : "(" + printer.print(value) + ")");
            if (isOwn(value, table)) {
                String own = value.name().last();
                stored.compute(column, (key, none) -> inner == null ? own : inner.stored.get(own));
            }
            value.anyInBlock(part -> {
                if (part.is(Form.CALL)) {
                    functions.add(part.name().last());
                }
                return false;
            });
        }
        List<String> conditions = new ArrayList<>(inner == null ? List.of() : inner.conditions);
        select.items(Form.WHERE).forEach(condition -> conditions.add("(" + printer.print(condition) + ")"));
        return new Merged(
                inner == null ? Printer.only(table) + table.name().sql() : inner.table,
                values,
                stored,
                conditions,
                view.options().contains(View.CHECKED) || (inner != null && inner.checked),
                query.has(Form.ORDER_BY) || (inner != null && inner.ordered),
                functions);
    }

    String value(String column) {
        return Objects.requireNonNull(values.get(column));
    }

    /** Whether it only picks rows and columns. */
    boolean onlySelects() {
        return !ordered && stored.size() == values.size();
    }

    /** Leaves out the SQL, which may hold secrets. */
    @Override
    public String toString() {
        return "a view of " + table;
    }

    private static boolean isOwn(Node node, Node table) {
        return node.is(Form.COLUMN) && Printer.aliasOf(table).equals(node.name().qualifier());
    }

    /** Whether a subquery has a FROM item of its own with the table's alias. */
    private static boolean hides(Node block, Node table) {
        Node select = block.is(Form.QUERY) ? block.find(Form.SELECT) : block.is(Form.SELECT) ? block : null;
        return select != null
                && select.items(Form.FROM).stream()
                        .anyMatch(from -> from.anyInBlock(item -> (item.is(Form.TABLE) || item.has(Form.ALIAS))
                                && Printer.aliasOf(item).equals(Printer.aliasOf(table))));
    }
}
