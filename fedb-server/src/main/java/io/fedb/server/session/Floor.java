package io.fedb.server.session;

import io.fedb.protocol.Fid;
import java.util.OptionalLong;

/**
 * An earlier horizon of a probe, which goes into the SQL's text. PostgreSQL guesses that thousands of rows lie above a
 * horizon that is a parameter, and so plans each execution anew. It can see that few lie above this constant.
 */
final class Floor {
    private static final int MIN_DRIFT = 128;
    private static final int MAX_DRIFT = 8192;

    /** PostgreSQL plans the first five executions of a statement in any case. */
    private static final int USES_THAT_PAY = 16;

    private static final int PAUSE = 64;

    private long fid = Long.MAX_VALUE;
    private long uses = USES_THAT_PAY;
    private int paused;

    /** Nothing while the column is written so fast that each new text would serve only a few executions. */
    OptionalLong under(long horizon, long liveValues) {
        long drift = Math.min(MIN_DRIFT + liveValues / 500, MAX_DRIFT) * Fid.STRIDE;
        if (horizon < fid || horizon - fid > drift) {
            if (uses < USES_THAT_PAY && ++paused < PAUSE) {
                return OptionalLong.empty();
            }
            fid = horizon;
            uses = 0;
            paused = 0;
        }
        uses++;
        return OptionalLong.of(fid);
    }
}
