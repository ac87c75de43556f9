package io.fedb.protocol.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.protocol.FedbException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BufferTest {
    @Test
    void writesPostgresBytesBehindUnreadOnes() {
        Buffer buffer = new Buffer().int32(7);
        buffer.discard(2);
        new Frontend.Parse("s", "é", List.of(23)).write(buffer);
        byte[] bytes = new byte[buffer.size()];
        buffer.moveTo(bytes, 0, bytes.length);
        assertThat(HexFormat.of().formatHex(bytes))
                .isEqualTo("0007" + "500000000f" + "7300" + "c3a900" + "000100000017");
    }

    @Test
    void messagesSurviveBeingSplitAnywhere() {
        Random random = new Random(1);
        Buffer sender = new Buffer();
        List<byte[]> sent = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            byte[] payload = new byte[random.nextInt(1 << random.nextInt(22))];
            random.nextBytes(payload);
            sent.add(payload);
            sender.begin('d').value(payload).end();
        }
        Buffer receiver = new Buffer();
        List<byte[]> received = new ArrayList<>();
        byte[] chunk = new byte[1 << 16];
        while (!sender.isEmpty()) {
            receiver.raw(chunk, 0, sender.moveTo(chunk, 0, 1 + random.nextInt(1 << random.nextInt(17))));
            for (Message message; (message = receiver.poll()) != null; ) {
                received.add(message.bytes());
            }
        }
        assertThat(received).containsExactlyElementsOf(sent);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 3, Integer.MAX_VALUE})
    void refusesAnImpossibleLength(int length) {
        assertThatThrownBy(new Buffer().int8('Q').int32(length)::peek).isInstanceOf(FedbException.class);
    }

    @Test
    void aFieldCannotReachIntoTheNextMessage() {
        Buffer buffer = new Buffer();
        buffer.begin('B').int32(4).end();
        buffer.begin('S').end();
        assertThatThrownBy(buffer.poll()::bytes).hasMessageContaining("cut short");
    }
}
