package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.sql.syntax.Node;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles the scalar functions that the enclave has. */
final class Functions {
    private static final Set<String> NAMES = Set.of(
            "upper",
            "lower",
            "length",
            "char_length",
            "character_length",
            "abs",
            "round",
            "mod",
            "concat",
            "coalesce",
            "nullif");

    private final Compiler compiler;

    Functions(Compiler compiler) {
        this.compiler = compiler;
    }

    static boolean isKnown(Node call) {
        return NAMES.contains(call.name().builtin())
                && !call.children().isEmpty()
                && call.arguments().size() == call.children().size();
    }

    Term compile(Node call) {
        if (!isKnown(call)) {
            throw new Unsupported(Unsupported.describe(call));
        }
        List<Term> arguments = compiler.terms(call.children());
        Term first = arguments.get(0);
        Term last = arguments.get(arguments.size() - 1);
        Type type = first.ownType();
        boolean unary = arguments.size() == 1;
        boolean exact = Casts.isNumber(type) && !Casts.isFloat(type);
        Term result =
                switch (call.name().builtin()) {
                    case "upper" -> unary && type.isText() ? changeCase(Op.UPPER, first) : null;
                    case "lower" -> unary && type.isText() ? changeCase(Op.LOWER, first) : null;
                    case "abs" -> unary && Casts.isNumber(type) ? compiler.uniform(Op.ABS, type, arguments) : null;
                    case "round" ->
                        exact && (!unary || type == Type.NUMERIC) ? round(first, unary ? null : last) : null;
                    case "mod" -> exact ? compiler.uniform(Op.MODULO, Casts.operand(first, last), arguments) : null;
                    case "concat" ->
                        compiler.uniform(
                                Op.CONCAT,
                                Type.TEXT,
                                arguments.stream().map(this::textOrEmpty).toList());
                    case "coalesce" -> compiler.uniform(Op.COALESCE, Casts.common(arguments), arguments);
                    case "nullif" -> nullIf(first.repeated(), last);
                    default -> unary && (type.isText() || type == Type.BYTEA) ? length(first) : null;
                };
        if (result == null) {
            throw new Unsupported(Unsupported.describe(call) + " on " + type.sqlName());
        }
        return result;
    }

    private Term changeCase(Op op, Term text) {
        int option = compiler.planning.collations.caseOption(text.collating());
        return Term.of(new Expr.Call(op, Type.TEXT, option, List.of(text.as(Type.TEXT))), text.collating());
    }

    private static Term length(Term value) {
        return Term.of(
                new Expr.Call(Op.LENGTH, Type.INTEGER, value.as(value.type() == Type.BYTEA ? Type.BYTEA : Type.TEXT)));
    }

    private Term round(Term number, @Nullable Term scale) {
        Term digits = scale == null ? compiler.planning.values.constant("0", Type.INTEGER) : scale;
        return Term.of(new Expr.Call(Op.ROUND, Type.NUMERIC, number.as(Type.NUMERIC), digits.as(Type.INTEGER)));
    }

    /** {@code concat} uses a type's output format, which for these two is not what a cast to text gives. */
    private Term textOrEmpty(Term value) {
        if (value.type() == Type.CHAR || value.type() == Type.BOOLEAN) {
            throw new Unsupported("the function concat on " + value.ownType().sqlName());
        }
        return compiler.uniform(
                Op.COALESCE, Type.TEXT, List.of(value, compiler.planning.values.constant("", Type.TEXT)));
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
