/** What all parts of the server share. */
@NullMarked
package io.fedb.server;

import org.jspecify.annotations.NullMarked;
