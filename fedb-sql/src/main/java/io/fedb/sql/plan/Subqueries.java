package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compiles the subqueries in expressions that the enclave decides: scalar ones, EXISTS, IN, ANY and ALL. */
final class Subqueries {
    private static final Map<String, Op> ANY = Map.of(
            "=",
            Op.EQUAL,
            "<>",
            Op.NOT_EQUAL,
            "<",
            Op.LESS,
            "<=",
            Op.LESS_OR_EQUAL,
            ">",
            Op.GREATER,
            ">=",
            Op.GREATER_OR_EQUAL);

    /** A comparison holds for all rows unless its opposite holds for any. */
    private static final Map<String, String> OPPOSITES =
            Map.of("=", "<>", "<>", "=", "<", ">=", "<=", ">", ">", "<=", ">=", "<");

    private final Planning planning;
    private final Source source;
    private final Compiler outer;
    private final UnaryOperator<Expr> fromSource;
    private final Nesting.Travel travel;
    private final Map<Node, Term> compiled = new HashMap<>();
    private final Map<Node, List<Term>> fields = new HashMap<>();

    /** See {@link Nesting#ofQuery} for the last three. */
    Subqueries(Source source, Compiler outer, UnaryOperator<Expr> fromSource, Nesting.Travel travel) {
        this.travel = travel;
        this.planning = outer.planning;
        this.source = source;
        this.outer = outer;
        this.fromSource = fromSource;
    }

    static boolean hasForm(Node node) {
        return node.is(Form.SUBQUERY)
                || (node.is(Form.QUANTIFIED)
                        && node.child(1).is(Form.SUBQUERY)
                        && node.child(1).word().isEmpty());
    }

    /** Whether the node is one of these forms, and PostgreSQL cannot give its value or its FID. */
    boolean applies(Node node) {
        Placement placement = source.stage.placement;
        return node.is(Form.SUBQUERY) ? placement.finishes(node) : hasForm(node) && placement.needsEnclave(node);
    }

    Term compile(Node node) {
        Term known = compiled.get(node);
        if (known == null) {
            known = node.isField()
                    ? fields.computeIfAbsent(node.child(0), this::row).get(Integer.parseInt(node.word()))
                    : node.is(Form.SUBQUERY) ? value(node) : Term.of(quantified(node));
            compiled.put(node, known);
        }
        return known;
    }

    /** Has PostgreSQL evaluate an expression without columns once, apart from any row. */
    Term once(Node node) {
        if (node.any(planning.routines::isVolatile)) {
            throw new Unsupported("a volatile function beside aggregates");
        }
        Term typed = new Source(planning, Nesting.ofItems(source, List.of(), List.of(node)), source::shadowQuery)
                .plain(node);
        Map<Type, Expr> calls = new EnumMap<>(Type.class);
        return new Term(
                typed.type(),
                typed.collating(),
                target -> calls.computeIfAbsent(target, type -> {
                    Nesting nesting = Nesting.ofItems(source, List.of(), List.of(node));
                    Expr value = new Source(planning, nesting, source::shadowQuery).cast(node, type);
                    nesting.stage.run(SqlText.of("SELECT").add(nesting.stage.selectList()));
                    nesting.close(List.of(value));
                    return nesting.call(List.of(), type);
                }));
    }

    private Term value(Node subquery) {

        Nesting nesting = Nesting.ofQuery(source, outer, fromSource, subquery.child(0), travel);
        Block block = Block.nested(planning, nesting, subquery.child(0));
        Term column = subquery.word().equals("exists") ? null : block.column(0);
        List<Expr> columns = column == null ? List.of() : List.of(column.expr());
        block.close();
        nesting.close(columns);
        if (column != null && subquery.word().equals("array")) {
            Term element = Term.of(new Expr.Column(0, column.ownType()));
            Operator.Aggregate all =
                    Aggregates.array(Operator.Function.ARRAY_OR_EMPTY, element, false, null, List.of());
            return Term.of(nesting.call(List.of(new Operator.Group(List.of(), List.of(all))), Type.OPAQUE));
        }
        return column == null
                ? Term.of(nesting.exists(null))
                : Term.of(nesting.call(List.of(), columns.get(0).type()), column.collating());
    }

    /** PostgreSQL runs the query once for all its columns, so they are those of one row. */
    private List<Term> row(Node query) {
        Nesting nesting = Nesting.ofQuery(source, outer, fromSource, query, travel);
        Block block = Block.nested(planning, nesting, query);
        List<Term> columns = IntStream.range(0, planning.bindings.columns(query).size())
                .mapToObj(block::column)
                .toList();
        List<Expr> values = columns.stream().map(Term::expr).toList();
        block.close();
        nesting.close(values);
        List<Term> row = new ArrayList<>();
        for (Term column : columns) {
            Expr field = new Expr.Column(row.size(), column.ownType());
            row.add(Term.of(
                    nesting.call(List.of(new Operator.Project(List.of(field))), field.type()), column.collating()));
        }
        return row;
    }

    private Expr quantified(Node node) {
        boolean all = node.word().endsWith(" all");
        String symbol = node.word().substring(0, node.word().length() - " all".length());
        Op op = ANY.get(all ? OPPOSITES.getOrDefault(symbol, "") : symbol);
        Node left = node.child(0).bare();
        List<Term> subjects = outer.terms(left.is(Form.ROW) ? left.children() : List.of(left));
        if (op == null || (subjects.size() > 1 && op != Op.EQUAL)) {
            throw new Unsupported(Unsupported.describe(node) + " on a subquery's rows");
        }

        Node query = node.child(1).child(0);
        Nesting nesting = Nesting.ofQuery(source, outer, fromSource, query, travel);
        Block block = Block.nested(planning, nesting, query);
        Map<Expr, Expr> columns = new LinkedHashMap<>();
        List<Expr> tests = new ArrayList<>();
        for (Term subject : subjects) {
            Term column = Nesting.through(
                    block.column(tests.size()),
                    expr -> columns.computeIfAbsent(expr, key -> new Expr.Column(columns.size(), expr.type())));
            tests.add(new Predicates(outer).compare(op, nesting.variable(subject.repeated()), column));
        }
        block.close();
        nesting.close(List.copyOf(columns.keySet()));

        Expr test = Predicates.all(Op.AND, tests);
        if (!all
                && planning.root.any(
                        part -> part.is(Form.WHERE) && part.child(0).conjuncts().contains(node))) {
            // Unknown is as good as false here, and telling them apart can take a scan for each row.
            return nesting.exists(test);
        }

        Expr unknown = nesting.shared
                ? unknownInTable(nesting, test, subjects, List.copyOf(columns.values()))
                : nesting.exists(Predicates.call(Op.IS_NULL, test));
        Expr any = Predicates.call(
                Op.OR, nesting.exists(test), Predicates.call(Op.AND, unknown, new Expr.Null(Type.BOOLEAN)));
        return all ? Predicates.not(any) : any;
    }

    /** Whether the test is unknown for any row. Unless a subject is NULL, only rows with a NULL are read, found by key. */
    private Expr unknownInTable(Nesting nesting, Expr test, List<Term> subjects, List<Expr> columns) {
        Expr inSubject = anyNull(subjects.stream().map(Term::expr));
        Expr inRow = anyNull(columns.stream());
        if (subjects.size() == 1) {
            return Predicates.call(
                    Op.OR, nesting.exists(inRow), Predicates.call(Op.AND, inSubject, nesting.exists(null)));
        }
        Expr unknown = Predicates.call(Op.IS_NULL, test);
        Expr keyed = Predicates.call(
                Op.EQUAL, inRow, planning.values.constant("true", Type.BOOLEAN).expr());
        return Predicates.call(
                Op.CASE, inSubject, nesting.exists(unknown), nesting.exists(Predicates.call(Op.AND, keyed, unknown)));
    }

    private static Expr anyNull(Stream<Expr> values) {
        return Predicates.all(
                Op.OR, values.map(value -> Predicates.call(Op.IS_NULL, value)).toList());
    }
}
