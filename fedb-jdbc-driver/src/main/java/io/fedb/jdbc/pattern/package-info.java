/** Compiles the patterns of {@code to_char} and of regular expressions into forms that the enclave runs with little code. */
@NullMarked
package io.fedb.jdbc.pattern;

import org.jspecify.annotations.NullMarked;
