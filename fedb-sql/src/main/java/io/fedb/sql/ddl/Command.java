package io.fedb.sql.ddl;

import io.fedb.sql.Database;

/** What to do with a statement that {@link Commands} did not refuse. */
public sealed interface Command {
    /** The statement is safe to send exactly as it is. */
    record Relay() implements Command {}

    /** The statement is safe to send as it is unless this, which sends only names, throws. */
    non-sealed interface Check extends Command {
        void verify(Database database);

        /** Whether a statement that has passed, and been sent, could give away more under another search path. */
        default boolean risksPath() {
            return true;
        }
    }

    /** The statement must not be sent: this does its work. It can be run again, and under a newer catalog. */
    non-sealed interface Run extends Command {
        /**
         * Runs the statement and gives its command tag. If this throws, the transaction must be aborted, since part of
         * the work may be done.
         */
        String run(DdlSession session);
    }
}
