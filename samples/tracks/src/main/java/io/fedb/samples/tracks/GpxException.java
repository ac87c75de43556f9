package io.fedb.samples.tracks;

/** Says what is wrong with a file, for whoever sent it. It may quote the file, so it is not for a log. */
public final class GpxException extends Exception {
    private static final long serialVersionUID = 1;

    GpxException(String message) {
        super(message);
    }
}
