package io.fedb.attestation;

import io.fedb.protocol.FedbException;

/** How every check here fails. */
final class Rejection {
    private Rejection() {}

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw of(otherwise);
        }
    }

    static FedbException of(String reason) {
        return new FedbException("08004", "attestation failed: " + reason);
    }

    interface Decoding<T> {
        T run() throws Exception;
    }

    /** The libraries report bad input by many kinds of exception. */
    static <T> T decoding(String what, Decoding<T> decoding) {
        try {
            return decoding.run();
        } catch (FedbException e) {
            throw e;
        } catch (Exception | StackOverflowError e) {
            throw new FedbException("08004", "attestation failed: " + what + " is malformed", e);
        }
    }
}
