package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that the enclave joins to a block's. Their values are compiled as they are asked for, until they are closed. */
interface JoinedRows {
    /** The value of one of their columns, which the node names. */
    Term column(Node node, Attribute column);

    /** The same for a plain column that becomes a result column unexamined, if it can. */
    @Nullable
    Expr passOn(Node node, Attribute column, int output);

    /** The value of an expression on their plain columns, if PostgreSQL can evaluate it for them. */
    default @Nullable Term evaluate(Node item, Node expression, Source outer) {
        return null;
    }

    /** Gives the calls that yield these values for an outer row. */
    List<Expr.Subquery> close(List<Expr> values);

    /** FROM items with the conditions that join them. */
    record Items(Nesting nesting, Source rows) implements JoinedRows {
        @Override
        public @Nullable Term evaluate(Node item, Node expression, Source outer) {
            return rows.isPlain(expression) ? rows.output(expression) : rows.supply(expression);
        }

        @Override
        public Term column(Node node, Attribute column) {
            return rows.output(node);
        }

        @Override
        public @Nullable Expr passOn(Node node, Attribute column, int output) {
            return rows.passOn(node, output);
        }

        @Override
        public List<Expr.Subquery> close(List<Expr> values) {
            rows.close();
            rows.stage.run(rows.select());
            nesting.close(values);
            return List.of(nesting.call(List.of(), Type.OPAQUE));
        }
    }

    /** A derived table, or a WITH query that is used once. */
    record Query(Nesting nesting, Block block) implements JoinedRows {
        @Override
        public @Nullable Term evaluate(Node item, Node expression, Source outer) {
            return block.evaluate(item, expression, outer.typeOid(expression));
        }

        @Override
        public Term column(Node node, Attribute column) {
            return block.column(position(column));
        }

        @Override
        public @Nullable Expr passOn(Node node, Attribute column, int output) {
            return block.passOn(position(column), output);
        }

        @Override
        public List<Expr.Subquery> close(List<Expr> values) {
            block.close();
            nesting.close(values);
            return List.of(nesting.call(List.of(), Type.OPAQUE));
        }
    }

    /** A WITH query that is used more than once. All its uses must see the same rows, so they share one table. */
    final class Common implements JoinedRows {
        private final Nesting nesting;
        private final List<Supplier<Term>> columns = new ArrayList<>();

        Common(Nesting nesting, Block block) {
            this.nesting = nesting;

            List<Expr> values = new ArrayList<>();
            for (int i = 0; i < block.bindings.columns(block.query).size(); i++) {
                columns.add(compile(block, i, values));
            }
            block.close();
            if (!nesting.isIndependent()) {
                throw new Unsupported("using this WITH query twice");
            }
            nesting.close(values);
        }

        /** A column that the enclave cannot have is refused only if it is used. */
        private static Supplier<Term> compile(Block block, int index, List<Expr> values) {
            try {
                Term term = block.column(index);
                values.add(term.expr());
                Term kept = Term.of(new Expr.Column(values.size() - 1, term.ownType()), term.collating());
                return () -> kept;
            } catch (Unsupported e) {
                return () -> {
                    throw e;
                };
            }
        }

        @Override
        public Term column(Node node, Attribute column) {
            return columns.get(position(column)).get();
        }

        @Override
        public @Nullable Expr passOn(Node node, Attribute column, int output) {
            return null;
        }

        @Override
        public List<Expr.Subquery> close(List<Expr> values) {
            return List.of(nesting.call(List.of(new Operator.Project(values)), Type.OPAQUE));
        }
    }

    private static int position(Attribute column) {
        if (column.position() < 0) {
            throw new Unsupported("a reference to a whole row");
        }
        return column.position();
    }
}
