package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.sql.syntax.Invocation;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compiles calls of scalar functions: those that take any type or a collation here, and the rest by {@link Signatures}. */
final class Functions {
    private static final Set<String> NAMES = Set.of(
            "upper",
            "lower",
            "initcap",
            "to_char",
            "regexp_like",
            "concat",
            "concat_ws",
            "coalesce",
            "nullif",
            "greatest",
            "least");

    private final Compiler compiler;

    Functions(Compiler compiler) {
        this.compiler = compiler;
    }

    /** Whether the enclave has the function, and needs nothing but the arguments for it. */
    static boolean isKnown(Node call) {
        Invocation invocation = Invocation.of(call);
        return exists(call, invocation) && !readsClock(invocation);
    }

    Term compile(Node call) {
        Invocation invocation = Invocation.of(call);
        if (!exists(call, invocation)) {
            throw new Unsupported(Unsupported.describe(call));
        }
        List<Term> arguments = arguments(invocation);
        List<Node> nodes = invocation.arguments();
        Patterns patterns = new Patterns(compiler);
        Term first = arguments.get(0);
        boolean oneText = arguments.size() == 1 && first.ownType().isText();
        Term result =
                switch (invocation.function()) {
                    case "upper" -> oneText ? changeCase(Op.UPPER, first) : null;
                    case "lower" -> oneText ? changeCase(Op.LOWER, first) : null;
                    case "initcap" -> oneText ? capitalize(first) : null;
                    case "to_char" -> arguments.size() == 2 ? patterns.toChar(first, nodes.get(1)) : null;
                    case "regexp_like" -> arguments.size() >= 2 ? patterns.regexpLike(nodes) : null;
                    case "concat" -> concat(null, arguments);
                    case "concat_ws" -> joined(first.repeated(), arguments.subList(1, arguments.size()));
                    case "coalesce" -> compiler.uniform(Op.COALESCE, Casts.common(arguments), arguments);
                    case "nullif" -> nullIf(first.repeated(), arguments.get(1));
                    case "greatest" -> extreme(Op.GREATEST, arguments);
                    case "least" -> extreme(Op.LEAST, arguments);
                    default -> bySignature(invocation.function(), arguments);
                };
        if (result == null) {
            throw noOverload(call, arguments);
        }
        return result;
    }

    static Unsupported noOverload(Node call, List<Term> arguments) {
        return new Unsupported(Unsupported.describe(call) + " on "
                + arguments.stream()
                        .map(argument -> argument.ownType().sqlName())
                        .distinct()
                        .collect(Collectors.joining(" and ")));
    }

    @Nullable
    Term bySignature(String name, List<Term> arguments) {
        Expr call = Signatures.call(name, arguments, compiler.planning);
        return call == null ? null : compiler.result(call, arguments);
    }

    private static boolean exists(Node call, Invocation invocation) {
        return (NAMES.contains(invocation.function()) || Signatures.has(invocation.function()))
                && !call.children().isEmpty()
                && invocation.arguments().size() == call.children().size();
    }

    private static boolean readsClock(Invocation invocation) {
        return invocation.function().equals("age") && invocation.arguments().size() == 1;
    }

    private List<Term> arguments(Invocation invocation) {
        Values values = compiler.planning.values;
        String name = invocation.function();
        int zone = name.equals("timezone") ? 0 : name.equals("date_trunc") ? 2 : -1;
        List<Term> terms = new ArrayList<>();
        for (Node node : invocation.arguments()) {
            terms.add(terms.size() == zone ? Term.of(values.namedZone(node.bare())) : compiler.term(node));
        }
        String implied = invocation.implied();
        if (readsClock(invocation)) {
            terms.add(0, compiler.term(Parser.parseExpression("current_date")));
        } else if (implied != null && name.equals("extract")) {
            terms.add(0, values.constant(implied, Type.TEXT));
        } else if (implied != null) {
            terms.add(1, values.constant(implied, Type.INTEGER));
            terms.set(2, Term.of(terms.get(2).as(Type.INTEGER)));
        }
        return terms;
    }

    private Term changeCase(Op op, Term text) {
        int option = compiler.planning.collations.caseOption(text.collating());
        return Term.of(new Expr.Call(op, Type.TEXT, option, List.of(text.as(Type.TEXT))), text.collating());
    }

    private Term capitalize(Term text) {
        int option = compiler.planning.collations.caseOption(text.collating());
        if (option != Op.ASCII_CASE && option != Op.UNICODE_CASE) {
            throw new Unsupported("the function initcap under an ICU collation");
        }
        Expr rule = compiler.planning.values.constant("" + option, Type.INTEGER).expr();
        return Term.of(new Expr.Call(Op.CAPITALIZE, Type.TEXT, text.as(Type.TEXT), rule), text.collating());
    }

    private Term extreme(Op op, List<Term> values) {
        Type type = Casts.common(values);
        CollationRules collations = compiler.planning.collations;
        int order = collations.order(type, collations.combine(values));
        List<Expr> operands = values.stream().map(value -> value.as(type)).toList();
        return compiler.result(new Expr.Call(op, type, order, operands), values);
    }

    /** Joins the values that are not NULL, each after the prefix. */
    private Term concat(@Nullable Term prefix, List<Term> values) {
        Term empty = compiler.planning.values.constant("", Type.TEXT);
        List<Term> parts = new ArrayList<>();
        for (Term value : values) {
            Term part = output(value);
            part = prefix == null ? part : compiler.uniform(Op.CONCAT, Type.TEXT, List.of(prefix, part));
            parts.add(compiler.uniform(Op.COALESCE, Type.TEXT, List.of(part, empty)));
        }
        return compiler.uniform(Op.CONCAT, Type.TEXT, parts);
    }

    /** Puts the separator before every value, and then cuts off the first. */
    private Term joined(Term separator, List<Term> values) {
        Term all = concat(separator, values);
        Expr length = new Expr.Call(Op.LENGTH, Type.INTEGER, separator.as(Type.TEXT));
        Expr start = new Expr.Call(Op.ADD, Type.INTEGER, length, one());
        return Term.of(new Expr.Call(Op.SUBSTRING, Type.TEXT, all.expr(), start), all.collating());
    }

    /** A value in its type's output format, which for two types is not what a cast to text gives. */
    private Term output(Term value) {
        if (value.type() == Type.BOOLEAN) {
            return Term.of(new Expr.Call(Op.LEFT, Type.TEXT, value.as(Type.TEXT), one()));
        }
        return Term.of(value.withPadding(), value.collating());
    }

    private Expr one() {
        return compiler.planning.values.constant("1", Type.INTEGER).expr();
    }

    /** The result has the type that the comparison takes its first operand in. */
    private Term nullIf(Term value, Term other) {
        Type compared = Casts.operand(value, other);
        Type own = value.type() == null ? compared : value.ownType();
        boolean promoted =
                compared.isText() || (Casts.isNumber(compared) && !Casts.isInteger(compared) && !Casts.isFloat(own));
        Type type = promoted ? compared : own;
        Expr result = new Expr.Call(Op.CASE, type, compiler.equal(value, other), new Expr.Null(type), value.as(type));
        return compiler.result(result, List.of(value, other));
    }
}
