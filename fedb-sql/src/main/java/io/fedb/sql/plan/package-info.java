/** Divides a bound statement between PostgreSQL and the enclave. */
@NullMarked
package io.fedb.sql.plan;

import org.jspecify.annotations.NullMarked;
