/** Gives an application's tests a real PostgreSQL with embedded FEDB: see {@link io.fedb.spring.test.EmbeddedFedb}. */
@NullMarked
package io.fedb.spring.test;

import org.jspecify.annotations.NullMarked;
