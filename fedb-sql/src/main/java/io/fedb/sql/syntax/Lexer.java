package io.fedb.sql.syntax;

import io.fedb.protocol.FedbException;
import io.fedb.sql.syntax.Token.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Splits text into tokens as PostgreSQL does with {@code standard_conforming_strings} on, and drops comments. */
public final class Lexer {
    /** PostgreSQL cuts identifiers to this many bytes. */
    public static final int MAX_IDENTIFIER_BYTES = 63;

    private static final int MAX_PARAMETER = 65_535;
    private static final int MAX_RADIX_DIGITS = 4096;
    private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|`?";

    private final String sql;
    private final List<Token> tokens = new ArrayList<>();
    private int at;

    private Lexer(String sql) {
        this.sql = sql;
    }

    /** Throws SQLSTATE 42601 for text that PostgreSQL could not lex. The list has no END token. */
    public static List<Token> tokens(String sql) {
        Lexer lexer = new Lexer(sql);
        for (lexer.at = skipBlank(sql, 0); lexer.at < sql.length(); lexer.at = skipBlank(sql, lexer.at)) {
            lexer.token();
        }
        return lexer.tokens;
    }

    /** Skips white space and comments. It stops at a comment that never ends. */
    public static int skipBlank(String sql, int from) {
        int at = from;
        while (at < sql.length()) {
            int next = at;
            if (isSpace(sql.charAt(at))) {
                next++;
            } else if (sql.startsWith("--", at)) {
                next = lineEnd(sql, at);
            } else if (sql.startsWith("/*", at)) {
                next = commentEnd(sql, at);
            }
            if (next == at) {
                break;
            }
            at = next;
        }
        return at;
    }

    static FedbException error(String problem, int offset) {
        return new FedbException("42601", problem + " at character " + (offset + 1));
    }

    private void token() {
        int start = at;
        char c = sql.charAt(at);
        char lower = (char) (c | 0x20);
        if (c == '\'') {
            add(Kind.STRING, string(false), start);
        } else if (c == '"') {
            add(Kind.QUOTED_IDENTIFIER, truncate(quotedIdentifier()), start);
        } else if (peek(1) == '\'' && (lower == 'e' || lower == 'b' || lower == 'x' || lower == 'n')) {
            prefixedString(lower);
        } else if (lower == 'u' && peek(1) == '&' && (peek(2) == '\'' || peek(2) == '"')) {
            unicodeQuoted();
        } else if (startsWord(c)) {
            word();
        } else if (isDigit(c, 10) || (c == '.' && isDigit(peek(1), 10))) {
            number();
        } else if (c == '$') {
            dollar();
        } else if (sql.startsWith("::", at) || sql.startsWith(":=", at)) {
            at += 2;
            add(Kind.PUNCTUATION, sql.substring(start, at), start);
        } else if ("()[],;.:".indexOf(c) >= 0) {
            at++;
            add(Kind.PUNCTUATION, String.valueOf(c), start);
        } else {
            operators();
        }
    }

    private void word() {
        int start = at;
        StringBuilder word = new StringBuilder();
        for (char c = peek(0); startsWord(c) || isDigit(c, 10) || c == '$'; c = peek(0)) {
            word.append(c >= 'A' && c <= 'Z' ? (char) (c | 0x20) : c);
            at++;
        }
        add(Kind.WORD, truncate(word.toString()), start);
    }

    private void prefixedString(char prefix) {
        int start = at++;
        switch (prefix) {
            case 'e' -> add(Kind.STRING, Escapes.backslash(string(true), start), start);
            case 'n' -> add(Kind.WORD, "nchar", start);
            default -> add(Kind.BIT_STRING, prefix + string(false), start);
        }
    }

    /** Reads a string and its continuations on later lines. Backslash escapes stay undecoded. */
    private String string(boolean backslashes) {
        int start = at++;
        StringBuilder value = new StringBuilder();
        while (at < sql.length()) {
            char c = sql.charAt(at++);
            if (c == '\\' && backslashes && at < sql.length()) {
                value.append(c).append(sql.charAt(at++));
            } else if (c != '\'') {
                value.append(c);
            } else if (peek(0) == '\'') {
                value.append(sql.charAt(at++));
            } else if (!continueString()) {
                return value.toString();
            } else if (backslashes) {
                value.append(Escapes.BREAK);
            }
        }
        throw error("unterminated quoted string", start);
    }

    private boolean continueString() {
        boolean newline = false;
        int next = at;
        while (next < sql.length() && (isSpace(sql.charAt(next)) || sql.startsWith("--", next))) {
            newline |= isNewline(sql.charAt(next));
            next = sql.charAt(next) == '-' ? lineEnd(sql, next) : next + 1;
        }
        if (!newline || !sql.startsWith("'", next)) {
            return false;
        }
        at = next + 1;
        return true;
    }

    private String quotedIdentifier() {
        int start = at;
        do {
            at = sql.indexOf('"', at + 1) + 1;
            if (at == 0) {
                throw error("unterminated quoted identifier", start);
            }
        } while (peek(0) == '"');
        if (at == start + 2) {
            throw error("zero-length delimited identifier", start);
        }
        return sql.substring(start + 1, at - 1).replace("\"\"", "\"");
    }

    private void unicodeQuoted() {
        int start = at;
        at += 2;
        boolean identifier = peek(0) == '"';
        String raw = identifier ? quotedIdentifier() : string(false);
        String value = Escapes.unicode(raw, escapeCharacter(), start);
        add(identifier ? Kind.QUOTED_IDENTIFIER : Kind.STRING, identifier ? truncate(value) : value, start);
    }

    private char escapeCharacter() {
        int end = at;
        at = skipBlank(sql, at);
        char after = peek(7);
        if (!sql.regionMatches(true, at, "uescape", 0, 7) || startsWord(after) || isDigit(after, 10) || after == '$') {
            at = end;
            return '\\';
        }
        at = skipBlank(sql, at + 7);
        String escape = peek(0) == '\'' ? string(false) : "";
        if (escape.length() != 1 || isDigit(escape.charAt(0), 16) || "+'\" \t\n\r\f".contains(escape)) {
            throw error("invalid Unicode escape character", end);
        }
        return escape.charAt(0);
    }

    private void number() {
        int start = at;
        int prefix = peek(0) == '0' ? "xob".indexOf(peek(1) | 0x20) : -1;
        int radix = prefix < 0 ? 10 : prefix == 0 ? 16 : prefix == 1 ? 8 : 2;
        if (radix != 10) {
            at += 2;
        }
        digits(radix);
        if (radix == 10 && peek(0) == '.' && peek(1) != '.') {
            at++;
            if (isDigit(peek(0), 10)) {
                digits(10);
            }
        }
        int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
        if (radix == 10 && (peek(0) | 0x20) == 'e' && isDigit(peek(1 + sign), 10)) {
            at += 1 + sign;
            digits(10);
        }
        String text = sql.substring(start, at).replace("_", "");
        if (startsWord(peek(0)) || (radix != 10 && (text.length() == 2 || text.length() > MAX_RADIX_DIGITS))) {
            throw error("invalid numeric literal", start);
        }
        add(Kind.NUMBER, radix == 10 ? text : new BigInteger(text.substring(2), radix).toString(), start);
    }

    private void digits(int radix) {
        while (isDigit(peek(0), radix) || (peek(0) == '_' && isDigit(peek(1), radix))) {
            at++;
        }
    }

    private void dollar() {
        int start = at++;
        if (isDigit(peek(0), 10)) {
            int number = 0;
            while (isDigit(peek(0), 10)) {
                number = Math.min(number * 10 + sql.charAt(at++) - '0', MAX_PARAMETER + 1);
            }
            if (startsWord(peek(0))) {
                throw error("trailing junk after parameter", start);
            }
            if (number == 0 || number > MAX_PARAMETER) {
                throw new FedbException("42P02", "there is no such parameter at character " + (start + 1));
            }
            add(Kind.PARAMETER, Integer.toString(number), start);
            return;
        }
        while (startsWord(peek(0)) || isDigit(peek(0), 10)) {
            at++;
        }
        if (peek(0) != '$') {
            throw error("syntax error", start);
        }
        int body = at + 1;
        String delimiter = sql.substring(start, body);
        int close = sql.indexOf(delimiter, body);
        if (close < 0) {
            throw error("unterminated dollar-quoted string", start);
        }
        at = close + delimiter.length();
        add(Kind.STRING, sql.substring(body, close), start);
    }

    /** Reads a run of operator characters. Trailing signs stand alone unless the run has a character beyond SQL's. */
    private void operators() {
        int start = at;
        int end = at;
        boolean standard = true;
        while (end < sql.length()
                && OPERATOR_CHARACTERS.indexOf(sql.charAt(end)) >= 0
                && !sql.startsWith("--", end)
                && !sql.startsWith("/*", end)) {
            standard &= "+-*/<>=".indexOf(sql.charAt(end++)) >= 0;
        }
        if (end == start) {
            throw error(sql.startsWith("/*", at) ? "unterminated comment" : "syntax error", start);
        }
        at = end;
        while (standard && at > start + 1 && (sql.charAt(at - 1) == '+' || sql.charAt(at - 1) == '-')) {
            at--;
        }
        String operator = sql.substring(start, at);
        add(operator.equals("=>") ? Kind.PUNCTUATION : Kind.OPERATOR, operator.equals("!=") ? "<>" : operator, start);
        while (at < end) {
            at++;
            add(Kind.OPERATOR, sql.substring(at - 1, at), at - 1);
        }
    }

    private void add(Kind kind, String value, int start) {
        tokens.add(new Token(kind, value, start, at));
    }

    private char peek(int ahead) {
        return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
    }

    private static String truncate(String identifier) {
        int bytes = 0;
        for (int i = 0; i < identifier.length(); i++) {
            char c = identifier.charAt(i);
            bytes += c < 0x80 ? 1 : c < 0x800 ? 2 : Character.isHighSurrogate(c) ? 4 : Character.isSurrogate(c) ? 0 : 3;
            if (bytes > MAX_IDENTIFIER_BYTES) {
                return identifier.substring(0, i);
            }
        }
        return identifier;
    }

    private static int lineEnd(String sql, int from) {
        int at = from;
        while (at < sql.length() && !isNewline(sql.charAt(at))) {
            at++;
        }
        return at;
    }

    private static int commentEnd(String sql, int from) {
        int depth = 0;
        int at = from;
        while (at < sql.length()) {
            int change = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
            at += change == 0 ? 1 : 2;
            depth += change;
            if (depth == 0) {
                return at;
            }
        }
        return from;
    }

    private static boolean startsWord(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 0x80;
    }

    static boolean isDigit(char c, int radix) {
        return c < 0x80 && Character.digit(c, radix) >= 0;
    }

    private static boolean isNewline(char c) {
        return c == '\n' || c == '\r';
    }

    private static boolean isSpace(char c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }
}
