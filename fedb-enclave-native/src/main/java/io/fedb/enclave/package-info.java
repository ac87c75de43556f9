/** The host's view of the trusted core. */
@NullMarked
package io.fedb.enclave;

import org.jspecify.annotations.NullMarked;
