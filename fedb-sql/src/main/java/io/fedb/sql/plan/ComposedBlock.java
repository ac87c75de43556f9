package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query without a FROM clause of its own. PostgreSQL sends it one row, from which the tail makes all the others. */
abstract class ComposedBlock extends Block {
    /** What makes the rows, and the columns that they then have. */
    final List<Operator> operators = new ArrayList<>();

    final List<Term> columns = new ArrayList<>();

    ComposedBlock(Planning planning, Stage stage, @Nullable Nesting nesting, Node query) {
        super(planning, stage, nesting, query);
        refuseIf(query.has(Form.LOCKING), "a locking clause after parentheses");
    }

    /** Applies ORDER BY, given the result columns that it may name. */
    final void sort(List<Attribute> result) {
        List<Node> names = result.stream()
                .map(column -> column.definitions().get(0).bare())
                .toList();
        if (hasTies()) {
            Expr.Column before = new Expr.Column(columns.size(), Type.BIGINT);
            project(List.of(new Expr.Null(Type.BIGINT)));
            Expr previous = planning.values.constant("-1", Type.BIGINT).expr();
            operators.add(new Operator.Window(
                    List.of(),
                    sortKeys(names),
                    Frames.between(Operator.Frame.Unit.GROUPS, Frames.UNBOUNDED, previous),
                    Operator.Window.Kind.FRAME,
                    Frames.UNBOUNDED,
                    Windows.ROW_COUNT,
                    before.index()));
            operators.add(new Operator.Filter(isReached(before)));
        }
        if (query.has(Form.ORDER_BY)) {
            operators.add(new Operator.Sort(sortKeys(names)));
        }
    }

    private List<Operator.SortKey> sortKeys(List<Node> names) {
        List<Operator.SortKey> order = new ArrayList<>();
        for (Node key : query.items(Form.ORDER_BY)) {
            int index = names.indexOf(bindings.resolve(key.child(0)));
            refuseIf(index < 0, "ORDER BY on an expression after parentheses or VALUES");
            order.add(Rows.sortKey(planning, columns.get(index), key));
        }
        return order;
    }

    /** Leaves the rows just their columns, in order, and then these. */
    final void project(List<Expr> more) {
        operators.add(new Operator.Project(
                Stream.concat(columns.stream().map(Term::expr), more.stream()).toList()));
        for (int i = 0; i < columns.size(); i++) {
            columns.set(
                    i,
                    Term.of(
                            new Expr.Column(i, columns.get(i).ownType()),
                            columns.get(i).collating()));
        }
    }

    /** The type that a column's values take. Those that the enclave only moves must already have one. */
    final Type commonType(Attribute column, List<Term> values) {
        Type type = Casts.common(values);
        if (type == Type.OPAQUE && values.size() > 1) {
            Set<Integer> oids = new HashSet<>();
            for (Node value : column.definitions()) {
                Attribute source = bindings.attribute(value);
                Attribute.Origin origin = source == null ? null : source.origin();
                refuseIf(origin == null && !value.bare().is(Form.NULL), "combining values of this type");
                Stream.ofNullable(origin)
                        .forEach(stored -> oids.add(stored.column().typeOid()));
            }
            refuseIf(oids.size() > 1, "combining values of these types");
        }
        return type;
    }

    @Override
    final Term term(int index) {
        return columns.get(index);
    }

    @Override
    final @Nullable Expr passOn(int index, int output) {
        return null;
    }

    @Override
    final SqlText finish() {
        stage.countRows();
        stage.tail.addAll(operators);
        if (isLimited()) {
            limit();
        }
        return stage.sql.write(query.find(Form.WITH)).add("SELECT").add(stage.selectList());
    }

    @Override
    final SqlText shadowQuery(SqlText value) {
        return planning.shadow.write(query.find(Form.WITH)).add("SELECT").add(value);
    }
}
