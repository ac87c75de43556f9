package io.fedb.enclave;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

record EnclaveSweeper(long enclave) implements Sweeper {
    @Override
    public List<Partition> partitions() {
        ByteBuffer out = Boundary.call(Boundary.LIST_PARTITIONS, enclave, 0, Boundary.NO_INPUT);
        List<Partition> partitions = new ArrayList<>();
        while (out.hasRemaining()) {
            partitions.add(new Partition(out.getShort(), out.getLong(), out.getLong()));
        }
        return partitions;
    }

    @Override
    public long[] liveSlots(int partition, long from) {
        ByteBuffer out = Boundary.call(Boundary.LIST_SLOTS, enclave, partition, from, false, Boundary.NO_INPUT);
        long[] groups = new long[out.remaining() / Long.BYTES];
        out.asLongBuffer().get(groups);
        return groups;
    }

    @Override
    public void free(int partition, long[] groups) {
        ByteBuffer in = ByteBuffer.allocate(groups.length * Long.BYTES);
        in.asLongBuffer().put(groups);
        Boundary.call(Boundary.FREE_SLOTS, enclave, partition, in);
    }
}
