package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The last branch of a recursive WITH query. PostgreSQL lets it read the query once, outside subqueries and aggregates,
 * so it can be run for one row at a time: as a subquery, to which that row's columns are outer ones.
 */
final class Recursion implements Compiler.Row {
    private final ComposedBlock block;
    private final Node operation;
    private final Node self;

    /** The block's rows must have just its columns. */
    Recursion(ComposedBlock block, Node operation, Node self) {
        this.block = block;
        this.operation = operation;
        this.self = self;
    }

    Operator operator() {
        Node branch = operation.child(operation.children().size() - 1);
        Node query = branch.is(Form.NESTED_QUERY) ? branch.child(0) : branch;
        boolean distinct = operation.word().equals("union");
        block.refuseIf(
                !takesRowsSingly(query, distinct),
                "a recursive term that groups, numbers or limits its rows, or reads itself in a derived table,");
        Nesting nesting = Nesting.ofQuery(
                block.source, new Compiler(block.planning, this), UnaryOperator.identity(), query, Nesting.Travel.ONCE);
        block.refuseIf(!nesting.shared, "a recursive term in this position, or one that calls a volatile function,");
        Block step = Block.nested(block.planning, nesting, query);
        List<Attribute> result = block.bindings.columns(operation);
        List<Expr> values = new ArrayList<>();
        for (Term column : block.columns) {
            Term value = step.term(values.size());
            block.commonType(result.get(values.size()), List.of(column, value));
            OpaqueValues.refuseIf(distinct && column.type() == Type.OPAQUE);
            values.add(value.as(column.ownType()));
        }
        step.close();
        nesting.close(values);
        return new Operator.Recurse(nesting.call(List.of(), Type.OPAQUE), distinct);
    }

    @Override
    public @Nullable Term supply(Node node) {
        Attribute column = block.bindings.attribute(node);
        if (column == null) {
            return null;
        } else if (!operation.equals(column.home())) {
            return block.source.supply(node);
        } else if (column.position() < 0 || column.position() >= block.columns.size()) {
            throw new Unsupported("a whole row, SEARCH or CYCLE in a recursive term");
        }
        return block.columns.get(column.position());
    }

    private boolean takesRowsSingly(Node query, boolean distinct) {
        Node select = query.is(Form.QUERY) && query.children().size() == 1 ? query.child(0) : query;
        return select.is(Form.SELECT)
                && select.items(Form.FROM).stream().anyMatch(item -> item.anyInBlock(self::equals))
                && !select.has(Form.GROUP_BY)
                && !select.has(Form.HAVING)
                && (!select.has(Form.DISTINCT)
                        || (distinct && select.items(Form.DISTINCT).isEmpty()))
                && !select.anyInBlock(node -> node.has(Form.OVER));
    }
}
