/** Reads PostgreSQL's SQL into trees that remember their tokens. */
@NullMarked
package io.fedb.sql.syntax;

import org.jspecify.annotations.NullMarked;
