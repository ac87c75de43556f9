/** Intel DCAP quotes: their collateral, their verification and the application's policy. */
@NullMarked
package io.fedb.attestation;

import org.jspecify.annotations.NullMarked;
