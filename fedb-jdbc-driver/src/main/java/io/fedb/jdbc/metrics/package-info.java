/** What the driver counts, for a metrics library to read. */
@NullMarked
package io.fedb.jdbc.metrics;

import org.jspecify.annotations.NullMarked;
