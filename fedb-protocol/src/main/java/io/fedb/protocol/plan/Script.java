package io.fedb.protocol.plan;

import java.util.List;

/**
 * What the server does for one statement: a SQL statement for each stage of the enclave's program.
 *
 * @param parameterTypes the type OIDs of the public parameters, which each request brings in clear
 * @param pipelined the last step's tail only moves columns, so that it cannot fail and later messages need not wait for it
 * @param onlyReads its SQL does nothing that an error in the tail would have to undo
 */
public record Script(List<Integer> parameterTypes, List<Step> steps, boolean pipelined, boolean onlyReads) {
    /**
     * One SQL statement. The last one's command tag is the whole statement's, with a SELECT's count corrected.
     *
     * @param locking whether it locks the rows that it returns, so that it must not be read ahead of a LIMIT
     * @param reporting whether it is an upsert that leaves its updates to the next step. Its rows are then those that it
     *     gives {@code fedb.report}, and the statement's count is that of both steps
     */
    public record Step(List<Fragment> sql, List<Column> columns, boolean locking, boolean reporting) {}

    /**
     * A column that a step returns.
     *
     * @param typeOid what PostgreSQL must describe it as; otherwise the plan is stale
     * @param output the result column that this one becomes unread, whose format it is then asked for in; or
     *     {@link #BINARY}
     */
    public record Column(int typeOid, int output) {
        public static final int BINARY = -1;
    }
}
