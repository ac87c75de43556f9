/** Recovery and checkpoints: the server's part in moving values between the enclave and the schema fedb. */
@NullMarked
package io.fedb.server.checkpoint;

import org.jspecify.annotations.NullMarked;
