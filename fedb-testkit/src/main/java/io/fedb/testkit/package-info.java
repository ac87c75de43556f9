/**
 * A throwaway PostgreSQL and FEDB, as real processes on loopback.
 *
 * <pre>{@code
 * try (LocalPostgres postgres = LocalPostgres.start();
 *         LocalFedb fedb = LocalFedb.init(postgres, "clinic").serve();
 *         Connection connection = DriverManager.getConnection(fedb.url())) {
 *     ...
 * }
 * }</pre>
 */
@NullMarked
package io.fedb.testkit;

import org.jspecify.annotations.NullMarked;
