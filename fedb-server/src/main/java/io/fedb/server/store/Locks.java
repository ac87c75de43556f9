package io.fedb.server.store;

/** FEDB's advisory locks, as the arguments of PostgreSQL's functions and as conditions on pg_locks. */
final class Locks {
    private static final int CLASS = 0x46454442;

    /** A class for the locks of one {@link Tenure}. */
    static final int TENURE_CLASS = CLASS + 1;

    /** The active server holds it. */
    static final Key SERVER = new Key(CLASS, 0);

    /** Transactions that have written to the log share it. */
    static final Key COMMIT = new Key(CLASS, 1);

    /** A transaction that changes the catalog holds it. */
    static final Key CATALOG = new Key(CLASS, 2);

    /** Every session that works with an enclave shares it, so that a successor can find them. */
    static final Key MEMBER = new Key(TENURE_CLASS, 0);

    /** The rows of pg_locks for this database's advisory locks. */
    static final String HELD = """
            (SELECT * FROM pg_locks WHERE locktype = 'advisory' AND granted AND objsubid = 2
                AND database = (SELECT oid FROM pg_database WHERE datname = current_database())) held
            """;

    record Key(int classId, int objectId) {
        String arguments() {
            return "(" + classId + ", " + objectId + ")";
        }

        String condition() {
            return "(held.classid, held.objid) = " + arguments();
        }
    }

    private Locks() {}

    /** The server shares it while a connection that came with this master key is open. */
    static Key masterKey(int number) {
        return new Key(CLASS, (1 << 16) + (char) number);
    }
}
