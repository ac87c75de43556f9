/** Resolves a statement's names, and finds which of its parts are confidential. */
@NullMarked
package io.fedb.sql.bind;

import org.jspecify.annotations.NullMarked;
