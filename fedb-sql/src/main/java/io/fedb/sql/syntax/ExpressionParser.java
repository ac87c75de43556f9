package io.fedb.sql.syntax;

import io.fedb.sql.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses operators, with PostgreSQL's precedence. */
final class ExpressionParser {
    /** From loosest to tightest. */
    private enum Level {
        NONE,
        OR,
        AND,
        NOT,
        IS,
        COMPARISON,
        MATCH,
        OTHER,
        SUM,
        PRODUCT,
        POWER,
        ZONE,
        COLLATE,
        SIGN,
        CAST
    }

    private static final Set<String> MATCHES = Keywords.words("between in like ilike similar");
    private static final Set<String> QUANTIFIERS = Keywords.words("any some all");
    private static final Set<String> TESTS = Keywords.words("null true false unknown");
    private static final Set<String> OTHER_TEST_WORDS =
            Keywords.words("document normalized nfc nfd nfkc nfkd json value array object scalar unique keys");

    private final Parser parser;

    ExpressionParser(Parser parser) {
        this.parser = parser;
    }

    Node full() {
        return above(Level.NONE, false);
    }

    /** The grammar's {@code b_expr}: no keyword operators but IS DISTINCT FROM. */
    Node restricted() {
        return above(Level.NONE, true);
    }

    private Node above(Level floor, boolean restricted) {
        return parser.nested(() -> {
            Node left = prefixed(restricted);
            for (Level level = level(restricted); level.compareTo(floor) > 0; level = level(restricted)) {
                left = infix(left, level, restricted);
                boolean chained = level == Level.COMPARISON && left.is(Form.OPERATOR) && level(restricted) == level;
                if (chained) {
                    throw parser.in.syntaxError();
                }
            }
            return left;
        });
    }

    private Node prefixed(boolean restricted) {
        Cursor in = parser.in;
        int start = in.position();
        if (!restricted && in.accept("not")) {
            return parser.node(Form.NOT, start, null, above(Level.NOT, false));
        }
        boolean sign = in.at("-") || in.at("+");
        if (sign || level(true) == Level.OTHER) {
            return parser.node(Form.OPERATOR, start, operator(), above(sign ? Level.SIGN : Level.OTHER, restricted));
        }
        return parser.operands.operand();
    }

    /** The precedence of the operator that comes next. */
    private Level level(boolean restricted) {
        Cursor in = parser.in;
        Token token = in.peek();
        if (token.kind() == Kind.OPERATOR) {
            return switch (token.value()) {
                case "=", "<>", "<", "<=", ">", ">=" -> Level.COMPARISON;
                case "+", "-" -> Level.SUM;
                case "*", "/", "%" -> Level.PRODUCT;
                case "^" -> Level.POWER;
                default -> Level.OTHER;
            };
        } else if (token.is("::")) {
            return Level.CAST;
        } else if (in.at("operator", "(")) {
            return Level.OTHER;
        } else if (in.at("is", "distinct") || in.at("is", "not", "distinct")) {
            return Level.IS;
        } else if (restricted || token.kind() != Kind.WORD) {
            return Level.NONE;
        }
        return switch (token.value()) {
            case "or" -> Level.OR;
            case "and" -> Level.AND;
            case "is", "isnull", "notnull" -> Level.IS;
            case "between", "in", "like", "ilike", "overlaps" -> Level.MATCH;
            case "similar" -> in.peek(1).is("to") ? Level.MATCH : Level.NONE;
            case "not" -> MATCHES.stream().anyMatch(in.peek(1)::is) ? Level.MATCH : Level.NONE;
            case "at" -> in.peek(1).is("time") || in.peek(1).is("local") ? Level.ZONE : Level.NONE;
            case "collate" -> Level.COLLATE;
            default -> Level.NONE;
        };
    }

    private Node infix(Node left, Level level, boolean restricted) {
        Cursor in = parser.in;
        int start = left.start();
        switch (level) {
            case OR, AND -> {
                List<Node> operands = new ArrayList<>(List.of(left));
                while (in.accept(level == Level.OR ? "or" : "and")) {
                    operands.add(above(level, false));
                }
                return parser.node(level == Level.OR ? Form.OR : Form.AND, start, null, operands);
            }
            case IS -> {
                return test(left, restricted);
            }
            case MATCH -> {
                return match(left);
            }
            case ZONE -> {
                if (in.accept("at", "local")) {
                    return parser.node(Form.OTHER, start, "AT LOCAL", left);
                }
                in.expect("at", "time", "zone");
                return parser.node(Form.CALL, start, Name.of("pg_catalog", "timezone"), left, above(level, false));
            }
            case COLLATE -> {
                in.next();
                return parser.node(Form.COLLATE, start, in.qualifiedName(), left);
            }
            case CAST -> {
                in.next();
                return parser.node(Form.CAST, start, in.typeName(), left);
            }
            default -> {
                String operator = operator();
                return in.atAny(QUANTIFIERS)
                        ? quantified(left, operator)
                        : parser.node(Form.OPERATOR, start, operator, left, above(level, restricted));
            }
        }
    }

    /** Reads an operator. One of another schema than PostgreSQL's own keeps the schema's name in front. */
    String operator() {
        Cursor in = parser.in;
        if (!in.accept("operator", "(")) {
            return in.next().value();
        }
        StringBuilder schema = new StringBuilder();
        while (in.peek().isIdentifier()) {
            schema.append(in.label()).append('.');
            in.expect(".");
        }
        String operator = in.peek().value();
        if (!in.accept(Kind.OPERATOR)) {
            throw in.syntaxError();
        }
        in.expect(")");
        return "pg_catalog.".contentEquals(schema) ? operator : schema + operator;
    }

    private Node test(Node left, boolean restricted) {
        Cursor in = parser.in;
        int start = left.start();
        if (!in.accept("is")) {
            return parser.node(Form.IS, start, in.next().is("isnull") ? "null" : "not null", left);
        }
        String not = in.accept("not") ? "not " : "";
        if (in.accept("distinct", "from")) {
            return parser.node(Form.IS, start, not + "distinct from", left, above(Level.IS, restricted));
        }
        if (in.atAny(TESTS)) {
            return parser.node(Form.IS, start, not + in.next().value(), left);
        }
        int first = in.position();
        while (in.atAny(OTHER_TEST_WORDS) || in.at("with", "unique") || in.at("without", "unique")) {
            in.next();
        }
        if (in.position() == first) {
            throw in.syntaxError();
        }
        return parser.node(Form.OTHER, start, "this IS test", left);
    }

    private Node match(Node left) {
        Cursor in = parser.in;
        int start = left.start();
        String not = in.accept("not") ? "not " : "";
        String keyword = in.next().value();
        List<Node> operands = new ArrayList<>(List.of(left));
        switch (keyword) {
            case "overlaps" -> {
                return parser.node(Form.OTHER, start, "OVERLAPS", left, parser.operands.operand());
            }
            case "between" -> {
                in.accept("asymmetric");
                String word = not + (in.accept("symmetric") ? "symmetric" : "");
                Node low = restricted();
                in.expect("and");
                return parser.node(Form.BETWEEN, start, word, left, low, above(Level.MATCH, false));
            }
            case "in" -> {
                if (parser.queries.atParenthesisedQuery()) {
                    Node subquery = parser.operands.subquery(in.position(), "");
                    return parser.node(Form.QUANTIFIED, start, not.isEmpty() ? "= any" : "<> all", left, subquery);
                }
                in.expect("(");
                operands.addAll(parser.expressionList());
                in.expect(")");
                return parser.node(Form.IN, start, not.strip(), operands);
            }
            default -> {
                boolean similar = keyword.equals("similar") && in.accept("to");
                if (in.atAny(QUANTIFIERS)) {
                    return quantified(left, not + keyword);
                }
                operands.add(above(Level.MATCH, false));
                if (in.accept("escape")) {
                    operands.add(above(Level.MATCH, false));
                }
                return parser.node(Form.LIKE, start, not + (similar ? "similar to" : keyword), operands);
            }
        }
    }

    private Node quantified(Node left, String operator) {
        Cursor in = parser.in;
        String word = operator + (in.next().is("all") ? " all" : " any");
        if (parser.queries.atParenthesisedQuery()) {
            return parser.node(Form.QUANTIFIED, left.start(), word, left, parser.operands.subquery(in.position(), ""));
        }
        in.expect("(");
        Node array = full();
        in.expect(")");
        return parser.node(Form.QUANTIFIED, left.start(), word, left, array);
    }
}
