package io.fedb.server.session;

import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Message;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/** Reads the notices of {@code fedb.report}, each of which holds a record in PostgreSQL's binary format. */
final class Reports {
    private static final String SQL_STATE = "01FED";

    private Reports() {}

    /** Writes the notice as a DataRow, with NULL for the columns past the record's end. False for any other notice. */
    static boolean toRow(Message notice, int width, Buffer out) {
        ErrorResponse report = ErrorResponse.read(notice);
        if (!report.sqlState().equals(SQL_STATE)) {
            return false;
        }
        ByteBuffer fields = ByteBuffer.wrap(HexFormat.of().parseHex(report.message()));
        int count = fields.getInt();
        out.begin(Backend.DATA_ROW).int16(width);
        for (int column = 0; column < width; column++) {
            if (column < count) {
                // Each field starts with its type, and goes on as in a DataRow.
                int start = fields.position() + Integer.BYTES;
                int size = Integer.BYTES + Math.max(fields.getInt(start), 0);
                out.raw(fields.slice(start, size));
                fields.position(start + size);
            } else {
                out.int32(-1);
            }
        }
        out.end();
        return true;
    }
}
