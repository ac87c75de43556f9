package io.fedb.protocol.wire;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A blocking connection that carries messages. One thread uses it at a time, but any may close it. */
public interface Link extends AutoCloseable {
    Buffer outbox();

    Buffer inbox();

    /** Sends what is in the outbox. */
    void flush() throws IOException;

    /** Blocks until the inbox has grown. */
    void fill() throws IOException;

    /** Adds to the inbox whatever has arrived, without blocking. */
    void poll() throws IOException;

    /** Notes, from any thread, that PostgreSQL is being asked to cancel the running statement. */
    default void cancel() {}

    /** Frees what the link holds. Its streams are their owner's to close. */
    @Override
    default void close() {}

    static Link over(InputStream in, OutputStream out, Buffer inbox, Buffer outbox) {
        return new Link() {
            @Override
            public Buffer outbox() {
                return outbox;
            }

            @Override
            public Buffer inbox() {
                return inbox;
            }

            @Override
            public void flush() throws IOException {
                outbox.moveTo(out);
            }

            @Override
            public void fill() throws IOException {
                if (!inbox.readFrom(in)) {
                    throw new EOFException("the connection was closed");
                }
            }

            @Override
            public void poll() throws IOException {
                if (in.available() > 0) {
                    fill();
                }
            }
        };
    }
}
