/** Types, identifiers and errors that every part of FEDB shares. */
@NullMarked
package io.fedb.protocol;

import org.jspecify.annotations.NullMarked;
