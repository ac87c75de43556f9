/** Converts between PostgreSQL's text formats and the binary ones, which are all that the enclave speaks. */
@NullMarked
package io.fedb.jdbc.value;

import org.jspecify.annotations.NullMarked;
