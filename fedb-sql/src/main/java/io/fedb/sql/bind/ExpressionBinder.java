package io.fedb.sql.bind;

import io.fedb.protocol.FedbException;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves the columns in expressions. */
final class ExpressionBinder {
    /** PostgreSQL's functions of a whole row, which {@code p.f} also calls. */
    private static final Set<String> ROW_FUNCTIONS =
            Set.of("to_json", "to_jsonb", "row_to_json", "json_agg", "jsonb_agg", "array_agg", "concat", "count");

    private final Binder binder;

    ExpressionBinder(Binder binder) {
        this.binder = binder;
    }

    /** Binds an expression, or a clause that holds only expressions. */
    void bind(@Nullable Node node, Scope scope) {
        if (node == null) {
            return;
        }
        switch (node.form()) {
            case COLUMN -> column(node, scope);
            case DOUBTFUL_COLUMN -> doubtful(node, scope);
            case STAR -> {
                if (!node.name().parts().isEmpty()) {
                    binder.bindings.bind(node, wholeRow(scope.requireRange(node.name())));
                }
            }
            case SUBQUERY -> subquery(node, scope, false);
            case OVER, NAMED_WINDOW -> window(node, scope);
            case QUANTIFIED -> {
                bind(node.child(0), scope);
                if (node.child(1).is(Form.SUBQUERY) && node.child(1).word().isEmpty()) {
                    subquery(node.child(1), scope, true);
                } else {
                    bind(node.child(1), scope);
                }
            }
            default -> {
                if (node.is(Form.CALL)) {
                    binder.relations.refuseDependent(node.name());
                } else if (node.is(Form.CAST) || node.is(Form.TYPED_LITERAL)) {
                    binder.relations.refuseRowType(node.typeName());
                }
                for (Node child : node.children()) {
                    bind(child, scope);
                }
            }
        }
    }

    /** Binds a SUBQUERY that gives so many columns their values, and gives a {@link Node#field} for each. */
    List<Node> fields(Node subquery, int count, Scope scope) {
        Range result = binder.queries.bind(subquery.child(0), scope);
        if (!result.open.isEmpty()) {
            throw Bindings.refusalFor("setting columns from a * over a function's columns", null);
        } else if (result.columns.size() != count) {
            throw new FedbException("42601", "number of columns does not match number of values");
        }
        List<Node> fields = new ArrayList<>();
        for (Attribute column : result.columns) {
            Node field = subquery.field(fields.size());
            binder.bindings.bind(field, Attribute.computed(column.name(), null, column.definitions()));
            fields.add(field);
        }
        return fields;
    }

    /** A window's name stands for its definition, as a derived table's column does for its expression. */
    private void window(Node window, Scope scope) {
        for (Node part : window.children()) {
            Node named = part.is(Form.NAME) ? scope.windows.get(part.word()) : null;
            if (named == null) {
                bind(part, scope);
            } else {
                binder.bindings.bind(part, Attribute.computed(part.word(), null, List.of(named)));
            }
        }
        if (window.is(Form.NAMED_WINDOW)) {
            scope.windows.put(window.word(), window);
        }
    }

    private void subquery(Node node, Scope scope, boolean compared) {
        Range result = binder.queries.bind(node.child(0), scope);
        if (node.word().equals("exists")) {
            return;
        }
        if ((!compared && result.columns.size() != 1) || !result.open.isEmpty()) {
            Binder.refuseSecrets(result, "a subquery that gives a row");
        }
        Attribute secret = node.word().isEmpty() ? result.secret() : null;
        Attribute first = result.columns.isEmpty() ? null : result.columns.get(0);
        binder.bindings.bind(
                node,
                Attribute.computed(
                        first == null ? Labels.NONE : first.name(),
                        secret == null ? null : secret.secret(),
                        result.definitions()));
    }

    private void column(Node node, Scope scope) {
        Name name = node.name();
        Attribute attribute = name.qualifier() == null
                ? unqualified(node, scope)
                : qualified(name, scope.requireRange(tableOf(name)));
        if (attribute == null) {
            throw new FedbException("42703", "column \"" + name + "\" does not exist");
        }
        binder.bindings.bind(node, attribute);
        if (name.qualifier() != null) {
            binder.bindings.hearsay.resolved(node, attribute, scope.requireRange(tableOf(name)).columns, null);
        }
    }

    private void doubtful(Node node, Scope scope) {
        Name name = node.name();
        binder.relations.refuseDependent(name);
        Range range = name.qualifier() == null ? null : scope.range(tableOf(name));
        Attribute attribute = range == null ? unqualified(node, scope) : qualified(name, range);
        if (attribute != null && attribute.secret() != null) {
            throw Bindings.refusalFor("an XML or JSON function", attribute.secret());
        } else if (attribute != null) {
            binder.bindings.bind(node, attribute);
        } else if (range != null) {
            wholeRow(range);
        }
    }

    private @Nullable Attribute qualified(Name name, Range range) {
        Attribute attribute = only(range.named(name.last()), name);
        if (attribute == null && ROW_FUNCTIONS.contains(name.last())) {
            return wholeRow(range);
        }
        if (attribute != null || range.open.isEmpty()) {
            return attribute;
        }
        // The name could also be that of a function of the whole row.
        Binder.refuseSecrets(range, "a function's column that has no alias, in one FROM item");
        return guess(name, range.open);
    }

    private @Nullable Attribute unqualified(Node node, Scope scope) {
        Name name = Name.of(node.name().last());
        List<Node> open = new ArrayList<>();
        for (Scope level = scope; level != null; level = level.parent) {
            Attribute attribute = only(level.local(name.last()), name);
            if (attribute != null) {
                if (attribute.secret() != null && !open.isEmpty()) {
                    throw Bindings.refusalFor(
                            "an unqualified outer name beside a function in FROM", attribute.secret());
                }
                Node table = attribute.table();
                Range range = table == null ? null : scope.range(FromBinder.nameOf(table));
                if (range == null || !range.named(name.last()).contains(attribute)) {
                    binder.bindings.shadowedColumns.add(node);
                }
                List<Attribute> neighbours = level.items.stream()
                        .flatMap(item -> item.all().columns.stream())
                        .toList();
                binder.bindings.hearsay.resolved(node, attribute, neighbours, level.parent);
                return attribute;
            }
            level.items.forEach(item -> open.addAll(item.all().open));
        }
        Range range = scope.range(name);
        return range != null ? wholeRow(range) : open.isEmpty() ? null : guess(name, open);
    }

    private Attribute guess(Name name, List<Node> functions) {
        binder.bindings.guessed = true;
        return Attribute.computed(name.last(), null, functions).at(functions.get(0), -1);
    }

    private static Attribute wholeRow(Range range) {
        Binder.refuseSecrets(range, "a reference to a whole row");
        Node home = range.columns.isEmpty()
                ? range.open.stream().findFirst().orElse(null)
                : range.columns.get(0).home();
        return Attribute.computed(range.alias, null, range.definitions()).at(home, -1);
    }

    private static @Nullable Attribute only(List<Attribute> found, Name name) {
        for (Attribute attribute : found) {
            Attribute.Origin origin = attribute.origin();
            if (origin != null && origin.column().tag()) {
                throw new FedbException("42703", "column \"" + name + "\" does not exist");
            }
        }
        if (found.size() > 1) {
            throw new FedbException("42702", "column reference \"" + name + "\" is ambiguous");
        }
        return found.isEmpty() ? null : found.get(0);
    }

    private static Name tableOf(Name column) {
        return new Name(column.parts().subList(0, column.parts().size() - 1));
    }
}
