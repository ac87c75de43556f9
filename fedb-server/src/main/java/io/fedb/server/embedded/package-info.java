/** Sessions on the application's own threads. */
@NullMarked
package io.fedb.server.embedded;

import org.jspecify.annotations.NullMarked;
