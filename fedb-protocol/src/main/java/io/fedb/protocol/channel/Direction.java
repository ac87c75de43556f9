package io.fedb.protocol.channel;

import io.fedb.protocol.FedbException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The key and counter of one direction of a channel. Not thread-safe. */
@SuppressWarnings("ByteBufferBackingArray") // Heap buffers only, with their offsets applied.
final class Direction {
    private static final int HEADER = 1 + Long.BYTES;
    private static final int TAG = 16;
    private static final int NONCE = 12;

    private final SecretKeySpec key;
    private final Cipher cipher;
    private long counter;

    Direction(byte[] key) {
        this.key = new SecretKeySpec(key, "AES");
        try {
            this.cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM has no AES-GCM", e);
        }
    }

    /** Powers of two from 128 to 4096, then eight steps to each doubling. */
    static int sizeClass(int length) {
        int below = Integer.highestOneBit(Math.max(length, 128) - 1);
        int step = below < 4096 ? 2 * below : below / 8;
        return (length + step - 1) / step * step;
    }

    /** A padded message, positioned where the caller is to write a payload of the given length. */
    static ByteBuffer message(int payloadLength) {
        return message(payloadLength, 0);
    }

    /** Likewise, in the size class of a payload that is so much longer. */
    static ByteBuffer message(int payloadLength, int padding) {
        return ByteBuffer.allocate(HEADER + sizeClass(Integer.BYTES + payloadLength + padding) + TAG)
                .position(HEADER)
                .putInt(payloadLength);
    }

    /** The number of the last message sealed or opened. */
    long counter() {
        return counter;
    }

    /** Encrypts a {@link #message} in place. */
    byte[] seal(byte kind, ByteBuffer message) {
        byte[] bytes = message.put(0, kind).putLong(1, ++counter).array();
        try {
            start(Cipher.ENCRYPT_MODE, kind, counter);
            cipher.doFinal(bytes, HEADER, bytes.length - HEADER - TAG, bytes, HEADER);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("AES-GCM failed", e);
        }
        CipherWarmUp.afterMessage(bytes.length);
        return bytes;
    }

    /** Gives the payload of the next message, which must be of the given kind. */
    ByteBuffer open(byte kind, ByteBuffer sealed) {
        ByteBuffer in = sealed.slice();
        if (in.remaining() < HEADER + Integer.BYTES + TAG || in.get() != kind || in.getLong() != counter + 1) {
            throw new FedbException("08P01", "a message from the enclave is missing, repeated or malformed");
        }
        ByteBuffer plain = ByteBuffer.allocate(in.remaining() - TAG);
        try {
            start(Cipher.DECRYPT_MODE, kind, counter + 1);
            cipher.doFinal(in.array(), in.arrayOffset() + HEADER, in.remaining(), plain.array());
        } catch (GeneralSecurityException e) {
            throw new FedbException("08P01", "a message from the enclave is not authentic", e);
        }
        counter++;
        CipherWarmUp.afterMessage(plain.capacity());
        return plain.slice(Integer.BYTES, plain.getInt(0));
    }

    private void start(int mode, byte kind, long number) throws GeneralSecurityException {
        ByteBuffer nonce = ByteBuffer.allocate(NONCE).put(NONCE - HEADER, kind).putLong(NONCE - Long.BYTES, number);
        cipher.init(mode, key, new GCMParameterSpec(8 * TAG, nonce.array()));
    }
}
