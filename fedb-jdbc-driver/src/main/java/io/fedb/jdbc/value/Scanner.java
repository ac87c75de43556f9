package io.fedb.jdbc.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Locale;

/** A position in a value's text, which has no NUL. White space around the text is skipped. */
final class Scanner {
    /** What {@link #peek} gives past the end. */
    static final int END = 0;

    /** Numbers stop growing here, far above every field's range. */
    private static final long HUGE = 1L << 40;

    private final byte[] text;
    private final int end;
    private int position;

    Scanner(byte[] text) {
        int length = text.length;
        while (length > 0 && isSpace(text[length - 1])) {
            length--;
        }
        this.text = text;
        this.end = length;
        skipSpace();
    }

    static boolean isSpace(int c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    static boolean isLetter(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    int position() {
        return position;
    }

    boolean atEnd() {
        return position == end;
    }

    int peek() {
        return peek(0);
    }

    int peek(int ahead) {
        return position + ahead < end ? text[position + ahead] & 0xff : END;
    }

    int next() {
        return atEnd() ? END : text[position++] & 0xff;
    }

    boolean accept(char c) {
        boolean found = peek() == c;
        if (found) {
            position++;
        }
        return found;
    }

    /** Takes an optional sign, and tells whether it was a minus. */
    boolean minus() {
        return !accept('+') && accept('-');
    }

    boolean skipSpace() {
        int start = position;
        while (isSpace(peek())) {
            position++;
        }
        return position > start;
    }

    /** How many digits come next. */
    int digitsAhead() {
        int count = 0;
        while (isDigit(peek(count))) {
            count++;
        }
        return count;
    }

    /** Takes the digits that come next, and gives their count. */
    int skipDigits() {
        int count = digitsAhead();
        position += count;
        return count;
    }

    /** Takes that many digits as a number. */
    long number(int digits) {
        long value = 0;
        for (int i = 0; i < digits; i++) {
            value = Math.min(value * 10 + text[position++] - '0', HUGE);
        }
        return value;
    }

    /** The text from there to the position, in lower case. */
    String since(int start) {
        return lowerCase(start, position);
    }

    /** The text that is left, in lower case. */
    String rest() {
        return lowerCase(position, end);
    }

    private String lowerCase(int from, int to) {
        return new String(text, from, to - from, ISO_8859_1).toLowerCase(Locale.ROOT);
    }
}
