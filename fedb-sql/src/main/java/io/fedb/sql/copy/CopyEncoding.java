package io.fedb.sql.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Locale;

/** The encoding of COPY's lines: UTF-8, or one that has a byte for each character and agrees with ASCII. */
record CopyEncoding(Charset charset) {
    /** Like PostgreSQL, it ignores case and punctuation in the name. */
    static CopyEncoding named(String name) {
        String java = name.toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]", "")
                .replaceFirst("^win(dows)?(125[0-8])$", "windows-$2")
                .replaceFirst("^iso8859", "iso-8859-")
                .replaceFirst("^koi8", "koi8-");
        if (!java.matches("utf8|latin[1-59]|(windows|iso-8859|koi8)-.+") || !Charset.isSupported(java)) {
            throw FedbException.unsupported(
                    "COPY with the encoding " + name + " is not supported with confidential columns");
        }
        return new CopyEncoding(Charset.forName(java));
    }

    boolean isUtf8() {
        return charset.equals(UTF_8);
    }

    ByteBuffer toUtf8(ByteBuffer text) {
        try {
            return isUtf8() ? text : UTF_8.encode(charset.newDecoder().decode(text));
        } catch (CharacterCodingException e) {
            throw new FedbException("22P05", "a byte is no character in the encoding " + charset);
        }
    }
}
