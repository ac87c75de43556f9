package io.fedb.jdbc.session;

import io.fedb.jdbc.value.PackedValues;
import io.fedb.jdbc.value.Values;
import io.fedb.protocol.Type;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Formats;
import io.fedb.protocol.wire.Message;
import io.fedb.sql.Plan;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives pgjdbc the enclave's rows in the formats that it asked for. */
final class RowWriter {
    /** For each column that must be unpacked or turned into text, its type. */
    private final @Nullable Type[] toText;

    private final List<Plan.Output> outputs;
    private final Formats formats;
    private final ZoneId zone;
    private boolean converts;

    RowWriter(List<Plan.Output> outputs, Formats formats, ZoneId zone) {
        this.toText = new Type[outputs.size()];
        this.outputs = outputs;
        this.formats = formats;
        this.zone = zone;
        for (int i = 0; i < toText.length; i++) {
            Type type = outputs.get(i).computed();
            if (type == Type.OPAQUE || (type != null && !formats.isBinary(i) && !Values.sameInText(type))) {
                toText[i] = type;
                converts = true;
            }
        }
    }

    void write(ByteBuffer dataRows, Buffer out) {
        if (!converts) {
            out.raw(dataRows);
            return;
        }
        while (dataRows.hasRemaining()) {
            Message row = Message.next(dataRows);
            out.begin(Backend.DATA_ROW).int16(row.int16());
            for (int i = 0; i < toText.length; i++) {
                Type type = toText[i];
                ByteBuffer value = row.view();
                if (value == null) {
                    out.value(null);
                } else if (type == null) {
                    out.int32(value.remaining()).raw(value);
                } else if (type == Type.OPAQUE) {
                    out.value(PackedValues.unpack(value, outputs.get(i).field().typeOid(), formats.isBinary(i), zone));
                } else {
                    out.value(Values.toText(type, value, zone));
                }
            }
            out.end();
        }
    }
}
