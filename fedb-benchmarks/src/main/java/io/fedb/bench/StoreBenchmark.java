package io.fedb.bench;

import static io.fedb.bench.Answers.check;
import static io.fedb.bench.Values.BATCH;
import static io.fedb.bench.Values.BATCHES;

import io.fedb.enclave.MappingStore;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The mapping store's cost per value, with one JNI call for a batch. */
@State(Scope.Thread)
@OperationsPerInvocation(BATCH)
public class StoreBenchmark {
    private static final int PARTITION = 1;
    private static final int BATCHES_PER_STORE = 1024;

    @Param
    public Values values = Values.BIGINT;

    private final MappingStore filled = new MappingStore();
    private final List<ByteBuffer> packed = new ArrayList<>();
    private final List<ByteBuffer> shuffledFids = new ArrayList<>();
    private final ByteBuffer newFids = Values.direct(BATCH * Long.BYTES);
    private final ByteBuffer read = Values.direct(BATCH * 64);
    private MappingStore growing = new MappingStore();
    private int calls;

    @Setup
    public void fill() {
        List<byte[]> all = values.all();
        long[] fids = new long[all.size()];
        for (int start = 0; start < all.size(); start += BATCH) {
            ByteBuffer batch = values.pack(all.subList(start, start + BATCH));
            packed.add(batch);
            filled.put(PARTITION, values.type(), batch, BATCH, newFids);
            newFids.asLongBuffer().get(fids, start, BATCH);
        }
        List<Integer> order = IntStream.range(0, all.size()).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(order, new Random(1));
        for (int start = 0; start < all.size(); start += BATCH) {
            List<Integer> wanted = order.subList(start, start + BATCH);
            ByteBuffer batch = Values.direct(BATCH * Long.BYTES);
            wanted.forEach(i -> batch.putLong(fids[i]));
            shuffledFids.add(batch);
            int length = filled.get(PARTITION, values.type(), batch, BATCH, read);
            check(read.slice(0, length)
                    .equals(values.pack(wanted.stream().map(all::get).toList())));
        }
    }

    /** Reads FIDs in random order. */
    @Benchmark
    public int get() {
        return filled.get(PARTITION, values.type(), shuffledFids.get(calls++ % BATCHES), BATCH, read);
    }

    /** Grows a store from empty to a million values, over and over. Allocating and freeing it are in the time. */
    @Benchmark
    public void put() {
        if (calls % BATCHES_PER_STORE == 0) {
            growing.close();
            growing = new MappingStore();
        }
        growing.put(PARTITION, values.type(), packed.get(calls++ % BATCHES), BATCH, newFids);
    }

    @TearDown
    public void close() {
        filled.close();
        growing.close();
    }
}
