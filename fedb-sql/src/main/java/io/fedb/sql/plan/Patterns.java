package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.sql.Plan.Source;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions and operators that take a pattern, which the driver compiles for the enclave with each request. */
final class Patterns {
    private final Compiler compiler;
    private final Values values;

    Patterns(Compiler compiler) {
        this.compiler = compiler;
        this.values = compiler.planning.values;
    }

    /** Compiles {@code ~}, {@code ~*}, {@code !~} or {@code !~*}. */
    Term operator(Node node) {
        Source flags = new Source.Constant(node.word().endsWith("*") ? "i" : "");
        Expr matches = matches(node.child(0), text(node.child(1)), flags);
        return Term.of(node.word().startsWith("!") ? new Expr.Call(Op.NOT, Type.BOOLEAN, matches) : matches);
    }

    Term regexpLike(List<Node> arguments) {
        return Term.of(matches(arguments.get(0), text(arguments.get(1)), third(arguments, "")));
    }

    Expr similar(List<Node> operands) {
        Source regex = new Source.Similar(text(operands.get(1)), third(operands, "\\"));
        return matches(operands.get(0), regex, new Source.Constant(""));
    }

    /** Gives null for a value that is no date or time. */
    @Nullable
    Term toChar(Term value, Node pattern) {
        Type type = value.type() == Type.DATE ? Type.TIMESTAMPTZ : value.ownType();
        if (type != Type.TIME && type != Type.TIMESTAMP && type != Type.TIMESTAMPTZ) {
            return null;
        }
        Expr format = values.compiled(new Source.Format(text(pattern), type));
        return Term.of(
                type == Type.TIMESTAMPTZ
                        ? new Expr.Call(Op.FORMAT, Type.TEXT, value.as(type), format, values.sessionZone())
                        : new Expr.Call(Op.FORMAT, Type.TEXT, value.expr(), format));
    }

    private Expr matches(Node subject, Source regex, Source flags) {
        Term text = compiler.term(subject);
        if (!text.ownType().isText()) {
            throw new Unsupported("a regular expression on " + text.ownType().sqlName());
        }
        boolean asciiOnly = compiler.planning.collations.caseOption(text.collating()) == Op.ASCII_CASE;
        Expr automaton = values.compiled(new Source.Regex(regex, flags, asciiOnly));
        return new Expr.Call(Op.MATCHES, Type.BOOLEAN, text.withPadding(), automaton);
    }

    private Source third(List<Node> operands, String otherwise) {
        return operands.size() > 2 ? text(operands.get(2)) : new Source.Constant(otherwise);
    }

    private Source text(Node written) {
        Node node = Publication.valueOf(written);
        if (node.is(Form.OPERATOR) && node.word().equals("||")) {
            return new Source.Joined(text(node.child(0)), text(node.child(1)));
        } else if (node.is(Form.CAST)
                && node.typeName().typeModifier() < 0
                && isText(node.typeName().type())) {
            return text(node.child(0));
        } else if ((node.is(Form.LITERAL) || node.is(Form.PARAMETER))
                && isText(values.term(node).ownType())) {
            return values.source(node);
        } else if (node.is(Form.NULL)) {
            return new Source.Null();
        }
        throw new Unsupported("a pattern that is not made of literals and parameters");
    }

    private static boolean isText(@Nullable Type type) {
        return type == Type.TEXT || type == Type.VARCHAR;
    }
}
