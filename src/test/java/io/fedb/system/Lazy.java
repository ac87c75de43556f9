package io.fedb.system;

import java.util.concurrent.Callable;

/** A value made on first use. A failure is kept too, so that a broken set-up is not tried again by every test. */
final class Lazy<T> {
    private final Callable<T> maker;
    private T value;
    private Exception failure;

    Lazy(Callable<T> maker) {
        this.maker = maker;
    }

    synchronized T get() {
        if (value == null && failure == null) {
            try {
                value = maker.call();
            } catch (Exception e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw new IllegalStateException("Set-up failed", failure);
        }
        return value;
    }
}
