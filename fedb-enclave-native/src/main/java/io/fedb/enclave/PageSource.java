package io.fedb.enclave;

/** Where the enclave gets the blocks of the last checkpoint. It asks in the middle of calls, on any of their threads. */
public interface PageSource {
    /** Gives each block after its length, which is 0 if it is missing. It must not call the enclave. */
    byte[] read(long[] ids);
}
