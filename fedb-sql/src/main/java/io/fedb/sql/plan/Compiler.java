package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import io.fedb.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns expressions into the enclave's, with the types and casts that PostgreSQL would choose. */
final class Compiler {
    /** The row that an expression is evaluated on. */
    interface Row {
        /** The node's value if the row holds it; null if it must be computed from its operands. */
        @Nullable
        Term supply(Node node);
    }

    static final Row NO_ROW = node -> null;

    final Planning planning;
    private final Row row;
    private final Predicates predicates = new Predicates(this);
    private final Functions functions = new Functions(this);

    Compiler(Planning planning, Row row) {
        this.planning = planning;
        this.row = row;
    }

    Expr condition(Node node) {
        return term(node).as(Type.BOOLEAN);
    }

    Term term(Node written) {
        Node node = Publication.valueOf(written);
        try {
            Term supplied = row.supply(node);
            return Conversions.extend(supplied == null ? compute(node) : supplied, planning.values);
        } catch (Unsupported e) {
            // The message names the nearest confidential column, which may be further out.
            throw node.any(part -> planning.bindings.carried(part) != null)
                    ? planning.bindings.refusal(e.construct(), node)
                    : e;
        }
    }

    List<Term> terms(List<Node> nodes) {
        return nodes.stream().map(this::term).toList();
    }

    /** Calls an operator whose operands and result are all of one type. */
    Term uniform(Op op, Type type, List<Term> operands) {
        List<Expr> cast = operands.stream().map(operand -> operand.as(type)).toList();
        return result(new Expr.Call(op, type, 0, cast), operands);
    }

    /** A result, which if it is text has the collation of the operands. */
    Term result(Expr expr, List<Term> operands) {
        return expr.type().isText() ? Term.of(expr, planning.collations.combine(operands)) : Term.of(expr);
    }

    Expr equal(Term left, Term right) {
        return predicates.compare(Op.EQUAL, left, right);
    }

    private Term compute(Node node) {
        if (node.isPredicate() && !node.is(Form.SUBQUERY)) {
            return Term.of(predicates.compile(node));
        }
        return switch (node.form()) {
            case LITERAL, PARAMETER -> planning.values.term(node);
            case BOOLEAN -> planning.values.constant(node.word(), Type.BOOLEAN);
            case NULL -> Term.NULL;
            case CAST, TYPED_LITERAL -> cast(term(node.child(0)), node);
            case COLLATE -> {
                Term text = term(node.child(0));
                yield new Term(text.type(), planning.collations.named(node.name()), text.supplier());
            }
            case OPERATOR -> operator(node);
            case CASE -> caseExpression(node);
            case CALL -> functions.compile(node);
            default -> throw new Unsupported(Unsupported.describe(node));
        };
    }

    private Term cast(Term operand, Node node) {
        TypeName name = node.typeName();
        Type type = name.isInterval() ? Type.INTERVAL : name.type();
        if (type == null || name.array()) {
            throw new Unsupported("a value of type " + name.name().last() + (name.array() ? "[]" : ""));
        }
        Collating collating = type.isText() ? operand.collating() : Collating.DEFAULT;
        if (name.typeModifier() >= 0) {
            Expr value = Casts.fit(Op.TRUNCATE, operand.as(type), name.typeModifier());
            return new Term(type, collating, target -> target == type ? value : null);
        }
        // A value that has only been given its type can still be cast by the driver or by PostgreSQL.
        Node inner = node.child(0).bare();
        boolean literal = operand.type() == null && inner.is(Form.LITERAL);
        boolean cutsFields = !name.fields().isEmpty() && !name.fields().endsWith("second");
        if (type == Type.INTERVAL && (!name.hasAllDigits() || (cutsFields && !literal))) {
            throw new Unsupported("a cast to an interval with fields or a precision");
        } else if (literal) {
            Values values = planning.values;
            return name.fields().isEmpty() ? values.typed(inner, type) : values.interval(inner, name.fields());
        }
        boolean unchanged = operand.type() == null || operand.type() == type;
        return new Term(
                type, collating, unchanged ? operand.supplier() : target -> target == type ? operand.as(type) : null);
    }

    private Term operator(Node node) {
        boolean prefix = node.children().size() == 1;
        return switch (node.word()) {
            case "^", "&", "|", "#", "<<", ">>", "@", "|/", "||/" -> bySignature(node, terms(node.children()));
            case "~", "~*", "!~", "!~*" ->
                prefix ? bySignature(node, terms(node.children())) : new Patterns(this).operator(node);
            default -> prefix ? sign(node) : binary(node);
        };
    }

    private Term bySignature(Node operator, List<Term> operands) {
        Term result = functions.bySignature(operator.word(), operands);
        if (result == null) {
            throw Functions.noOverload(operator, operands);
        }
        return result;
    }

    private Term sign(Node node) {
        Node operand = node.child(0).bare();
        boolean minus = node.word().equals("-");
        LiteralKind kind = operand.is(Form.LITERAL) ? LiteralKind.of(operand.token()) : LiteralKind.STRING;
        if (minus && kind.isBound()) {
            return planning.values.constant(
                    "-" + kind.standIn(), kind == LiteralKind.INTEGER_BOUND ? Type.INTEGER : Type.BIGINT);
        }
        Term value = term(operand);
        boolean signed = Casts.isNumber(value.ownType()) || value.type() == Type.INTERVAL;
        if (!signed || !(minus || node.word().equals("+"))) {
            throw new Unsupported(Unsupported.describe(node));
        }
        return minus ? uniform(Op.NEGATE, value.ownType(), List.of(value)) : value;
    }

    private Term binary(Node node) {
        Op op =
                switch (node.word()) {
                    case "+" -> Op.ADD;
                    case "-" -> Op.SUBTRACT;
                    case "*" -> Op.MULTIPLY;
                    case "/" -> Op.DIVIDE;
                    case "%" -> Op.MODULO;
                    case "||" -> Op.CONCAT;
                    default -> throw new Unsupported(Unsupported.describe(node));
                };
        Term left = term(node.child(0));
        Term right = term(node.child(1));
        if (op == Op.CONCAT) {
            if (left.type() == Type.BYTEA || right.type() == Type.BYTEA) {
                return bySignature(node, List.of(left, right));
            }
            return uniform(op, Type.TEXT, List.of(left, right));
        }
        if (Casts.isTemporal(left.ownType()) || Casts.isTemporal(right.ownType())) {
            return temporal(node, left, right);
        }
        Type type = Casts.operand(left, right);
        if (!Casts.isNumber(type)) {
            throw new Unsupported(Unsupported.describe(node) + " on " + type.sqlName());
        }
        return uniform(op, type, List.of(left, right));
    }

    /** An operand without a type takes the other's where there is such an operator, as there is for every difference. */
    private Term temporal(Node node, Term left, Term right) {
        List<Term> operands = List.of(left, right);
        if (node.word().equals("-") && (left.type() == null || right.type() == null)) {
            Type type = Casts.operand(left, right);
            operands = List.of(Term.of(left.as(type)), Term.of(right.as(type)));
        }
        return bySignature(node, operands);
    }

    private Term caseExpression(Node node) {
        Term subject = node.child(0).is(Form.WHEN) ? null : term(node.child(0)).repeated();
        List<Expr> conditions = new ArrayList<>();
        // PostgreSQL starts its choice of type from the ELSE result.
        List<Term> results = new ArrayList<>();
        results.add(node.has(Form.ELSE) ? term(node.get(Form.ELSE).child(0)) : Term.NULL);
        for (Node branch : node.children()) {
            if (branch.is(Form.WHEN)) {
                Node test = branch.child(0);
                conditions.add(subject == null ? condition(test) : equal(subject, term(test)));
                results.add(term(branch.child(1)));
            }
        }
        Type type = Casts.common(results);
        List<Expr> operands = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            operands.add(conditions.get(i));
            operands.add(results.get(i + 1).as(type));
        }
        operands.add(results.get(0).as(type));
        return result(new Expr.Call(Op.CASE, type, 0, operands), results);
    }
}
