package io.fedb.protocol.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.fedb.protocol.FedbException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DirectionTest {
    private static final byte KIND = 'R';

    private final Direction sender = new Direction(new byte[32]);
    private final Direction receiver = new Direction(new byte[32]);

    @Test
    void sizesFallIntoClasses() {
        assertThat(IntStream.of(4, 128, 129, 4096, 4097, 8192, 8193).map(Direction::sizeClass))
                .containsExactly(128, 128, 256, 4096, 4608, 8192, 9216);
    }

    @Test
    void onlyTheNextUnalteredMessageOpens() {
        byte[] first = sender.seal(KIND, Direction.message(4).putInt(1));
        byte[] second = sender.seal(KIND, Direction.message(4).putInt(2));
        assertRefused(second);
        for (int i = 0; i < first.length; i++) {
            byte[] altered = first.clone();
            altered[i] ^= 1;
            assertRefused(altered);
            assertRefused(Arrays.copyOf(first, i));
        }
        assertThat(receiver.open(KIND, ByteBuffer.wrap(first)).getInt()).isEqualTo(1);
        assertRefused(first);
        assertThat(receiver.open(KIND, ByteBuffer.wrap(second)).getInt()).isEqualTo(2);
    }

    private void assertRefused(byte[] message) {
        assertThatExceptionOfType(FedbException.class).isThrownBy(() -> receiver.open(KIND, ByteBuffer.wrap(message)));
    }
}
