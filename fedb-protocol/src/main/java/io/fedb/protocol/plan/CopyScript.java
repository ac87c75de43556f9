package io.fedb.protocol.plan;

import java.util.List;

/**
 * How the server turns a batch, and the slots that the enclave gave for it, into the rows of a COPY.
 *
 * @param sql a COPY FROM STDIN, in the text or the binary format
 * @param fields for each column the index of a slot, {@link #PUBLIC} or {@link #NULL}
 * @param filter the slot that is NULL for a row that is left out, or {@link #NULL} if none is
 */
public record CopyScript(String sql, boolean binary, List<Integer> fields, int filter) {
    /** The row's next public value. */
    public static final int PUBLIC = -1;

    public static final int NULL = -2;
}
