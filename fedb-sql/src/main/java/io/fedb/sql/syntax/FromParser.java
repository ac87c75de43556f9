package io.fedb.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses the items of a FROM clause. */
final class FromParser {
    private static final Set<String> JOIN_STARTS = Keywords.words("natural cross inner left right full join");
    private static final Set<String> JOIN_KINDS = Keywords.words("cross inner left right full");

    private final Parser parser;

    FromParser(Parser parser) {
        this.parser = parser;
    }

    List<Node> items() {
        return parser.in.list(this::item);
    }

    Name tableName() {
        Cursor in = parser.in;
        boolean parenthesised = in.accept("only") && in.accept("(");
        Name name = in.qualifiedName();
        if (parenthesised) {
            in.expect(")");
        }
        in.accept("*");
        return name;
    }

    private Node item() {
        Node left = parser.nested(this::primary);
        while (parser.in.atAny(JOIN_STARTS)) {
            left = join(left);
        }
        return left;
    }

    private Node join(Node left) {
        Cursor in = parser.in;
        boolean natural = in.accept("natural");
        String kind = in.atAny(JOIN_KINDS) ? in.next().value() : "inner";
        in.accept("outer");
        in.expect("join");
        boolean qualified = !natural && !kind.equals("cross");
        List<Node> parts = new ArrayList<>(List.of(left, parser.nested(qualified ? this::item : this::primary)));
        if (qualified && in.accept("using")) {
            parts.add(parser.names());
            if (in.at("as")) {
                alias(parts);
            }
        } else if (qualified && in.at("on")) {
            parser.condition(parts, Form.WHERE, "on");
        } else if (qualified) {
            throw in.syntaxError();
        }
        return parser.node(Form.JOIN, left.start(), natural ? "natural " + kind : kind, parts);
    }

    private Node primary() {
        Cursor in = parser.in;
        int start = in.position();
        List<Node> parts = new ArrayList<>();
        boolean lateral = in.accept("lateral");
        boolean derived = parser.queries.atParenthesisedQuery();
        if (in.accept("(")) {
            parts.add(derived ? parser.queries.query() : item());
            in.expect(")");
            alias(parts);
            return parser.node(derived ? Form.DERIVED_TABLE : Form.NESTED_JOIN, start, lateral ? "lateral" : "", parts);
        }
        if (lateral || atFunction()) {
            return functions(start);
        }
        Name name = tableName();
        alias(parts);
        int sample = in.position();
        if (in.accept("tablesample")) {
            List<Node> arguments = new ArrayList<>(List.of(parser.operands.operand()));
            if (in.accept("repeatable")) {
                arguments.add(parser.operands.operand());
            }
            parts.add(parser.node(Form.OTHER, sample, "TABLESAMPLE", arguments));
        }
        return parser.node(Form.TABLE, start, name, parts);
    }

    private boolean atFunction() {
        Cursor in = parser.in;
        int ahead = 1;
        while (in.peek(ahead).is(".")) {
            ahead += 2;
        }
        return in.at("rows", "from")
                || in.atAny(Keywords.VALUE_FUNCTIONS)
                || (!in.at("only") && in.peek(ahead).is("("));
    }

    private Node functions(int start) {
        Cursor in = parser.in;
        List<Node> parts = new ArrayList<>();
        if (in.accept("rows", "from", "(")) {
            do {
                parts.add(parser.operands.operand());
                if (in.accept("as")) {
                    in.skip();
                }
            } while (in.accept(","));
            in.expect(")");
        } else {
            parts.add(parser.operands.operand());
        }
        in.accept("with", "ordinality");
        if (in.at("as", "(")) {
            in.next();
            in.skip();
        } else {
            alias(parts);
        }
        return parser.node(Form.FUNCTION_TABLE, start, parts.get(0).name().last(), parts);
    }

    private void alias(List<Node> parts) {
        Cursor in = parser.in;
        int start = in.position();
        if (in.accept("as") || in.atIdentifier()) {
            String name = in.identifier();
            parts.add(parser.node(Form.ALIAS, start, name, in.at("(") ? List.of(parser.names()) : List.of()));
        }
    }
}
