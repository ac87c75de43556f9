/** The enclave of one database, and the durable state that it keeps there. */
@NullMarked
package io.fedb.server.store;

import org.jspecify.annotations.NullMarked;
