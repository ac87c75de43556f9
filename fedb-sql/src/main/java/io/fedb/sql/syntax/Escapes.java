package io.fedb.sql.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Decodes the escapes in {@code E'...'}, {@code U&'...'} and {@code U&"..."}. */
final class Escapes {
    /** Marks where a string continues on another line, which ends any escape. No statement can hold this character. */
    static final char BREAK = '\0';

    private final String raw;
    private final int offset;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private int at;
    private char highSurrogate;

    private Escapes(String raw, int offset) {
        this.raw = raw;
        this.offset = offset;
    }

    static String backslash(String raw, int offset) {
        Escapes escapes = new Escapes(raw, offset);
        while (escapes.copyUntil('\\')) {
            escapes.backslashEscape();
        }
        return escapes.text();
    }

    static String unicode(String raw, char escape, int offset) {
        Escapes escapes = new Escapes(raw, offset);
        while (escapes.copyUntil(escape)) {
            if (escapes.accept(escape)) {
                escapes.write(String.valueOf(escape));
            } else {
                escapes.codePoint(escapes.accept('+') ? 6 : 4, "42601");
            }
        }
        return escapes.text();
    }

    private void backslashEscape() {
        int control = "bfnrtv".indexOf(raw.charAt(at));
        if (control >= 0) {
            at++;
            write(String.valueOf("\b\f\n\r\t\013".charAt(control)));
        } else if (accept('u')) {
            codePoint(4, "22025");
        } else if (accept('U')) {
            codePoint(8, "22025");
        } else if (isDigit(at, 8)) {
            bytes.write((int) digits(3, 8));
        } else if (isDigit(at + 1, 16) && accept('x')) {
            bytes.write((int) digits(2, 16));
        } else if (accept('\\')) {
            write("\\");
        }
    }

    private void codePoint(int length, String stateIfShort) {
        int start = at;
        long value = digits(length, 16);
        if (at - start != length) {
            throw new FedbException(stateIfShort, "invalid Unicode escape at character " + (offset + 1));
        }
        boolean low = value >= Character.MIN_LOW_SURROGATE && value <= Character.MAX_LOW_SURROGATE;
        if (value == 0 || value > Character.MAX_CODE_POINT || low != (highSurrogate != 0)) {
            throw Lexer.error("invalid Unicode escape value", offset);
        }
        if (value >= Character.MIN_HIGH_SURROGATE && value <= Character.MAX_HIGH_SURROGATE) {
            highSurrogate = (char) value;
            return;
        }
        int codePoint = low ? Character.toCodePoint(highSurrogate, (char) value) : (int) value;
        highSurrogate = 0;
        write(Character.toString(codePoint));
    }

    private long digits(int most, int radix) {
        long value = 0;
        for (int end = at + most; at < end && isDigit(at, radix); at++) {
            value = value * radix + Character.digit(raw.charAt(at), radix);
        }
        return value;
    }

    /** Copies text up to the next escape character and steps over that; false if there is none. */
    private boolean copyUntil(char escape) {
        int next = raw.indexOf(escape, at);
        if (next != at) {
            write(raw.substring(at, next < 0 ? raw.length() : next).replace(String.valueOf(BREAK), ""));
        }
        at = next + 1;
        return next >= 0;
    }

    private void write(String text) {
        if (highSurrogate != 0) {
            throw Lexer.error("invalid Unicode surrogate pair", offset);
        }
        bytes.writeBytes(text.getBytes(UTF_8));
    }

    private String text() {
        String problem = "invalid byte sequence for encoding \"UTF8\" at character " + (offset + 1);
        try {
            String text = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.toByteArray()))
                    .toString();
            if (text.indexOf('\0') >= 0) {
                throw new FedbException("22021", problem);
            }
            return text;
        } catch (CharacterCodingException e) {
            throw new FedbException("22021", problem, e);
        }
    }

    private boolean accept(char c) {
        boolean found = at < raw.length() && raw.charAt(at) == c;
        at += found ? 1 : 0;
        return found;
    }

    private boolean isDigit(int index, int radix) {
        return index < raw.length() && Lexer.isDigit(raw.charAt(index), radix);
    }
}
