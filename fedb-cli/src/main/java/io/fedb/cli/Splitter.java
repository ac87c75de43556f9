package io.fedb.cli;

import io.fedb.protocol.FedbException;
import io.fedb.sql.syntax.Lexer;
import io.fedb.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Cuts lines of SQL into statements, where psql would. A cut in the wrong place could part a secret from the name of its
 * table, and so have it sent in clear.
 */
final class Splitter {
    private static final Pattern MAY_CLOSE = Pattern.compile("['\"$]|\\*/");
    private static final Pattern ROUTINE = Pattern.compile("create (or replace )?(function|procedure)\\b.*");
    private static final int HEAD_TOKENS = 4;

    /** Its toString leaves the SQL out, which may hold secrets. */
    record Piece(String sql, String firstWord, int line) {
        /** None if it is malformed, which the driver will say. */
        List<Token> tokens() {
            try {
                return Lexer.tokens(sql);
            } catch (FedbException malformed) {
                return List.of();
            }
        }

        @Override
        public String toString() {
            return "the statement at line " + line;
        }
    }

    private final StringBuilder text = new StringBuilder();
    private final List<String> head = new ArrayList<>();
    private int lexed;
    private int firstLine;
    private int depth;
    private boolean inQuotes;
    private boolean malformed;

    /** Takes a line and its number, and gives the statements that it completes. */
    List<Piece> add(String line, int number) {
        firstLine = isEmpty() ? number : firstLine;
        text.append(line).append('\n');
        if (!malformed && (!inQuotes || MAY_CLOSE.matcher(line).find())) {
            try {
                return split(Lexer.tokens(text.substring(lexed)), number);
            } catch (FedbException e) {
                inQuotes = String.valueOf(e.getMessage()).startsWith("unterminated");
                malformed = !inQuotes;
            }
        }
        // It goes whole to the driver, whose error also aborts the transaction.
        return malformed && line.stripTrailing().endsWith(";") ? List.of(takeAll()) : List.of();
    }

    /** The last statement needs no semicolon. */
    List<Piece> finish() {
        if (inQuotes) {
            throw new Failure(Exit.FAILED, "line " + firstLine + ": a quotation or a comment has no end");
        }
        return isEmpty() ? List.of() : List.of(takeAll());
    }

    /** Whether no statement has begun. */
    boolean isEmpty() {
        return head.isEmpty() && !inQuotes && !malformed;
    }

    void clear() {
        text.setLength(0);
        head.clear();
        lexed = 0;
        depth = 0;
        inQuotes = false;
        malformed = false;
    }

    private List<Piece> split(List<Token> tokens, int number) {
        inQuotes = false;
        List<Piece> pieces = new ArrayList<>();
        int start = 0;
        for (Token token : tokens) {
            if (depth == 0 && token.is(";")) {
                if (!head.isEmpty()) {
                    pieces.add(new Piece(text.substring(start, lexed + token.start()), head.get(0), firstLine));
                }
                start = lexed + token.end();
                firstLine = number;
                head.clear();
            } else {
                if (head.size() < HEAD_TOKENS) {
                    head.add(token.kind() == Token.Kind.WORD || token.is("(") ? token.value() : "");
                }
                depth = Math.max(0, depth + nesting(token));
            }
        }
        text.delete(0, head.isEmpty() ? text.length() : start);
        lexed = text.length();
        return pieces;
    }

    /** A rule's actions are in parentheses, and a routine's may be between BEGIN ATOMIC and END. */
    private int nesting(Token token) {
        boolean block = (token.is("atomic") || token.is("case") || token.is("end"))
                && ROUTINE.matcher(String.join(" ", head)).matches();
        if (!block && !token.is("(") && !token.is(")")) {
            return 0;
        }
        return token.is(")") || token.is("end") ? -1 : 1;
    }

    private Piece takeAll() {
        Piece piece = new Piece(text.toString(), head.isEmpty() ? "" : head.get(0), firstLine);
        clear();
        return piece;
    }
}
