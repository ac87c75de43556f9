/** The driver's end of the sealed channel to the enclave. */
@NullMarked
package io.fedb.protocol.channel;

import org.jspecify.annotations.NullMarked;
