package io.fedb.sql;

import io.fedb.sql.syntax.Lexer;
import io.fedb.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;

/** One SQL statement and its tokens. Its text may hold secrets. */
public final class Statement {
    private final String text;
    private final List<Token> tokens;
    private final List<Token> literals;

    /** The tokens' offsets are into a longer text, in which this statement's own starts at the offset. */
    private Statement(String text, List<Token> tokens, int offset) {
        this.text = text;
        this.tokens = offset == 0
                ? List.copyOf(tokens)
                : tokens.stream()
                        .map(t -> new Token(t.kind(), t.value(), t.start() - offset, t.end() - offset))
                        .toList();
        this.literals = this.tokens.stream().filter(Token::isLiteral).toList();
    }

    /** Splits text at the semicolons that end statements, and drops empty statements. */
    public static List<Statement> split(String sql) {
        List<Token> tokens = Lexer.tokens(sql);
        List<Statement> statements = new ArrayList<>();
        int first = 0;
        int offset = 0;
        while (first < tokens.size()) {
            int last = end(tokens, first);
            int endOffset = last < tokens.size() ? tokens.get(last).start() : sql.length();
            if (last > first) {
                statements.add(new Statement(sql.substring(offset, endOffset), tokens.subList(first, last), offset));
            }
            first = last + 1;
            offset = endOffset + 1;
        }
        return statements;
    }

    /** Semicolons also stand in a rule's parentheses, and in a routine's BEGIN ATOMIC ... END. */
    private static int end(List<Token> tokens, int first) {
        boolean create = tokens.get(first).is("create");
        int parentheses = 0;
        boolean atomic = false;
        for (int i = first; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.is(";") && parentheses == 0 && !atomic) {
                return i;
            } else if (token.is("(")) {
                parentheses++;
            } else if (token.is(")")) {
                parentheses = Math.max(0, parentheses - 1);
            } else if (create && parentheses == 0 && token.is("atomic")) {
                atomic |= tokens.get(i - 1).is("begin");
            } else if (atomic && token.is("end")) {
                atomic = !tokens.get(i - 1).is(";") && !tokens.get(i - 1).is("atomic");
            }
        }
        return tokens.size();
    }

    /** The text as it was written, with its comments and without its semicolon. */
    public String text() {
        return text;
    }

    /** The tokens, with offsets into {@link #text}. There is at least one. */
    public List<Token> tokens() {
        return tokens;
    }

    /** The strings and numbers, in order. */
    public List<Token> literals() {
        return literals;
    }

    /** The text of the tokens from one index up to another, with a space in place of each comment. */
    public String text(int from, int to) {
        StringBuilder result = new StringBuilder();
        for (int i = from; i < to; i++) {
            Token token = tokens.get(i);
            if (i > from
                    && (token.start() > tokens.get(i - 1).end()
                            || (token.isIdentifier() && tokens.get(i - 1).isIdentifier()))) {
                result.append(' ');
            }
            // A string can hold comments between its parts, and reads differently if
            // standard_conforming_strings is off.
            switch (token.kind()) {
                case STRING -> result.append(' ').append(Sql.quoteLiteral(token.value()));
                case QUOTED_IDENTIFIER -> result.append(Sql.quoteIdentifier(token.value()));
                case BIT_STRING ->
                    result.append(token.value().charAt(0))
                            .append(Sql.quoteLiteral(token.value().substring(1)));
                case WORD -> result.append(token.value());
                default -> result.append(text, token.start(), token.end());
            }
        }
        return result.toString().replaceFirst("^ ", "");
    }
}
