package io.fedb.sql.copy;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Value;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/** Turns COPY data, cut anywhere, into rows. Its errors never quote the data. */
public interface CopyReader {
    static CopyReader of(CopyOptions options, Consumer<List<Value>> rows) {
        return options.isBinary() ? new BinaryReader(options.width(), rows) : new LineReader(options, rows);
    }

    void read(ByteBuffer data);

    /** Takes the end of the data. */
    void finish();

    /** The line that is being read, from 1. In binary, each row counts as a line. */
    long line();

    static FedbException malformed(String what) {
        return new FedbException("22P04", what);
    }
}
