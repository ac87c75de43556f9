package io.fedb.sql.syntax;

import io.fedb.sql.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses the expressions that operators join: constants, columns, CASE, rows, arrays and subqueries. */
final class OperandParser {
    private static final Set<String> TYPE_WORDS =
            Keywords.words("precision varying character char with without time zone");

    private final Parser parser;

    OperandParser(Parser parser) {
        this.parser = parser;
    }

    Node operand() {
        Cursor in = parser.in;
        int start = in.position();
        if (in.peek().isLiteral()) {
            return literal();
        } else if (in.accept(Kind.BIT_STRING)) {
            return parser.node(Form.OTHER, start, Words.BIT_STRING);
        } else if (in.peek().kind() == Kind.PARAMETER) {
            return indirection(parser.node(Form.PARAMETER, start, in.next().value()));
        } else if (in.at("(")) {
            return indirection(parenthesised());
        } else if (in.at("true") || in.at("false")) {
            return parser.node(Form.BOOLEAN, start, in.next().value());
        } else if (in.accept("null")) {
            return parser.node(Form.NULL, start, null);
        } else if (in.accept("default")) {
            return parser.node(Form.DEFAULT, start, null);
        } else if (in.accept("case")) {
            return caseExpression(start);
        } else if (in.accept("cast", "(")) {
            Node operand = parser.expression();
            in.expect("as");
            TypeName type = in.typeName();
            in.expect(")");
            return parser.node(Form.CAST, start, type, operand);
        } else if (in.accept("array")) {
            return in.at("[") ? array(start) : subquery(start, "array");
        } else if (in.at("exists", "(")) {
            return subquery(start, in.next().value());
        } else if (in.accept("row", "(")) {
            List<Node> fields = in.at(")") ? List.of() : parser.expressionList();
            in.expect(")");
            return parser.node(Form.ROW, start, null, fields);
        } else if (in.atAny(Keywords.VALUE_FUNCTIONS) && !in.peek(1).is(".")) {
            String name = in.next().value();
            if (in.at("(")) {
                in.skip();
            }
            return parser.node(Form.OTHER, start, name);
        }
        return named();
    }

    Node subquery(int start, String word) {
        parser.in.expect("(");
        Node query = parser.queries.query();
        parser.in.expect(")");
        return parser.node(Form.SUBQUERY, start, word, query);
    }

    /** Reads any subscripts and field selections after an operand. */
    Node indirection(Node base) {
        Cursor in = parser.in;
        if (!in.at("[") && !in.at(".")) {
            return base;
        }
        List<Node> parts = new ArrayList<>(List.of(base));
        String word = subscripts(parts);
        return parser.node(Form.OTHER, base.start(), word, parts);
    }

    /** Adds the expressions in subscripts to the parts, and names the last step. */
    String subscripts(List<Node> parts) {
        Cursor in = parser.in;
        String word = "";
        while (in.at("[") || in.at(".")) {
            if (in.accept(".", "*")) {
                word = Words.ALL_FIELDS;
            } else if (in.accept(".")) {
                in.label();
                word = Words.FIELD;
            } else {
                in.next();
                do {
                    if (!in.at(":") && !in.at("]")) {
                        parts.add(parser.expression());
                    }
                } while (in.accept(":"));
                in.expect("]");
                word = Words.SUBSCRIPT;
            }
        }
        return word;
    }

    private Node literal() {
        int start = parser.in.position();
        parser.in.next();
        return parser.node(Form.LITERAL, start, null);
    }

    private Node named() {
        Cursor in = parser.in;
        int start = in.position();
        if (atTypedLiteral()) {
            TypeName type = TypeName.readScalar(in, List.of());
            if (in.peek().kind() != Kind.STRING) {
                throw in.syntaxError();
            }
            Node literal = literal();
            return parser.node(Form.TYPED_LITERAL, start, type.isInterval() ? type.withFields(in) : type, literal);
        }
        if (in.accept("collation", "for")) {
            return parser.node(Form.OTHER, start, "COLLATION FOR", parser.nested(this::parenthesised));
        }
        Name name = in.peek(1).is("(") ? in.functionName() : in.qualifiedName();
        if (in.at("(")) {
            return parser.calls.call(start, name);
        } else if (in.accept(".", "*")) {
            return parser.node(Form.STAR, start, name);
        }
        return indirection(parser.node(Form.COLUMN, start, name));
    }

    /** Looks past what could be a type's name for a string. */
    private boolean atTypedLiteral() {
        Cursor in = parser.in;
        if (!in.atIdentifier()) {
            return false;
        }
        int ahead = 1;
        while (in.peek(ahead).is(".") && in.peek(ahead + 1).isIdentifier()) {
            ahead += 2;
        }
        ahead = pastTypeWords(ahead);
        if (in.peek(ahead).is("(")) {
            do {
                ahead++;
            } while (in.peek(ahead).kind() == Kind.NUMBER || in.peek(ahead).is(","));
            if (!in.peek(ahead).is(")")) {
                return false;
            }
            ahead = pastTypeWords(ahead + 1);
        }
        return in.peek(ahead).kind() == Kind.STRING;
    }

    private int pastTypeWords(int from) {
        int ahead = from;
        while (parser.in.peek(ahead).kind() == Kind.WORD
                && TYPE_WORDS.contains(parser.in.peek(ahead).value())) {
            ahead++;
        }
        return ahead;
    }

    private Node parenthesised() {
        Cursor in = parser.in;
        int start = in.position();
        if (parser.queries.atParenthesisedQuery()) {
            return subquery(start, "");
        }
        in.expect("(");
        List<Node> items = parser.expressionList();
        in.expect(")");
        return parser.node(items.size() == 1 ? Form.PARENTHESES : Form.ROW, start, null, items);
    }

    private Node array(int start) {
        Cursor in = parser.in;
        in.expect("[");
        List<Node> elements = in.at("]")
                ? List.of()
                : in.list(() -> in.at("[") ? parser.nested(() -> array(in.position())) : parser.expression());
        in.expect("]");
        return parser.node(Form.ARRAY, start, null, elements);
    }

    private Node caseExpression(int start) {
        Cursor in = parser.in;
        List<Node> parts = new ArrayList<>();
        if (!in.at("when")) {
            parts.add(parser.expression());
        }
        do {
            int branch = in.position();
            in.expect("when");
            Node condition = parser.expression();
            in.expect("then");
            parts.add(parser.node(Form.WHEN, branch, null, condition, parser.expression()));
        } while (in.at("when"));
        parser.condition(parts, Form.ELSE, "else");
        in.expect("end");
        return parser.node(Form.CASE, start, null, parts);
    }
}
