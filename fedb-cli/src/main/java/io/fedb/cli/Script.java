package io.fedb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** The lines of a UTF-8 file. A carriage return is data, unless the first line shows that lines end with one. */
final class Script implements Lines {
    private final InputStream in;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private int number;
    private boolean crlf;

    Script(InputStream in) {
        this.in = new BufferedInputStream(in);
    }

    @Override
    public @Nullable String next(String prompt) throws IOException {
        bytes.reset();
        int next;
        while ((next = in.read()) >= 0 && next != '\n') {
            bytes.write(next);
        }
        if (next < 0 && bytes.size() == 0) {
            return null;
        }
        number++;
        String line = decode();
        if (number == 1) {
            crlf = line.endsWith("\r");
            // Read as one line, the rows of a COPY would be taken for SQL.
            if (line.stripTrailing().contains("\r")) {
                throw new IOException("the lines end with a bare carriage return; convert the file to LF or CRLF");
            }
            line = line.startsWith("\uFEFF") ? line.substring(1) : line;
        }
        return crlf && line.endsWith("\r") ? line.substring(0, line.length() - 1) : line;
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private String decode() throws IOException {
        try {
            String line = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.toByteArray()))
                    .toString();
            if (line.indexOf(0) < 0) {
                return line;
            }
        } catch (CharacterCodingException e) {
            // The same advice as for the zeros of UTF-16.
        }
        throw new IOException("line " + number + " is not UTF-8 text; convert the file, as with iconv");
    }
}
