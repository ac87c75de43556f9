/** Flyway's plug-in for FEDB's URLs. */
@NullMarked
package io.fedb.flyway;

import org.jspecify.annotations.NullMarked;
