package io.fedb.sql.syntax;

import io.fedb.protocol.FedbException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of {@code fedb.public}, by which the application lets PostgreSQL see a value.
 *
 * @param flag if there is one, the value is public only where it is true
 */
public record Publication(Node call, Node value, @Nullable Node flag) {
    public static final Name FUNCTION = Name.of("fedb", "public");
    private static final Name TEST = Name.of("fedb", "is_public");

    /** Null for any other expression. */
    public static @Nullable Publication of(Node expression) {
        Node call = expression.bare();
        if (!isCall(call)) {
            return null;
        }
        List<Node> arguments = call.arguments();
        if (arguments.isEmpty()
                || arguments.size() > 2
                || arguments.size() < call.children().size()
                || arguments.stream().anyMatch(argument -> argument.is(Form.STAR))) {
            throw new FedbException("42883", "fedb.public takes a value, and perhaps a boolean flag");
        }
        return new Publication(call, arguments.get(0), arguments.size() == 2 ? arguments.get(1) : null);
    }

    /** The expression without its parentheses, and without a {@code fedb.public} that has no flag. */
    public static Node valueOf(Node expression) {
        Node node = expression.bare();
        return isCall(node) && node.children().size() == 1 ? node.child(0).bare() : node;
    }

    public static boolean isCall(Node node) {
        return node.is(Form.CALL) && node.name().equals(FUNCTION);
    }

    /** Whether the node is a call of {@code fedb.is_public}. */
    public static boolean isTest(Node node) {
        return node.is(Form.CALL)
                && node.name().equals(TEST)
                && !node.children().isEmpty();
    }

    /** Whether the tokens of a statement, which may not be one that can be parsed, name {@code fedb.public}. */
    public static boolean isNamedIn(List<Token> tokens) {
        for (int i = 2; i < tokens.size(); i++) {
            if (tokens.get(i - 1).is(".")
                    && tokens.get(i).isIdentifier()
                    && FUNCTION.equals(
                            Name.of(tokens.get(i - 2).value(), tokens.get(i).value()))
                    && i + 1 < tokens.size()
                    && tokens.get(i + 1).is("(")) {
                return true;
            }
        }
        return false;
    }

    /** SQL for a column's values, written so that those which are public stay so. */
    public static String keeping(String column) {
        return FUNCTION + "(" + column + ", " + TEST + "(" + column + "))";
    }

    /** An expression for a column's value where that is public, and otherwise NULL. PostgreSQL evaluates it. */
    public static Node publicPart(Node column) {
        return Node.compose(Form.OTHER, Words.PUBLIC_PART, List.of("(", ")"), List.of(column));
    }
}
