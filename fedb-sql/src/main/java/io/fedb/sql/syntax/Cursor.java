package io.fedb.sql.syntax;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import io.fedb.sql.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A position in a statement's tokens. Keywords are given in lower case. Errors never quote the text. */
public final class Cursor {
    private final Statement statement;
    private final List<Token> tokens;
    private final Token end;
    private int position;

    public Cursor(Statement statement) {
        this.statement = statement;
        this.tokens = statement.tokens();
        this.end = new Token(
                Kind.END, "", statement.text().length(), statement.text().length());
    }

    public Statement statement() {
        return statement;
    }

    /** The index of the next token. */
    public int position() {
        return position;
    }

    public void seek(int index) {
        position = index;
    }

    public boolean atEnd() {
        return position >= tokens.size();
    }

    public Token peek() {
        return peek(0);
    }

    /** Past the last token it gives one of kind END. */
    public Token peek(int ahead) {
        return position + ahead < tokens.size() ? tokens.get(position + ahead) : end;
    }

    public Token next() {
        if (atEnd()) {
            throw syntaxError();
        }
        return tokens.get(position++);
    }

    /** Whether these keywords, operators or punctuation marks come next, in this order. */
    public boolean at(String... sequence) {
        for (int i = 0; i < sequence.length; i++) {
            if (!peek(i).is(sequence[i])) {
                return false;
            }
        }
        return true;
    }

    public boolean atAny(Set<String> keywords) {
        return peek().kind() == Kind.WORD && keywords.contains(peek().value());
    }

    /** Steps over the whole sequence if it comes next. */
    public boolean accept(String... sequence) {
        return advanceIf(at(sequence), sequence.length);
    }

    public boolean accept(Kind kind) {
        return advanceIf(peek().kind() == kind, 1);
    }

    public boolean acceptAny(Set<String> keywords) {
        return advanceIf(atAny(keywords), 1);
    }

    public void expect(String... sequence) {
        for (String text : sequence) {
            if (!accept(text)) {
                throw syntaxError();
            }
        }
    }

    public void expectEnd() {
        if (!atEnd()) {
            throw syntaxError();
        }
    }

    /** Whether the next token can name a table or a column. */
    public boolean atIdentifier() {
        return isName(peek());
    }

    /** Whether the token can name a table or a column. */
    public static boolean isName(Token token) {
        return token.kind() == Kind.QUOTED_IDENTIFIER
                || (token.kind() == Kind.WORD
                        && !Keywords.RESERVED.contains(token.value())
                        && !Keywords.FUNCTION_ONLY.contains(token.value()));
    }

    /** Reads the name of a table or a column: no reserved word, unless quoted. */
    public String identifier() {
        if (!atIdentifier()) {
            throw syntaxError();
        }
        return next().value();
    }

    /** Reads any word or quoted identifier, as after AS or a dot. */
    public String label() {
        if (!peek().isIdentifier()) {
            throw syntaxError();
        }
        return next().value();
    }

    public Name qualifiedName() {
        return nameFrom(identifier());
    }

    /** Reads the name of a function or a type, which can be such a keyword as {@code left}. */
    public Name functionName() {
        return nameFrom(atAny(Keywords.FUNCTION_ONLY) ? label() : identifier());
    }

    /** Reads identifiers between parentheses. */
    public List<String> identifierList() {
        expect("(");
        List<String> names = list(this::identifier);
        expect(")");
        return names;
    }

    /** Reads one or more items with commas between them. */
    public <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return items;
    }

    public TypeName typeName() {
        return TypeName.read(this);
    }

    /** Reads an expression. */
    public Node expression() {
        return new Parser(this).expression();
    }

    /** Reads an expression as in a column's DEFAULT: it ends before NOT, AND, OR, IS NULL, COLLATE and the like. */
    public Node restrictedExpression() {
        return new Parser(this).restrictedExpression();
    }

    /** Steps over one token, or over everything up to the matching bracket if it opens one. */
    public void skip() {
        int depth = 0;
        do {
            Token token = next();
            depth += token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
        } while (depth > 0);
    }

    /** The text from the token at the index up to this position, without comments. */
    public String textFrom(int index) {
        return statement.text(index, position);
    }

    /** SQLSTATE 42601, at the next token. */
    public FedbException syntaxError() {
        return atEnd()
                ? new FedbException("42601", "syntax error at end of input")
                : Lexer.error("syntax error", peek().start());
    }

    private Name nameFrom(String first) {
        List<String> parts = new ArrayList<>(List.of(first));
        while (at(".") && peek(1).isIdentifier()) {
            next();
            parts.add(label());
        }
        return new Name(parts);
    }

    private boolean advanceIf(boolean condition, int count) {
        position += condition ? count : 0;
        return condition;
    }
}
