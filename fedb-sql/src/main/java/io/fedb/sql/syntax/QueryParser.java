package io.fedb.sql.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Parses SELECT and its clauses, VALUES, set operations and WITH. */
final class QueryParser {

    private static final Set<String> AFTER_BODY = Keywords.words("union intersect except order limit offset fetch for");
    private static final Set<String> AFTER_TARGETS =
            Keywords.words("into from where group having window on returning with");
    private static final Set<String> ROWS = Keywords.words("row rows");
    private static final Set<String> TABLE_KINDS = Keywords.words("temporary temp local global unlogged table");

    private final Parser parser;

    /** For each opening parenthesis, the index of the closing one; made when first needed. */
    private int[] closers = new int[0];

    QueryParser(Parser parser) {
        this.parser = parser;
    }

    /** Reads a query or a write. */
    Node statement() {
        return parser.nested(() -> {
            int start = parser.in.position();
            List<Node> parts = with();
            return parser.writes.atWrite() ? parser.writes.write(start, parts) : query(start, parts);
        });
    }

    Node query() {
        return parser.nested(() -> query(parser.in.position(), with()));
    }

    boolean atQuery() {
        return startsQuery(0);
    }

    /** Tells {@code ((SELECT 1) UNION SELECT 2)} from {@code ((SELECT 1) + 2)} by what follows each inner query. */
    boolean atParenthesisedQuery() {
        Cursor in = parser.in;
        int open = 0;
        while (in.peek(open).is("(") && open <= Parser.MAX_DEPTH) {
            open++;
        }
        if (open == 0 || !startsQuery(open)) {
            return false;
        }
        for (int inner = 1; inner < open; inner++) {
            Token after = in.peek(closer(in.position() + inner) + 1 - in.position());
            if (!after.is(")") && AFTER_BODY.stream().noneMatch(after::is)) {
                return false;
            }
        }
        return true;
    }

    void orderBy(List<Node> parts) {
        parser.clause(parts, Form.ORDER_BY, () -> parser.in.list(this::sortKey), "order", "by");
    }

    Node target() {
        Cursor in = parser.in;
        int start = in.position();
        if (in.accept("*")) {
            return parser.node(Form.STAR, start, new Name(List.of()));
        }
        Node value = parser.expression();
        boolean labelled = in.accept("as") || (in.peek().isIdentifier() && !in.atAny(Keywords.LABEL_NEEDS_AS));
        String alias = labelled ? in.label() : "";
        return value.bare().is(Form.STAR)
                ? parser.node(Form.STAR, start, value.bare().name())
                : parser.node(Form.TARGET, start, alias, value);
    }

    private boolean startsQuery(int ahead) {
        Token token = parser.in.peek(ahead);
        return token.is("select")
                || token.is("with")
                || token.is("table")
                || (token.is("values") && parser.in.peek(ahead + 1).is("("));
    }

    private int closer(int opener) {
        List<Token> tokens = parser.in.statement().tokens();
        if (closers.length == 0) {
            closers = new int[tokens.size()];
            Deque<Integer> open = new ArrayDeque<>();
            for (int i = 0; i < tokens.size(); i++) {
                closers[i] = tokens.size();
                if (tokens.get(i).is("(")) {
                    open.push(i);
                } else if (tokens.get(i).is(")") && !open.isEmpty()) {
                    closers[open.pop()] = i;
                }
            }
        }
        return closers[opener];
    }

    private List<Node> with() {
        Cursor in = parser.in;
        int start = in.position();
        List<Node> parts = new ArrayList<>();
        if (in.accept("with")) {
            boolean recursive = !in.peek(1).is("as") && !in.peek(1).is("(") && in.accept("recursive");
            parts.add(parser.node(Form.WITH, start, recursive ? "recursive" : "", in.list(this::commonTable)));
        }
        return parts;
    }

    private Node commonTable() {
        Cursor in = parser.in;
        int start = in.position();
        String name = in.identifier();
        List<Node> parts = new ArrayList<>();
        if (in.at("(")) {
            parts.add(parser.names());
        }
        in.expect("as");
        in.accept("not");
        in.accept("materialized");
        in.expect("(");
        parts.add(statement());
        in.expect(")");
        int extras = in.position();
        List<Node> added = new ArrayList<>();
        while (in.at("search") || in.at("cycle")) {
            boolean cycle = in.next().is("cycle");
            while (!in.accept("set")) {
                in.next();
            }
            added.add(parser.name());
            if (cycle) {
                while (!in.accept("using")) {
                    in.next();
                }
                added.add(parser.name());
            }
        }
        if (!added.isEmpty()) {
            parts.add(parser.node(Form.OTHER, extras, "SEARCH or CYCLE", added));
        }
        return parser.node(Form.CTE, start, name, parts);
    }

    private Node query(int start, List<Node> parts) {
        Cursor in = parser.in;
        parts.add(body());
        orderBy(parts);
        for (int at = in.position(); in.atAny(AFTER_BODY); at = in.position()) {
            if (in.accept("limit")) {
                parts.add(
                        in.accept("all")
                                ? parser.node(Form.LIMIT, at, "all")
                                : parser.node(Form.LIMIT, at, "", parser.expression()));
            } else if (in.accept("offset")) {
                Node offset = parser.expression();
                in.acceptAny(ROWS);
                parts.add(parser.node(Form.OFFSET, at, null, offset));
            } else {
                parts.add(in.at("fetch") ? fetch() : locking());
            }
        }
        return parser.node(Form.QUERY, start, null, parts);
    }

    private Node body() {
        return chain(Set.of("union", "except"), () -> chain(Set.of("intersect"), this::simpleQuery));
    }

    /** Reads set operators of one precedence. A run of the same operator is one node, however long. */
    private Node chain(Set<String> operators, Supplier<Node> operand) {
        Cursor in = parser.in;
        Node left = operand.get();
        while (in.atAny(operators)) {
            String keyword = in.peek().value();
            boolean all = in.peek(1).is("all");
            List<Node> branches = new ArrayList<>(List.of(left));
            while (in.at(keyword) && in.peek(1).is("all") == all) {
                in.next();
                in.accept(all ? "all" : "distinct");
                branches.add(operand.get());
            }
            left = parser.node(Form.SET_OPERATION, left.start(), all ? keyword + " all" : keyword, branches);
        }
        return left;
    }

    private Node simpleQuery() {
        Cursor in = parser.in;
        int start = in.position();
        if (in.accept("(")) {
            Node inner = query();
            in.expect(")");
            return parser.node(Form.NESTED_QUERY, start, null, inner);
        } else if (in.accept("values")) {
            return parser.node(Form.VALUES, start, null, in.list(this::row));
        } else if (in.accept("table")) {
            return parser.node(
                    Form.TABLE_QUERY, start, null, parser.node(Form.TABLE, in.position(), parser.from.tableName()));
        }
        in.expect("select");
        List<Node> parts = new ArrayList<>();
        in.accept("all");
        parser.clause(parts, Form.DISTINCT, () -> in.accept("on") ? row().children() : List.of(), "distinct");
        boolean noTargets = in.atEnd() || in.at(")") || in.atAny(AFTER_TARGETS) || in.atAny(AFTER_BODY);
        parts.add(parser.node(Form.TARGETS, in.position(), null, noTargets ? List.of() : in.list(this::target)));
        parser.clause(parts, Form.INTO, this::into, "into");
        parser.clause(parts, Form.FROM, parser.from::items, "from");
        parser.condition(parts, Form.WHERE, "where");
        parser.clause(parts, Form.GROUP_BY, this::groupBy, "group", "by");
        parser.condition(parts, Form.HAVING, "having");
        parser.clause(parts, Form.WINDOW, () -> in.list(this::namedWindow), "window");
        return parser.node(Form.SELECT, start, null, parts);
    }

    private Node row() {
        int start = parser.in.position();
        parser.in.expect("(");
        List<Node> values = parser.expressionList();
        parser.in.expect(")");
        return parser.node(Form.ROW, start, null, values);
    }

    private List<Node> into() {
        Cursor in = parser.in;
        while (in.atAny(TABLE_KINDS) && in.peek(1).isIdentifier() && !in.peek(1).is("from")) {
            in.next();
        }
        in.qualifiedName();
        return List.of();
    }

    private List<Node> groupBy() {
        if (!parser.in.accept("all")) {
            parser.in.accept("distinct");
        }
        return parser.in.list(this::groupingItem);
    }

    private Node groupingItem() {
        Cursor in = parser.in;
        int start = in.position();
        if (in.accept("(", ")")) {
            return parser.node(Form.OTHER, start, Words.GROUPING_SETS);
        }
        if (in.accept("rollup", "(") || in.accept("cube", "(") || in.accept("grouping", "sets", "(")) {
            List<Node> items = in.list(() -> parser.nested(this::groupingItem));
            in.expect(")");
            return parser.node(Form.OTHER, start, Words.GROUPING_SETS, items);
        }
        return parser.expression();
    }

    private Node namedWindow() {
        int start = parser.in.position();
        String name = parser.in.identifier();
        parser.in.expect("as");
        return parser.node(Form.NAMED_WINDOW, start, name, parser.calls.window());
    }

    private Node sortKey() {
        Cursor in = parser.in;
        Node key = parser.expression();
        String word = in.accept("desc") ? "desc" : "";
        if (word.isEmpty() && !in.accept("asc") && in.accept("using")) {
            parser.expressions.operator();
            word = "using";
        }
        word += in.accept("nulls", "first") ? " nulls first" : in.accept("nulls", "last") ? " nulls last" : "";
        return parser.node(Form.SORT_KEY, key.start(), word, key);
    }

    private Node fetch() {
        Cursor in = parser.in;
        int start = in.position();
        if (!in.accept("fetch", "first")) {
            in.expect("fetch", "next");
        }
        List<Node> count = in.atAny(ROWS) ? List.of() : List.of(parser.restrictedExpression());
        if (!in.accept("row")) {
            in.expect("rows");
        }
        boolean ties = in.accept("with", "ties");
        if (!ties) {
            in.expect("only");
        }
        return parser.node(Form.LIMIT, start, ties ? "with ties" : "", count);
    }

    private Node locking() {
        Cursor in = parser.in;
        int start = in.position();
        in.expect("for");
        if (in.accept("read", "only")) {
            return parser.node(Form.OTHER, start, "FOR READ ONLY");
        }
        if (!in.accept("update") && !in.accept("no", "key", "update") && !in.accept("share")) {
            in.expect("key", "share");
        }
        List<Node> items = in.accept("of") ? in.list(parser::name) : List.of();
        in.accept("nowait");
        return parser.node(Form.LOCKING, start, in.accept("skip", "locked") ? "skip locked" : "", items);
    }
}
