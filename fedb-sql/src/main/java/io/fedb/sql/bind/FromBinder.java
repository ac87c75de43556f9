package io.fedb.sql.bind;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Sql;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Binds the items of a FROM clause. */
final class FromBinder {
    /** Stands for a CTE of a recursive WITH until its columns are known. */
    static final Range NOT_YET_BOUND = Range.of(List.of(), List.of());

    private final Binder binder;

    FromBinder(Binder binder) {
        this.binder = binder;
    }

    /** The name by which a statement can qualify a TABLE's columns. */
    static Name nameOf(Node table) {
        return table.has(Form.ALIAS) ? Name.of(table.get(Form.ALIAS).word()) : table.name();
    }

    /** Adds the items to the block's scope. */
    void bind(Node block, List<Node> items, Scope scope) {
        for (Node item : items) {
            scope.items.add(item(item, block, scope));
        }
    }

    /** Binds a TABLE that cannot be a CTE. */
    Range table(Node table, Node block) {
        Relation relation = binder.relations.get(table.name());
        binder.bindings.relations.put(table, relation);
        binder.bindings
                .blockTables
                .computeIfAbsent(block, key -> new ArrayList<>())
                .add(table);
        List<Node> names = table.has(Form.ALIAS) ? table.get(Form.ALIAS).items(Form.NAMES) : List.of();
        Name qualifier = nameOf(table);
        if (qualifier.last().startsWith(Relations.MERGED_VIEW)) {
            // The text is not the application's, so there is nothing to relay.
            relation.columns().forEach(column -> binder.bindings.involve(column.secret()));
        }
        List<Attribute> columns = new ArrayList<>();
        List<Attribute> hidden = new ArrayList<>();
        for (Relation.Column column : relation.columns()) {
            boolean renamed = column.number() > 0 && columns.size() < names.size();
            if (renamed && column.tag()) {
                throw Bindings.refusalFor("a list of column aliases on table \"" + table.name() + "\"", null);
            }
            String name = renamed ? names.get(columns.size()).word() : column.name();
            (column.visible() ? columns : hidden)
                    .add(Attribute.stored(name, qualifier.sql(), new Attribute.Origin(relation, column), table));
        }
        if (!names.isEmpty()) {
            relation.requireOrder("a list of column aliases");
        }
        binder.bindings.hearsay.note(relation, columns);
        String schema = table.has(Form.ALIAS) ? null : relation.schema();
        return new Range(qualifier.last(), schema, columns, hidden, List.of(), relation.confidential() != null);
    }

    /** A range under a new name, with its first columns renamed. */
    Range rename(Range range, String alias, List<Node> names) {
        String qualifier = alias.isEmpty() ? "" : Sql.quoteIdentifier(alias);
        if (!names.isEmpty() && (range.stored || !range.open.isEmpty())) {
            Binder.refuseSecrets(range, "a list of column aliases on a join");
        }
        Hearsay hearsay = binder.bindings.hearsay;
        if (hearsay.anyLoose(range.columns.subList(0, Math.min(names.size(), range.columns.size())))) {
            hearsay.takeByPosition(range.columns, false, "a list of column aliases");
        }
        List<Attribute> columns = new ArrayList<>();
        if (names.isEmpty() || range.open.isEmpty()) {
            for (Attribute column : range.columns) {
                String name = columns.size() < names.size()
                        ? names.get(columns.size()).word()
                        : column.name();
                List<Node> definitions = column.definitions();
                Attribute renamed = column.seenAs(name, qualifier, definitions);
                hearsay.inherit(column, renamed);
                columns.add(renamed);
            }
            return new Range(alias, null, columns, range.hidden, range.open, range.stored);
        }
        List<Node> definitions = range.definitions();
        for (Node name : names) {
            columns.add(Attribute.computed("", null, definitions).seenAs(name.word(), qualifier, definitions));
        }
        return new Range(alias, null, columns, range.hidden, definitions, false);
    }

    private Scope.Item item(Node item, Node block, Scope scope) {
        Scope outer = new Scope(scope.parent);
        switch (item.form()) {
            case TABLE -> {
                binder.expressions.bind(item.find(Form.OTHER), outer);
                Range common = item.name().qualifier() == null
                        ? scope.commonTable(item.name().last())
                        : null;
                if (NOT_YET_BOUND.equals(common)) {
                    throw Bindings.refusalFor("a reference to a WITH query before its definition", null);
                }
                return common == null ? new Scope.Item(table(item, block)) : commonTable(item, common);
            }
            case DERIVED_TABLE -> {
                return aliased(
                        item, binder.queries.bind(item.child(0), item.word().isEmpty() ? outer : scope), "");
            }
            case FUNCTION_TABLE -> {
                List<Node> calls = item.arguments();
                calls.forEach(call -> binder.expressions.bind(call, scope));
                return aliased(item, Range.of(List.of(), calls), item.word());
            }
            case NESTED_JOIN -> {
                Scope.Item join = item(item.child(0), block, scope);
                return item.has(Form.ALIAS) ? aliasedJoin(item, join.all()) : join;
            }
            default -> {
                Scope.Item left = item(item.child(0), block, scope);
                scope.items.add(left);
                Scope.Item right = item(item.child(1), block, scope);
                scope.items.remove(scope.items.size() - 1);
                // Inside a LATERAL subquery or not, ON sees only its own two sides and the outer levels.
                binder.expressions.bind(item.find(Form.WHERE), new Scope(scope.parent, left, right));
                return join(item, left, right);
            }
        }
    }

    private Scope.Item commonTable(Node table, Range range) {
        Bindings bindings = binder.bindings;
        Node cte = Objects.requireNonNull(bindings.commonRanges.get(range));
        bindings.commonTables.put(table, cte);
        Scope.Item item = aliased(table, range, table.name().last());
        if (bindings.isSelfReference(table)) {
            Node operation = Bindings.body(cte);
            while (!operation.is(Form.SET_OPERATION)) {
                operation = operation.child(operation.has(Form.WITH) ? 1 : 0);
            }
            bindings.selfReferences.put(operation, table);
            for (Attribute column : item.all().columns) {
                column.at(operation, column.position());
            }
        }
        return item;
    }

    private Scope.Item aliased(Node item, Range range, String defaultAlias) {
        Node alias = item.find(Form.ALIAS);
        Range renamed = alias == null
                ? rename(range, defaultAlias, List.of())
                : rename(range, alias.word(), alias.items(Form.NAMES));
        for (int i = 0; i < renamed.columns.size(); i++) {
            renamed.columns.get(i).at(item, range.open.isEmpty() ? i : -1);
        }
        binder.bindings.columns.put(item, renamed.columns);
        return new Scope.Item(renamed);
    }

    private Scope.Item join(Node join, Scope.Item leftItem, Scope.Item rightItem) {
        Range left = leftItem.all();
        Range right = rightItem.all();
        List<String> shared = join.word().startsWith("natural")
                ? naturalColumns(left, right)
                : join.items(Form.NAMES).stream().map(Node::word).toList();
        List<Attribute> columns = new ArrayList<>();
        if (join.word().startsWith("natural") || join.has(Form.NAMES)) {
            binder.bindings.joins.note(join, left.open.isEmpty() && right.open.isEmpty());
        }
        shared.forEach(name -> columns.add(merged(join, name, left, right)));
        if (join.word().startsWith("natural") && (hasTag(left, right) || hasTag(right, left))) {
            // PostgreSQL would also join by the tags.
            binder.bindings.comparingOperations.add(join);
            binder.bindings.involve(both(left.columns, right.columns)
                    .map(Attribute::secret)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null));
        }
        List<Range> named = new ArrayList<>(leftItem.named());
        named.addAll(rightItem.named());
        if (join.has(Form.ALIAS)) {
            named.add(aliasedJoin(join, Range.of(columns, List.of())).all());
        }
        Set<String> merged = new HashSet<>(shared);
        both(left.columns, right.columns)
                .filter(c -> !merged.contains(c.name()))
                .forEach(columns::add);
        Hearsay hearsay = binder.bindings.hearsay;
        // Shared columns move to the front, and may be all that a side is said to have.
        if ((join.word().startsWith("natural") || join.has(Form.NAMES))
                && (hearsay.anyLoose(left.columns) || hearsay.anyLoose(right.columns))) {
            hearsay.loose.addAll(columns);
        }
        List<Attribute> tags =
                both(left.hidden, right.hidden).filter(FromBinder::isTag).toList();
        List<Node> open = both(left.open, right.open).toList();
        return new Scope.Item(new Range("", null, columns, tags, open, left.stored || right.stored), named);
    }

    private static List<String> naturalColumns(Range left, Range right) {
        if (!left.open.isEmpty() || !right.open.isEmpty()) {
            Binder.refuseSecrets(left, "a NATURAL join to a function");
            Binder.refuseSecrets(right, "a NATURAL join to a function");
        }
        return left.columns.stream()
                .map(Attribute::name)
                .filter(name ->
                        right.columns.stream().anyMatch(column -> column.name().equals(name)))
                .toList();
    }

    /** Whether one side has a tag column with the name of any of the other's. */
    private static boolean hasTag(Range side, Range other) {
        return side.hidden.stream()
                .anyMatch(column -> isTag(column) && !other.named(column.name()).isEmpty());
    }

    private Scope.Item aliasedJoin(Node item, Range join) {
        Scope.Item renamed = aliased(item, join, "");
        boolean known = join.open.isEmpty() && !item.get(Form.ALIAS).has(Form.NAMES);
        binder.bindings.joins.note(item, known);
        for (int i = 0; known && i < join.columns.size(); i++) {
            binder.bindings.joins.rename(
                    join.columns.get(i), renamed.all().columns.get(i));
        }
        return renamed;
    }

    /** The one column that USING makes of two. */
    private Attribute merged(Node join, String name, Range left, Range right) {
        List<Node> definitions = new ArrayList<>();
        List<Attribute> sides = new ArrayList<>();
        for (Range side : List.of(left, right)) {
            List<Attribute> found =
                    side.named(name).stream().filter(side.columns::contains).toList();
            if (found.size() > 1) {
                throw new FedbException("42702", "common column name \"" + name + "\" appears more than once");
            } else if (found.isEmpty()
                    && (side.open.isEmpty() || !side.named(name).isEmpty())) {
                throw new FedbException("42703", "column \"" + name + "\" specified in USING clause does not exist");
            }
            sides.addAll(found);
            definitions.addAll(found.isEmpty() ? side.open : List.of(binder.bindings.column(found.get(0))));
        }
        Catalog.Column secret = sides.stream()
                .map(Attribute::secret)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (secret != null) {
            binder.bindings.comparingOperations.add(join);
        }
        Attribute column = Attribute.computed(name, secret, definitions).at(join, -1);
        if (binder.bindings.hearsay.named.containsAll(sides)) {
            binder.bindings.hearsay.named.add(column);
        }
        if (sides.size() == 2) {
            binder.bindings.joins.merge(join, sides.get(0), sides.get(1), column);
        }
        return column;
    }

    private static boolean isTag(Attribute attribute) {
        Attribute.Origin origin = attribute.origin();
        return origin != null && origin.column().tag();
    }

    private static <T> Stream<T> both(List<T> left, List<T> right) {
        return Stream.concat(left.stream(), right.stream());
    }
}
