/** JMH benchmarks of FEDB against plaintext PostgreSQL and against a cipher per field. {@link Report} runs them. */
@NullMarked
package io.fedb.bench;

import org.jspecify.annotations.NullMarked;
