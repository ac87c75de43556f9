package io.fedb.sql.bind;

import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Invocation;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Words;

/** The names that PostgreSQL gives to result columns that have no alias. */
final class Labels {
    static final String NONE = "?column?";

    private Labels() {}

    static String of(Node expression, Bindings bindings) {
        String label = firm(expression, bindings);
        Node node = expression.bare();
        if (!label.isEmpty()) {
            return label;
        }
        return switch (node.form()) {
            case CAST, TYPED_LITERAL -> node.typeName().name().last();
            case COLLATE -> of(node.child(0), bindings);
            case CASE -> "case";
            default -> NONE;
        };
    }

    /** A name that a cast or a CASE around the expression keeps, or the empty string. */
    private static String firm(Node expression, Bindings bindings) {
        Node node = expression.bare();
        Attribute attribute = bindings.attribute(node);
        return switch (node.form()) {
            case COLUMN -> node.name().last();
            case CALL ->
                node.isCall("trim")
                        ? Invocation.of(node).function()
                        : node.name().last();
            case CAST, COLLATE -> firm(node.child(0), bindings);
            case CASE -> node.has(Form.ELSE) ? firm(node.get(Form.ELSE).child(0), bindings) : "";
            case ROW -> "row";
            case ARRAY -> "array";
            case SUBQUERY -> node.word().isEmpty() && attribute != null ? attribute.name() : node.word();
            case OTHER ->
                switch (node.word()) {
                    case Words.FIELD ->
                        node.statement().tokens().get(node.end() - 1).value();
                    case Words.SUBSCRIPT -> firm(node.child(0), bindings);
                    case "AT LOCAL" -> "timezone";
                    case "OVERLAPS" -> "overlaps";
                    default -> node.token().is(node.word()) ? node.word() : "";
                };
            default -> "";
        };
    }
}
