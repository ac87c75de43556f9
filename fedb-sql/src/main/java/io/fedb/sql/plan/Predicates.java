package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles comparisons and the other boolean tests. */
final class Predicates {
    private static final Map<String, Op> COMPARISONS = Map.of(
            "=", Op.EQUAL,
            "<>", Op.NOT_EQUAL,
            "<", Op.LESS,
            "<=", Op.LESS_OR_EQUAL,
            ">", Op.GREATER,
            ">=", Op.GREATER_OR_EQUAL);

    private final Compiler compiler;

    Predicates(Compiler compiler) {
        this.compiler = compiler;
    }

    static Expr not(Expr operand) {
        return call(Op.NOT, operand);
    }

    static Expr call(Op op, Expr... operands) {
        return new Expr.Call(op, Type.BOOLEAN, operands);
    }

    /** Joins conditions by AND or OR. */
    static Expr all(Op op, List<Expr> operands) {
        return operands.size() == 1 ? operands.get(0) : new Expr.Call(op, Type.BOOLEAN, 0, List.copyOf(operands));
    }

    Expr compile(Node node) {
        Expr positive =
                switch (node.form()) {
                    case AND, OR ->
                        all(
                                node.is(Form.AND) ? Op.AND : Op.OR,
                                node.children().stream()
                                        .map(compiler::condition)
                                        .toList());
                    case NOT -> not(compiler.condition(node.child(0)));
                    case IS -> test(node);
                    case IN ->
                        in(
                                node.child(0),
                                node.children().subList(1, node.children().size()));
                    case BETWEEN -> between(node);
                    case LIKE ->
                        node.word().endsWith("like") ? like(node) : new Patterns(compiler).similar(node.children());
                    case QUANTIFIED -> quantified(node);
                    default ->
                        compare(Objects.requireNonNull(COMPARISONS.get(node.word())), node.child(0), node.child(1));
                };
        return node.word().startsWith("not") ? not(positive) : positive;
    }

    Expr compare(Op op, Term left, Term right) {
        Type type = Casts.operand(left, right);
        if (op != Op.EQUAL && op != Op.NOT_EQUAL && op != Op.DISTINCT) {
            CollationRules collations = compiler.planning.collations;
            Collating collating = collations.combine(left.collating(), right.collating());
            return call(
                    op,
                    collations.orderKey(comparable(left, type), collating),
                    collations.orderKey(comparable(right, type), collating));
        }
        return call(op, comparable(left, type), comparable(right, type));
    }

    /** Integers of all widths compare as they are, which keeps a column within reach of its index and its tags. */
    private Expr comparable(Term term, Type type) {
        if (Casts.isTemporal(term.ownType()) && term.type() != type) {
            return Conversions.widen(term.expr(), type, compiler.planning.values);
        }
        return Casts.isInteger(type) && Casts.isInteger(term.ownType()) ? term.expr() : term.as(type);
    }

    private Expr compare(Op op, Node left, Node right) {
        if (!left.bare().is(Form.ROW) || !right.bare().is(Form.ROW)) {
            return compare(op, compiler.term(left), compiler.term(right));
        }
        List<Term> lefts = compiler.terms(left.bare().children());
        List<Term> rights = compiler.terms(right.bare().children());
        int last = lefts.size() - 1;
        if (last < 0 || rights.size() != lefts.size()) {
            throw new FedbException("42601", "unequal number of entries in row expressions");
        }
        List<Expr> operands = new ArrayList<>();
        if (op == Op.EQUAL || op == Op.NOT_EQUAL || op == Op.DISTINCT) {
            for (int i = 0; i <= last; i++) {
                operands.add(compare(op, lefts.get(i), rights.get(i)));
            }
            return all(op == Op.EQUAL ? Op.AND : Op.OR, operands);
        }
        // The first pair that is unequal or has a NULL decides.
        for (int i = 0; i < last; i++) {
            operands.add(orElse(
                    compare(Op.NOT_EQUAL, lefts.get(i).repeated(), rights.get(i).repeated()), true));
            operands.add(compare(op, lefts.get(i), rights.get(i)));
        }
        operands.add(compare(op, lefts.get(last), rights.get(last)));
        return all(Op.CASE, operands);
    }

    private Expr test(Node node) {
        String test = node.word().replace("not ", "");
        return switch (test) {
            case "distinct from" -> compare(Op.DISTINCT, node.child(0), node.child(1));
            case "true" -> orElse(compiler.condition(node.child(0)), false);
            case "false" -> not(orElse(compiler.condition(node.child(0)), true));
            default -> call(Op.IS_NULL, compiler.term(node.child(0)).expr());
        };
    }

    private Expr orElse(Expr condition, boolean ifNull) {
        Term fallback = compiler.planning.values.constant(Boolean.toString(ifNull), Type.BOOLEAN);
        return call(Op.COALESCE, condition, fallback.expr());
    }

    /** PostgreSQL brings the items without columns to one type if there are several, and compares the rest singly. */
    private Expr in(Node value, List<Node> items) {
        if (value.bare().is(Form.ROW)) {
            compiler.terms(value.bare().children()).forEach(Term::repeated);
            return all(
                    Op.OR,
                    items.stream().map(item -> compare(Op.EQUAL, value, item)).toList());
        }
        Term subject = compiler.term(value);
        Map<Boolean, List<Node>> split =
                items.stream().collect(Collectors.partitioningBy(item -> item.any(part -> part.is(Form.COLUMN))));
        List<Node> fixed = split.getOrDefault(false, List.of());
        List<Expr> alternatives = new ArrayList<>();
        if (fixed.size() > 1) {
            List<Term> terms = compiler.terms(fixed);
            alternatives.add(among(
                    subject,
                    Casts.common(
                            Stream.concat(Stream.of(subject), terms.stream()).toList()),
                    terms));
        }
        for (Node item : fixed.size() > 1 ? split.getOrDefault(true, List.of()) : items) {
            alternatives.add(compare(Op.EQUAL, subject.repeated(), compiler.term(item)));
        }
        return all(Op.OR, alternatives);
    }

    private Expr among(Term subject, Type itemType, List<Term> items) {
        Type type = Casts.operand(subject, Term.of(new Expr.Null(itemType)));
        List<Expr> operands = new ArrayList<>(List.of(comparable(subject, type)));
        items.forEach(item -> operands.add(comparable(Term.of(item.as(itemType)), type)));
        return new Expr.Call(Op.IN, Type.BOOLEAN, 0, operands);
    }

    /** Compares a value with ANY or ALL of the elements that an ARRAY lists. */
    private Expr withEach(Node node, Op op, List<Term> elements, @Nullable Type castType) {
        Term subject = compiler.term(node.child(0)).repeated();
        Type type = castType == null ? Casts.common(elements) : castType;
        return all(
                node.word().endsWith("any") ? Op.OR : Op.AND,
                elements.stream()
                        .map(element -> compare(op, subject, Term.of(element.as(type), element.collating())))
                        .toList());
    }

    private Expr quantified(Node node) {
        boolean any = node.word().equals("= any");
        Node array = Publication.valueOf(node.child(1));
        Type castType = null;
        if (array.is(Form.CAST) && array.typeName().array() && array.typeName().typeModifier() < 0) {
            castType = array.typeName().type();
            array = castType == null ? array : array.child(0).bare();
        }
        boolean supplied = array.is(Form.PARAMETER) || array.is(Form.LITERAL);
        boolean membership = any || node.word().equals("<> all");
        Op op = COMPARISONS.get(node.word().substring(0, node.word().lastIndexOf(' ')));
        if (!membership
                && op != null
                && array.is(Form.ARRAY)
                && !array.children().isEmpty()) {
            return withEach(node, op, compiler.terms(array.children()), castType);
        } else if (!membership || (!supplied && !array.is(Form.ARRAY))) {
            throw new Unsupported(
                    array.is(Form.SUBQUERY)
                            ? "a comparison with a subquery's rows"
                            : Unsupported.describe(node) + " on this array");
        }
        Term subject = compiler.term(node.child(0));
        Expr test;
        if (supplied) {
            test = inArray(subject, array, castType);
        } else {
            List<Term> items = compiler.terms(array.children());
            test = among(subject, castType == null ? Casts.common(items) : castType, items);
        }
        return any ? test : not(test);
    }

    private Expr inArray(Term subject, Node array, @Nullable Type castType) {
        Values values = compiler.planning.values;
        Type unknown = castType == null ? subject.ownType() : castType;
        // jOOQ binds an array as a string, and casts that.
        boolean spelled =
                !array.is(Form.PARAMETER) || (castType != null && values.typeOid(array) == Type.VARCHAR.oid());
        Type element = spelled ? unknown : Type.ofArrayOid(values.typeOid(array));
        if (element == null) {
            throw new Unsupported("an array of this type");
        }
        Type itemType = castType == null ? element : castType;
        Type type = Casts.operand(subject, Term.of(new Expr.Null(itemType)));
        // Nothing casts an array's elements, so their bytes must serve as they are.
        Type target = type == Type.CHAR ? type : element;
        if (!Casts.same(element, itemType) || !(Casts.isInteger(type) || Casts.same(target, type))) {
            throw new Unsupported("comparing " + type.sqlName() + " with an array of " + element.sqlName());
        }
        return call(Op.IN, comparable(subject, type), values.array(array, element, target));
    }

    private Expr between(Node node) {
        Term subject = compiler.term(node.child(0)).repeated();
        Term low = compiler.term(node.child(1));
        Term high = compiler.term(node.child(2));
        return node.word().endsWith("symmetric")
                ? call(Op.OR, between(subject, low.repeated(), high.repeated()), between(subject, high, low))
                : between(subject, low, high);
    }

    private Expr between(Term subject, Term low, Term high) {
        return call(Op.AND, compare(Op.GREATER_OR_EQUAL, subject, low), compare(Op.LESS_OR_EQUAL, subject, high));
    }

    private Expr like(Node node) {
        List<Term> terms = compiler.terms(node.children());
        Term subject = terms.get(0);
        if (!subject.ownType().isText()) {
            throw new Unsupported(
                    Unsupported.describe(node) + " on " + subject.ownType().sqlName());
        }
        Expr backslash = compiler.planning.values.constant("\\", Type.TEXT).expr();
        Expr pattern = terms.get(1).as(Type.TEXT);
        Expr escape = terms.size() == 2 ? backslash : terms.get(2).as(Type.TEXT);
        if (!node.word().endsWith("ilike")) {
            return call(Op.LIKE, subject.expr(), pattern, escape);
        }
        // The escape is found before case is lost, since it may be a letter.
        Expr escaped = new Expr.Call(Op.LIKE_ESCAPE, Type.TEXT, pattern, escape);
        CollationRules collations = compiler.planning.collations;
        int option = collations.caseOption(collations.combine(terms));
        return call(
                Op.LIKE,
                new Expr.Call(Op.LOWER, Type.TEXT, option, List.of(subject.withPadding())),
                new Expr.Call(Op.LOWER, Type.TEXT, option, List.of(escaped)),
                backslash);
    }
}
