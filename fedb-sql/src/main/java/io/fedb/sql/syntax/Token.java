package io.fedb.sql.syntax;

/**
 * One token of a statement.
 *
 * @param value a word in lower case, an identifier or string decoded, a number in plain decimal digits, a parameter's
 *     number, or the characters of an operator or punctuation mark
 * @param start the offset of its first character in the text that was lexed
 * @param end the offset after its last character
 */
public record Token(Kind kind, String value, int start, int end) {
    public enum Kind {
        /** A keyword or an unquoted identifier. */
        WORD,
        QUOTED_IDENTIFIER,
        STRING,
        /** {@code B'01'} or {@code X'1F'}. The value starts with that letter in lower case. */
        BIT_STRING,
        NUMBER,
        PARAMETER,
        OPERATOR,
        /** One of {@code ( ) [ ] , ; . : :: := =>}. */
        PUNCTUATION,
        END
    }

    /** Whether this is the keyword (given in lower case), operator or punctuation mark. */
    public boolean is(String text) {
        return (kind == Kind.WORD || kind == Kind.PUNCTUATION || kind == Kind.OPERATOR) && value.equals(text);
    }

    public boolean isIdentifier() {
        return kind == Kind.WORD || kind == Kind.QUOTED_IDENTIFIER;
    }

    public boolean isLiteral() {
        return kind == Kind.STRING || kind == Kind.NUMBER;
    }

    /** Leaves out the value, which may be secret. */
    @Override
    public String toString() {
        return kind + "@" + start;
    }
}
