/** One client's connection, as a state machine over buffers that does no I/O of its own. */
@NullMarked
package io.fedb.server.session;

import org.jspecify.annotations.NullMarked;
