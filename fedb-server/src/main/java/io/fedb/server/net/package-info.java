/** Sessions over Netty: fedb-server. */
@NullMarked
package io.fedb.server.net;

import org.jspecify.annotations.NullMarked;
