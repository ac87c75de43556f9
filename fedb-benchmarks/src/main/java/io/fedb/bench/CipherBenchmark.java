package io.fedb.bench;

import static io.fedb.bench.Answers.check;
import static io.fedb.bench.Values.BATCH;
import static io.fedb.bench.Values.BATCHES;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * The baseline for {@link StoreBenchmark}: the JDK's AES-256-GCM on each field. It gets every advantage: one Cipher and
 * key, nonces from a counter, a reused output buffer, and fields read in order.
 */
@State(Scope.Thread)
@OperationsPerInvocation(BATCH)
@SuppressWarnings("NullAway.Init") // JMH calls the @Setup method first.
public class CipherBenchmark {
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    @Param
    public Values values = Values.BIGINT;

    private Cipher cipher;
    private SecretKey key;
    private final ByteBuffer output = ByteBuffer.allocate(128);
    private final List<byte[]> sealed = new ArrayList<>();
    private List<byte[]> plain;
    private long nonce;
    private int calls;

    @Setup
    public void sealAll() throws GeneralSecurityException {
        cipher = Cipher.getInstance("AES/GCM/NoPadding");
        KeyGenerator generator = KeyGenerator.getInstance("AES");
        generator.init(256);
        key = generator.generateKey();
        plain = values.all();
        for (byte[] value : plain) {
            sealed.add(Arrays.copyOf(output.array(), seal(value)));
        }
        check(Arrays.equals(plain.get(0), Arrays.copyOf(output.array(), open(sealed.get(0)))));
    }

    @Benchmark
    public int encrypt() throws GeneralSecurityException {
        int bytes = 0;
        for (byte[] value : nextBatch(plain)) {
            bytes += seal(value);
        }
        return bytes;
    }

    @Benchmark
    public int decrypt() throws GeneralSecurityException {
        int bytes = 0;
        for (byte[] field : nextBatch(sealed)) {
            bytes += open(field);
        }
        return bytes;
    }

    private List<byte[]> nextBatch(List<byte[]> all) {
        int start = (calls++ % BATCHES) * BATCH;
        return all.subList(start, start + BATCH);
    }

    private int seal(byte[] value) throws GeneralSecurityException {
        output.putLong(0, ++nonce);
        cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(TAG_BITS, output.array(), 0, NONCE_BYTES));
        return NONCE_BYTES + cipher.doFinal(value, 0, value.length, output.array(), NONCE_BYTES);
    }

    private int open(byte[] field) throws GeneralSecurityException {
        cipher.init(Cipher.DECRYPT_MODE, key, new GCMParameterSpec(TAG_BITS, field, 0, NONCE_BYTES));
        return cipher.doFinal(field, NONCE_BYTES, field.length - NONCE_BYTES, output.array(), 0);
    }
}
