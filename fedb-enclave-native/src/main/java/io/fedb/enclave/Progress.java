package io.fedb.enclave;

import org.jspecify.annotations.Nullable;

/**
 * Where a stage stands after {@link EnclaveSession#advance}.
 *
 * @param sealedRows a message that must reach the driver, which opens every one in order
 * @param rowCount the rows in that message; when an earlier stage is done, the rows that it leaves for the next
 * @param wantedRows the fewest further input rows that could satisfy the tail, or 0 if it needs them all
 */
@SuppressWarnings("ArrayRecordComponent")
public record Progress(byte @Nullable [] sealedRows, int rowCount, State state, long wantedRows) {
    public enum State {
        NEEDS_INPUT,
        HAS_OUTPUT,
        /** May come before the end of the input, when a limit is satisfied. */
        DONE,
        /** A leading probe let too few rows through. The same stage must start again, and will ask for more. */
        REPEAT
    }
}
