/** The fedb command. */
@NullMarked
package io.fedb.cli;

import org.jspecify.annotations.NullMarked;
