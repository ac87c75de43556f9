package io.fedb.sql.plan;

import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.Locale;

/** Names a construct to refuse, from code that does not know which column it concerns. The planner adds that. */
final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String construct;

    Unsupported(String construct) {
        super(construct, null, false, false);
        this.construct = construct;
    }

    String construct() {
        return construct;
    }

    /** How a message names a node. It never holds a literal. */
    static String describe(Node node) {
        return switch (node.form()) {
            case OPERATOR -> "the operator " + node.word();
            case CALL -> (node.has(Form.OVER) ? "the window function " : "the function ") + node.name();
            case OTHER -> node.word();
            case QUANTIFIED, LIKE -> node.word().toUpperCase(Locale.ROOT);
            case IS -> "IS " + node.word().toUpperCase(Locale.ROOT);
            case CAST, TYPED_LITERAL -> "a cast to " + node.typeName().name().last();
            case DISTINCT -> "DISTINCT ON";
            case SORT_KEY -> "ORDER BY";
            case WHEN, ELSE -> "CASE";
            case OVER -> "a window";
            case ROW -> "a row";
            case ARRAY -> "an array";
            case SUBQUERY -> "a subquery";
            case COLUMN -> "a column";
            case ASSIGNMENT -> "an assignment";
            default -> node.form().name().replace('_', ' ');
        };
    }
}
