package io.fedb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.cli.Splitter.Piece;
import io.fedb.sql.syntax.Token;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyOperation;
import org.postgresql.copy.CopyOut;
import org.postgresql.core.BaseConnection;

/** COPY to and from the client in fedb sql. */
record ShellCopy(BaseConnection connection, Results results) {
    private static final String END_OF_DATA = "\\.";

    /** False if it is no COPY to or from the client. */
    boolean run(Piece piece, Lines lines, @Nullable InputStream copyData) throws SQLException, IOException {
        String sql = piece.sql();
        List<Token> tokens = piece.tokens();
        for (int i = 1; i < tokens.size(); i++) {
            if (tokens.get(i - 1).is("to") && tokens.get(i).is("stdout")) {
                copyOut(sql);
                return true;
            }
            if (tokens.get(i - 1).is("from") && tokens.get(i).is("stdin")) {
                long count = copyData != null ? connection.getCopyAPI().copyIn(sql, copyData) : copyIn(sql, lines);
                results.remark("OK, " + Results.rows(count));
                return true;
            }
        }
        return false;
    }

    private void copyOut(String sql) throws SQLException, IOException {
        CopyOut copy = connection.getCopyAPI().copyOut(sql);
        boolean text = copy.getFormat() == 0;
        long count = 0;
        for (byte[] row; (row = copy.readFromCopy()) != null; ) {
            results.out().print(text ? utf8(row) : "");
            if (++count % Results.BATCH_ROWS == 0) {
                results.requireWritten();
            }
        }
        results.requireWritten();
        if (!text) {
            throw new SQLException("fedb sql writes only text; use FORMAT csv or text", "0A000");
        }
    }

    private static String utf8(byte[] row) throws IOException {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(row)).toString();
        } catch (CharacterCodingException e) {
            throw new IOException("fedb sql writes only UTF-8; leave ENCODING out", e);
        }
    }

    /** Takes all the data even after an error: read as SQL, it would be sent in clear. */
    private long copyIn(String sql, Lines lines) throws SQLException, IOException {
        CopyIn copy = null;
        boolean ended = false;
        try {
            copy = connection.getCopyAPI().copyIn(sql);
            for (String line; (line = dataLine(lines)) != null; ) {
                byte[] row = (line + "\n").getBytes(UTF_8);
                copy.writeToCopy(row, 0, row.length);
            }
            ended = true;
            return copy.endCopy();
        } catch (SQLException e) {
            while (!ended && lines instanceof Prompt) {
                ended = dataLine(lines) == null;
            }
            throw e;
        } finally {
            abandon(copy);
        }
    }

    private static @Nullable String dataLine(Lines lines) throws IOException {
        String line = lines.next("rows, then \\. > ");
        return line == null || line.stripTrailing().equals(END_OF_DATA) ? null : line;
    }

    private static void abandon(@Nullable CopyOperation copy) throws SQLException {
        if (copy != null && copy.isActive()) {
            copy.cancelCopy();
        }
    }
}
