package io.fedb.protocol.plan;

/** A piece of the SQL that PostgreSQL gets. */
public sealed interface Fragment {
    record Text(String sql) implements Fragment {}

    /** One of the script's public parameters. */
    record Parameter(int index) implements Fragment {}

    /**
     * The value of one of the stage's slots.
     *
     * @param typeOid what PostgreSQL is told the value is: bigint, uuid, or in a later stage an array type
     */
    record Slot(int index, int typeOid) implements Fragment {}

    /**
     * A condition that holds for at least the rows whose FID the probe slot found or could not yet see. The tail must
     * test the rows again.
     *
     * @param column SQL for the FID
     * @param locking whether the rows get locked, in which case a broad probe is still worth its cost
     * @param orNull whether it must hold for NULL too, unless the slot stopped before the NULLs
     */
    record Probe(int index, String column, boolean locking, Access access, boolean orNull) implements Fragment {
        /** How PostgreSQL can find the rows of some FIDs. */
        public enum Access {
            SCAN,
            INDEX,
            /** By an index, in a statement whose plan for other tables depends on how many rows there are. */
            INDEX_IN_JOIN
        }
    }
}
