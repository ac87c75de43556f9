package io.fedb.enclave;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * About a megabyte of a checkpoint.
 *
 * @param manifest null, except in the last step
 * @param obsolete the ids of blocks that the manifest no longer needs, and which may not exist
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record CheckpointStep(List<Block> blocks, @Nullable Block manifest, long[] obsolete) {
    public record Block(long id, byte[] sealed) {
        private static Block read(ByteBuffer in) {
            return new Block(in.getLong(), Boundary.bytes(in, in.getInt()));
        }
    }

    static CheckpointStep read(ByteBuffer in) {
        List<Block> blocks = new ArrayList<>();
        for (int end = in.getInt() + in.position(); in.position() < end; ) {
            blocks.add(Block.read(in));
        }
        Block manifest = in.hasRemaining() ? Block.read(in) : null;
        long[] obsolete = LongStream.generate(in::getLong)
                .limit(in.remaining() / Long.BYTES)
                .toArray();
        return new CheckpointStep(blocks, manifest, obsolete);
    }
}
