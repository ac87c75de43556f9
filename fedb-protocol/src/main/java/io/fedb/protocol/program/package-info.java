/** The enclave's half of a plan. The driver seals it, so that only a key holder can have one run. */
@NullMarked
package io.fedb.protocol.program;

import org.jspecify.annotations.NullMarked;
