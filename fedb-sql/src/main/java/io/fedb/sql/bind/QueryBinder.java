package io.fedb.sql.bind;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Token;
import io.fedb.sql.syntax.TypeName;
import io.fedb.sql.syntax.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Binds queries, and finds their result columns. */
final class QueryBinder {
    private static final int MAX_OUTPUTS = 1664;

    /** A query's result, and the scope in which its ORDER BY is read. */
    private record Block(Range result, Scope scope) {}

    private final Binder binder;
    private final Set<Node> starred = new HashSet<>();

    QueryBinder(Binder binder) {
        this.binder = binder;
    }

    Range bind(Node query, Scope outer) {
        return query(query, outer, first -> {}).result();
    }

    /** Gives a scope in which the CTEs of a query or a write are visible. */
    Scope with(Node statement, Scope outer) {
        Node with = statement.find(Form.WITH);
        if (with == null) {
            return outer;
        }
        Scope scope = new Scope(outer);
        boolean recursive = with.word().equals("recursive");
        if (recursive) {
            with.children().forEach(cte -> scope.commonTables.put(cte.word(), FromBinder.NOT_YET_BOUND));
        }
        for (Node cte : with.children()) {
            Node body = Bindings.body(cte);
            Consumer<Range> define = result -> {
                Range range = commonTable(cte, result);
                scope.commonTables.put(cte.word(), range);
                binder.bindings.commonRanges.put(range, cte);
            };
            define.accept(
                    recursive && body.is(Form.QUERY)
                            ? query(body, scope, define).result()
                            : binder.statement(body, scope));
        }
        return scope;
    }

    /** Binds a select list or RETURNING. */
    Range outputs(Node list, Scope scope) {
        List<Output> outputs = new ArrayList<>();
        List<Node> open = new ArrayList<>();
        for (Node target : list.children()) {
            if (target.is(Form.STAR)) {
                List<Range> ranges = target.name().parts().isEmpty()
                        ? scope.items.stream().map(Scope.Item::all).toList()
                        : List.of(scope.requireRange(target.name()));
                outputs.addAll(star(target, ranges, open));
            } else {
                Node value = target.child(0);
                binder.expressions.bind(value, scope);
                outputs.add(
                        new Output(target.word().isEmpty() ? Labels.of(value, binder.bindings) : target.word(), value));
                if (value.bare().isOther(Words.ALL_FIELDS)) {
                    open.add(value);
                }
            }
            if (outputs.size() > MAX_OUTPUTS) {
                throw new FedbException("54011", "target lists can have at most " + MAX_OUTPUTS + " entries");
            }
        }
        return result(list, outputs, open);
    }

    private Range commonTable(Node cte, Range result) {
        List<Attribute> columns = new ArrayList<>(binder.from.rename(result, "", cte.items(Form.NAMES)).columns);
        for (Node added : cte.items(Form.OTHER)) {
            Binder.refuseSecrets(result, "SEARCH or CYCLE");
            columns.add(Attribute.computed(added.word(), null, result.definitions()));
        }
        return Range.of(columns, result.open);
    }

    /** The consumer gets the first branch's result before any later branch of a set operation is bound. */
    private Block query(Node query, Scope outer, Consumer<Range> firstBranch) {
        Scope scope = with(query, outer);
        Block block = body(query.child(query.has(Form.WITH) ? 1 : 0), scope, firstBranch);
        binder.bindings.columns.put(query, block.result().columns);
        for (Node key : query.items(Form.ORDER_BY)) {
            key(key.child(0), block, false);
        }
        binder.expressions.bind(query.find(Form.LIMIT), block.scope());
        binder.expressions.bind(query.find(Form.OFFSET), block.scope());
        return block;
    }

    private Block body(Node body, Scope outer, Consumer<Range> firstBranch) {
        switch (body.form()) {
            case SELECT -> {
                return select(body, outer);
            }
            case NESTED_QUERY -> {
                return query(body.child(0), outer, firstBranch);
            }
            case TABLE_QUERY -> {
                Scope scope = new Scope(outer);
                binder.from.bind(body, body.children(), scope);
                List<Node> open = new ArrayList<>();
                return new Block(
                        result(body, star(body, List.of(scope.items.get(0).all()), open), open), scope);
            }
            case VALUES -> {
                binder.expressions.bind(body, outer);
                Range result = values(body);
                binder.bindings.columns.put(body, result.columns);
                return new Block(result, new Scope(outer, new Scope.Item(result)));
            }
            default -> {
                List<Range> branches = new ArrayList<>();
                for (Node branch : body.children()) {
                    branches.add(body(branch, outer, first -> {}).result());
                    if (branches.size() == 1) {
                        firstBranch.accept(branches.get(0));
                    }
                }
                return new Block(combine(body, branches), new Scope(outer));
            }
        }
    }

    private Block select(Node select, Scope outer) {
        Scope scope = new Scope(outer);
        binder.from.bind(select, select.items(Form.FROM), scope);
        binder.expressions.bind(select.find(Form.WINDOW), scope);
        Block block = new Block(outputs(select.get(Form.TARGETS), scope), scope);
        for (Form clause : List.of(Form.WHERE, Form.HAVING)) {
            binder.expressions.bind(select.find(clause), scope);
        }
        select.items(Form.DISTINCT).forEach(key -> key(key, block, false));
        select.items(Form.GROUP_BY).forEach(key -> key(key, block, true));
        return block;
    }

    /** Binds a key of ORDER BY, DISTINCT ON or GROUP BY, which may be the name or position of an output. */
    private void key(Node written, Block block, boolean grouping) {
        Node key = written.bare();
        boolean list = (key.is(Form.ROW) && key.token().is("(")) || key.isOther(Words.GROUPING_SETS);
        if (grouping && list) {
            key.children().forEach(item -> key(item, block, true));
            return;
        }
        Range result = block.result();
        List<Attribute> outputs = List.of();
        if (key.is(Form.LITERAL)) {
            if (!result.open.isEmpty()) {
                binder.bindings.references.put(key, key);
                return;
            }
            outputs = List.of(result.columns.get(position(key.token(), result.columns.size())));
        } else if (key.is(Form.COLUMN) && key.name().qualifier() == null) {
            String name = key.name().last();
            outputs = grouping && !block.scope().local(name).isEmpty() ? List.of() : result.named(name);
        }
        if (outputs.isEmpty()) {
            binder.expressions.bind(key, block.scope());
        } else {
            // PostgreSQL rejects outputs of one name unless they are the same expression.
            binder.bindings.references.put(key, outputs.get(0).definitions().get(0));
        }
    }

    private static int position(Token token, int count) {
        if (token.kind() != Token.Kind.NUMBER || !token.value().matches("[0-9]{1,9}")) {
            throw new FedbException("42601", "non-integer constant as a sort or group key");
        }
        int position = Integer.parseInt(token.value());
        if (position < 1 || position > count) {
            throw new FedbException("42P10", "a sort or group position is not in the select list");
        }
        return position - 1;
    }

    private List<Output> star(Node star, List<Range> ranges, List<Node> open) {
        List<Output> outputs = new ArrayList<>();
        for (Range range : ranges) {
            range.columns.forEach(column -> outputs.add(new Output(column.name(), binder.bindings.column(column))));
            open.addAll(range.open);
            if (range.stored) {
                binder.bindings.storedStars.add(star);
            }
        }
        outputs.forEach(output -> starred.add(output.expression()));
        binder.bindings.outputs.put(star, outputs);
        return outputs;
    }

    private Range result(Node list, List<Output> outputs, List<Node> open) {
        List<Attribute> columns = new ArrayList<>();
        for (Output output : outputs) {
            Attribute source = binder.bindings.attribute(output.expression());
            List<Node> definition = List.of(output.expression());
            Attribute column = source == null
                    ? Attribute.computed(output.label(), null, definition).shownAs(uncast(output.expression()))
                    : source.seenAs(output.label(), "", definition);
            if (source != null && starred.contains(output.expression())) {
                binder.bindings.hearsay.inherit(source, column);
            } else if (output.expression().any(part -> part.is(Form.SUBQUERY) && part.any(this::isStar))) {
                // A subquery lends its column's label.
                binder.bindings.hearsay.named.add(column);
            }
            columns.add(column);
        }
        Range result = Range.of(columns, open.stream().distinct().toList());
        binder.bindings.outputs.put(list, outputs);
        if (!open.isEmpty()) {
            Binder.refuseSecrets(result, "a * over a function's columns in the same select list");
            binder.bindings.openLists.add(list);
        }
        return result;
    }

    private boolean isStar(Node node) {
        return !binder.bindings.outputs(node).isEmpty() && (node.is(Form.STAR) || node.is(Form.TABLE_QUERY));
    }

    /** PostgreSQL drops a cast to the type that a column has already. */
    private Attribute.@Nullable Origin uncast(Node written) {
        Node value = written.bare();
        if (!value.is(Form.CAST)) {
            Attribute column = binder.bindings.attribute(value);
            return column == null ? null : column.shown();
        }
        Attribute.Origin origin = uncast(value.child(0));
        if (origin == null) {
            return null;
        }
        Catalog.Column secret = origin.column().secret();
        Type own = secret == null ? Type.ofOid(origin.column().typeOid()) : secret.type();
        int modifier = secret == null ? origin.column().typeModifier() : secret.typeModifier();
        TypeName type = value.typeName();
        return own != null && !type.array() && type.type() == own && type.typeModifier() == modifier ? origin : null;
    }

    private Range values(Node values) {
        List<Attribute> columns = new ArrayList<>();
        List<Node> open = new ArrayList<>();
        for (Node row : values.children()) {
            if (row.children().stream().anyMatch(v -> v.is(Form.STAR) || v.isOther(Words.ALL_FIELDS))) {
                open.add(row);
            } else if (row.children().size() != values.child(0).children().size()) {
                throw new FedbException("42601", "VALUES lists must all be the same length");
            }
        }
        for (int i = 0; open.isEmpty() && i < values.child(0).children().size(); i++) {
            int index = i;
            List<Node> cells =
                    values.children().stream().map(row -> row.child(index)).toList();
            columns.add(Attribute.computed("column" + (i + 1), null, cells));
        }
        return Range.of(columns, open.isEmpty() ? open : values.children());
    }

    private Range combine(Node operation, List<Range> branches) {
        Range first = branches.get(0);
        List<Node> open =
                branches.stream().flatMap(branch -> branch.open.stream()).toList();
        Hearsay hearsay = binder.bindings.hearsay;
        boolean counted = branches.stream().anyMatch(branch -> !hearsay.anyLoose(branch.columns));
        for (Range branch : branches) {
            hearsay.takeByPosition(branch.columns, counted, "a set operation");
            if (!open.isEmpty()) {
                Binder.refuseSecrets(branch, "a * over a function's columns in a set operation");
            }
            if (!operation.word().equals("union all") && branch.secret() != null) {
                binder.bindings.comparingOperations.add(operation);
            }
            if (open.isEmpty() && branch.columns.size() != first.columns.size()) {
                throw new FedbException("42601", "each query of a set operation must have the same number of columns");
            }
        }
        List<Attribute> columns = new ArrayList<>();
        for (int i = 0; i < first.columns.size(); i++) {
            Attribute column = first.columns.get(i);
            Catalog.Column secret = column.secret();
            List<Node> definitions = new ArrayList<>();
            for (Range branch : branches) {
                Attribute other = i < branch.columns.size() ? branch.columns.get(i) : null;
                if (other != null && !Objects.equals(other.secret(), column.secret())) {
                    binder.bindings.comparingOperations.add(operation);
                    secret = secret == null ? other.secret() : secret;
                }
                definitions.addAll(other == null ? open : other.definitions());
            }
            Attribute combined = Attribute.computed(column.name(), secret, definitions);
            hearsay.inherit(column, combined);
            if (counted) {
                hearsay.loose.remove(combined);
            }
            columns.add(combined);
        }
        binder.bindings.columns.put(operation, columns);
        return Range.of(columns, open);
    }
}
