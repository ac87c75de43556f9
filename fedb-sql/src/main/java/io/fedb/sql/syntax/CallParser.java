package io.fedb.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses function calls, with the clauses of aggregates and window functions. */
final class CallParser {
    /** Functions whose arguments are set apart by keywords. */
    private static final Set<String> KEYWORD_FUNCTIONS = Keywords.words("substring overlay trim");

    private static final Set<String> ARGUMENT_KEYWORDS =
            Keywords.words("from for placing similar escape both leading trailing");

    /** SQL/XML and SQL/JSON functions, each with a grammar of its own. */
    private static final Set<String> DOCUMENT_FUNCTIONS = Keywords.words("""
            xmlelement xmlattributes xmlexists xmlforest xmlparse xmlpi xmlroot xmlserialize xmltable xmlnamespaces
            json json_array json_arrayagg json_exists json_object json_objectagg json_query json_scalar json_serialize
            json_table json_value normalize treat""");

    private static final Set<String> FRAME_UNITS = Keywords.words("rows range groups");
    private static final Set<String> FRAME_WORDS =
            Keywords.words("between and unbounded preceding following exclude group ties no others");

    private final Parser parser;

    CallParser(Parser parser) {
        this.parser = parser;
    }

    /** Reads a call from its opening parenthesis. */
    Node call(int start, Name name) {
        Cursor in = parser.in;
        boolean keyword = in.statement().tokens().get(start).is(name.last());
        String special = keyword && name.parts().size() == 1 ? name.last() : "";
        List<Node> parts = new ArrayList<>();
        in.expect("(");
        if (special.equals("extract")) {
            in.next();
            in.expect("from");
            parts.add(parser.expression());
        } else if (special.equals("position")) {
            parts.add(parser.restrictedExpression());
            in.expect("in");
            parts.add(parser.restrictedExpression());
        } else if (KEYWORD_FUNCTIONS.contains(special)) {
            keywordArguments(parts);
        } else if (DOCUMENT_FUNCTIONS.contains(special)) {
            parts.add(documentArguments());
        } else {
            arguments(parts);
        }
        in.expect(")");
        if (in.accept("within", "group", "(")) {
            parser.queries.orderBy(parts);
            in.expect(")");
        }
        parser.clause(parts, Form.FILTER, this::filter, "filter", "(", "where");
        parser.clause(parts, Form.OVER, () -> in.at("(") ? window() : List.of(parser.name()), "over");
        return parser.node(Form.CALL, start, name, parts);
    }

    /** Reads a window's definition in parentheses, and gives its parts. */
    List<Node> window() {
        Cursor in = parser.in;
        List<Node> parts = new ArrayList<>();
        in.expect("(");
        if (in.atIdentifier() && !in.at("partition", "by") && !in.atAny(FRAME_UNITS)) {
            parts.add(parser.name());
        }
        parser.clause(parts, Form.PARTITION_BY, parser::expressionList, "partition", "by");
        parser.queries.orderBy(parts);
        if (in.atAny(FRAME_UNITS)) {
            parts.add(frame());
        }
        in.expect(")");
        return parts;
    }

    private Node frame() {
        Cursor in = parser.in;
        int start = in.position();
        List<String> words = new ArrayList<>(List.of(in.next().value()));
        List<Node> offsets = new ArrayList<>();
        while (!in.at(")")) {
            if (in.accept("current", "row")) {
                words.add("current row");
            } else if (in.atAny(FRAME_WORDS)) {
                words.add(in.next().value());
            } else {
                offsets.add(parser.expression());
                words.add("#");
            }
        }
        return parser.node(Form.FRAME, start, String.join(" ", words), offsets);
    }

    private List<Node> filter() {
        Node condition = parser.expression();
        parser.in.expect(")");
        return List.of(condition);
    }

    private void arguments(List<Node> parts) {
        Cursor in = parser.in;
        int start = in.position();
        if (in.accept("*")) {
            parts.add(parser.node(Form.STAR, start, new Name(List.of())));
        } else if (!in.at(")")) {
            parser.clause(parts, Form.DISTINCT, List::of, "distinct");
            in.accept("all");
            parts.addAll(in.list(this::argument));
            parser.queries.orderBy(parts);
        }
    }

    private Node argument() {
        Cursor in = parser.in;
        int start = in.position();
        in.accept("variadic");
        if (in.peek(1).is("=>") || in.peek(1).is(":=")) {
            in.label();
            in.next();
        }
        return in.position() == start
                ? parser.expression()
                : parser.node(Form.OTHER, start, "a named or VARIADIC argument", parser.expression());
    }

    private void keywordArguments(List<Node> parts) {
        Cursor in = parser.in;
        while (!in.at(")")) {
            if (!in.acceptAny(ARGUMENT_KEYWORDS) && !in.accept(",")) {
                parts.add(argument());
            }
        }
    }

    /**
     * Reads arguments without knowing their grammar. Every name becomes a doubtful column, which the binder resolves if
     * it can: that may see a column where there is none, but never overlooks one.
     */
    private Node documentArguments() {
        Cursor in = parser.in;
        int start = in.position();
        List<Node> parts = new ArrayList<>();
        if (parser.queries.atQuery()) {
            parts.add(parser.node(Form.SUBQUERY, start, "", parser.queries.query()));
        }
        while (!in.at(")")) {
            int at = in.position();
            if (parser.queries.atParenthesisedQuery()) {
                parts.add(parser.operands.subquery(at, ""));
            } else if (in.accept("(")) {
                parts.add(parser.nested(this::documentArguments));
                in.expect(")");
            } else if (in.accept("as")) {
                in.label();
            } else if (in.atIdentifier()) {
                Name name = in.qualifiedName();
                parts.add(parser.node(in.accept(".", "*") ? Form.STAR : Form.DOUBTFUL_COLUMN, at, name));
            } else if (in.peek().kind() == Token.Kind.PARAMETER) {
                parts.add(parser.node(Form.PARAMETER, at, in.next().value()));
            } else {
                in.next();
            }
        }
        return parser.node(Form.OTHER, start, Words.DOCUMENT, parts);
    }
}
