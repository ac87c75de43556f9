package io.fedb.enclave;

import static io.fedb.enclave.Values.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.protocol.Fid;
import io.fedb.protocol.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MappingStoreTest {
    private final MappingStore store = new MappingStore();
    private final ByteBuffer values = direct(64);
    private final ByteBuffer fids = direct(16);
    private final ByteBuffer out = direct(64);

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void fixedSizeValuesComeBackUntilDeleted() {
        store.put(3, Type.BIGINT, values.putLong(7).putLong(-8), 2, fids);
        assertThat(fids.getLong(8)).isEqualTo(Fid.of(3, 1));
        assertThat(store.get(3, Type.BIGINT, fids, 2, out)).isEqualTo(16);
        assertThat(out).isEqualTo(values.clear());
        store.delete(3, Type.BIGINT, fids, 2);
        assertFails("XX001", () -> store.get(3, Type.BIGINT, fids, 1, out));
    }

    @Test
    void otherValuesFollowTheirLengths() {
        store.put(1, Type.TEXT, values.putInt(0).putInt(5).put(Values.text("hello")), 2, fids);
        assertThat(store.get(1, Type.TEXT, fids, 2, out)).isEqualTo(13);
        assertThat(out).isEqualTo(values.clear());
    }

    @Test
    void buffersAreChecked() {
        assertFails("08P01", () -> store.put(1, Type.BIGINT, values, 3, fids));
        assertFails("08P01", () -> store.put(1, Type.BIGINT, values, -1, fids));
        assertFails("08P01", () -> store.put(1, Type.BIGINT, ByteBuffer.allocate(8), 1, fids));
        assertFails("08P01", () -> store.put(2, Type.TEXT, values.putInt(0, -1), 1, fids));
        store.put(1, Type.BIGINT, values, 2, fids);
        assertFails("08P01", () -> store.get(1, Type.BIGINT, fids, 2, direct(15)));
        store.close();
        assertFails("08006", () -> store.get(1, Type.BIGINT, fids, 2, out));
    }

    @Test
    void enclavesValuesAreOutOfReach() {
        try (Enclave enclave = Client.start(0)) {
            fids.putLong(0, Client.of(enclave).put(1, Type.BIGINT, Values.bigint(5))[0]);
            assertFails("XX001", () -> store.get(1, Type.BIGINT, fids, 1, out));
        }
    }

    private static ByteBuffer direct(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
    }
}
