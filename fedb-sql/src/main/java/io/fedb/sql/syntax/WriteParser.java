package io.fedb.sql.syntax;

import java.util.ArrayList;
import java.util.List;

/** Parses INSERT, UPDATE, DELETE and MERGE. */
final class WriteParser {
    private final Parser parser;

    WriteParser(Parser parser) {
        this.parser = parser;
    }

    boolean atWrite() {
        Cursor in = parser.in;
        return in.at("insert") || in.at("update") || in.at("delete") || in.at("merge");
    }

    /** The parts hold the WITH clause, if there is one. */
    Node write(int start, List<Node> parts) {
        Cursor in = parser.in;
        Form form;
        if (in.accept("merge")) {
            form = Form.MERGE;
            merge(parts);
        } else if (in.accept("insert")) {
            form = Form.INSERT;
            insert(parts);
        } else if (in.accept("update")) {
            form = Form.UPDATE;
            parts.add(table(true));
            parts.add(assignments());
            parser.clause(parts, Form.FROM, parser.from::items, "from");
            parser.clause(parts, Form.WHERE, this::where, "where");
        } else {
            form = Form.DELETE;
            in.expect("delete", "from");
            parts.add(table(true));
            parser.clause(parts, Form.FROM, parser.from::items, "using");
            parser.clause(parts, Form.WHERE, this::where, "where");
        }
        parser.clause(parts, Form.RETURNING, () -> in.list(parser.queries::target), "returning");
        return parser.node(form, start, null, parts);
    }

    private void insert(List<Node> parts) {
        Cursor in = parser.in;
        in.expect("into");
        parts.add(table(false));
        if (in.at("(") && !parser.queries.atParenthesisedQuery()) {
            parts.add(columns());
        }
        overriding(parts);
        int start = in.position();
        parts.add(in.accept("default", "values") ? parser.node(Form.DEFAULT, start, null) : parser.queries.query());
        parser.clause(parts, Form.ON_CONFLICT, this::onConflict, "on", "conflict");
    }

    private void overriding(List<Node> parts) {
        Cursor in = parser.in;
        int start = in.position();
        if (in.accept("overriding", "system", "value") || in.accept("overriding", "user", "value")) {
            parts.add(parser.node(Form.OTHER, start, "OVERRIDING"));
        }
    }

    private void merge(List<Node> parts) {
        Cursor in = parser.in;
        in.expect("into");
        parts.add(table(true));
        parser.clause(parts, Form.FROM, parser.from::items, "using");
        parser.condition(parts, Form.WHERE, "on");
        if (!parts.get(parts.size() - 1).is(Form.WHERE)
                || !parts.get(parts.size() - 2).is(Form.FROM)
                || parts.get(parts.size() - 2).children().size() > 1) {
            throw in.syntaxError();
        }
        do {
            parts.add(mergeAction());
        } while (in.at("when"));
    }

    private Node mergeAction() {
        Cursor in = parser.in;
        int start = in.position();
        in.expect("when");
        String kind = Words.MATCHED;
        if (in.accept("not", "matched", "by", "source")) {
            kind = Words.NOT_MATCHED_BY_SOURCE;
        } else if (in.accept("not", "matched")) {
            in.accept("by", "target");
            kind = Words.NOT_MATCHED;
        } else {
            in.expect("matched");
        }
        List<Node> parts = new ArrayList<>();
        parser.condition(parts, Form.WHERE, "and");
        in.expect("then");
        int verb = in.position();
        boolean hasTarget = !kind.equals(Words.NOT_MATCHED);
        if (hasTarget && in.accept("update")) {
            parts.add(assignments());
        } else if (hasTarget && in.accept("delete")) {
            parts.add(parser.node(Form.OTHER, verb, Words.DELETE));
        } else if (!hasTarget && in.accept("insert")) {
            parts.add(parser.node(Form.INTO, verb, null));
            mergeInsert(parts);
        } else {
            in.expect("do", "nothing");
        }
        return parser.node(Form.MERGE_ACTION, start, kind, parts);
    }

    private void mergeInsert(List<Node> parts) {
        Cursor in = parser.in;
        if (in.at("(")) {
            parts.add(columns());
        }
        overriding(parts);
        int start = in.position();
        if (in.accept("default", "values")) {
            parts.add(parser.node(Form.DEFAULT, start, null));
            return;
        }
        in.expect("values", "(");
        List<Node> values = parser.expressionList();
        in.expect(")");
        parts.add(parser.node(Form.VALUES, start, null, parser.node(Form.ROW, start + 1, null, values)));
    }

    private Node table(boolean bareAlias) {
        Cursor in = parser.in;
        int start = in.position();
        Name name = parser.from.tableName();
        int alias = in.position();
        return in.accept("as") || (bareAlias && in.atIdentifier() && !in.at("set"))
                ? parser.node(Form.TABLE, start, name, parser.node(Form.ALIAS, alias, in.identifier()))
                : parser.node(Form.TABLE, start, name);
    }

    private Node columns() {
        int start = parser.in.position();
        parser.in.expect("(");
        List<Node> columns = parser.in.list(this::column);
        parser.in.expect(")");
        return parser.node(Form.NAMES, start, null, columns);
    }

    private Node column() {
        int start = parser.in.position();
        String name = parser.in.identifier();
        List<Node> subscripts = new ArrayList<>();
        String word = parser.operands.subscripts(subscripts);
        return word.isEmpty()
                ? parser.node(Form.NAME, start, name)
                : parser.node(Form.NAME, start, name, parser.node(Form.OTHER, start + 1, word, subscripts));
    }

    private Node assignments() {
        Cursor in = parser.in;
        int start = in.position();
        in.expect("set");
        return parser.node(Form.SET, start, null, in.list(() -> {
            Node target = in.at("(") ? columns() : column();
            in.expect("=");
            return parser.node(Form.ASSIGNMENT, target.start(), null, target, parser.expression());
        }));
    }

    private List<Node> where() {
        Cursor in = parser.in;
        int start = in.position();
        if (in.accept("current", "of")) {
            in.identifier();
            return List.of(parser.node(Form.OTHER, start, Words.CURRENT_OF));
        }
        return List.of(parser.expression());
    }

    private List<Node> onConflict() {
        Cursor in = parser.in;
        int start = in.position();
        List<Node> parts = new ArrayList<>();
        if (in.accept("on", "constraint")) {
            parts.add(parser.node(Form.CONFLICT_TARGET, start, in.identifier()));
        } else if (in.accept("(")) {
            List<Node> elements = in.list(this::indexElement);
            in.expect(")");
            parser.condition(elements, Form.WHERE, "where");
            parts.add(parser.node(Form.CONFLICT_TARGET, start, "", elements));
        }
        in.expect("do");
        if (!in.accept("nothing")) {
            in.expect("update");
            parts.add(assignments());
            parser.condition(parts, Form.WHERE, "where");
        }
        return parts;
    }

    private Node indexElement() {
        Node element = parser.expression();
        if (parser.in.atIdentifier()) {
            parser.in.qualifiedName();
        }
        return element;
    }
}
