/** PostgreSQL's wire protocol, and the messages that FEDB adds to it. */
@NullMarked
package io.fedb.protocol.wire;

import org.jspecify.annotations.NullMarked;
