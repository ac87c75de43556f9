/** The application's keys. */
@NullMarked
package io.fedb.jdbc.key;

import org.jspecify.annotations.NullMarked;
