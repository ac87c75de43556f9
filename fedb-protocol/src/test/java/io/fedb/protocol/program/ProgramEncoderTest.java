package io.fedb.protocol.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.protocol.Type;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgramEncoderTest {
    /** The log and the pages store these. Programs are never stored, so their other codes can change. */
    @Test
    void typeCodesAreFrozen() {
        assertThat(Arrays.toString(Type.values()))
                .startsWith("[BOOLEAN, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, NUMERIC, CHAR, VARCHAR, TEXT, BYTEA, "
                        + "UUID, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, OPAQUE, INTERVAL");
    }

    @Test
    void writesFieldsInOrder() {
        Expr fitted = new Expr.Call(Op.FIT, Type.TEXT, 14, List.of(new Expr.Argument(0, Type.TEXT)));
        assertThat(HexFormat.of().formatHex(ProgramEncoder.encode(put(fitted))))
                .isEqualTo("02" + "00000001" + "0900" + "00000000" + "00000001"
                        + "00000001" + "00" + "00000005" + "09031c" + "0000000e" + "00000001" + "0901" + "00000000"
                        + "00000000" + "00000000");
    }

    @Test
    void refusesATreeThatSharingHasMadeHuge() {
        Expr doubled = new Expr.Argument(0, Type.TEXT);
        for (int i = 0; i < 60; i++) {
            doubled = new Expr.Call(Op.CONCAT, Type.TEXT, doubled, doubled);
        }
        Program program = put(doubled);
        assertThatThrownBy(() -> ProgramEncoder.encode(program)).hasMessageContaining("too large");
    }

    private static Program put(Expr value) {
        return new Program(
                List.of(new Program.ArgumentType(Type.TEXT, false)),
                List.of(),
                List.of(new Program.Stage(List.of(new Slot.Put(5, value)), List.of(), List.of())));
    }
}
