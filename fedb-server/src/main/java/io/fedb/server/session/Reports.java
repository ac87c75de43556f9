package io.fedb.server.session;

import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Message;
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
        Message fields = recordIn(report.message());
        int count = fields.int32();
        out.begin(Backend.DATA_ROW).int16(width);
        for (int column = 0; column < width; column++) {
            if (column < count) {
                // Each field starts with its type, and goes on as in a DataRow.
                fields.int32();
                out.value(fields.value());
            } else {
                out.int32(-1);
            }
        }
        out.end();
        return true;
    }

    private static Message recordIn(String hex) {
        try {
            byte[] record = HexFormat.of().parseHex(hex);
            Buffer framed = new Buffer();
            framed.begin(Backend.NOTICE).raw(record, 0, record.length).end();
            return Message.next(framed.view());
        } catch (IllegalArgumentException e) {
            throw Message.violation("a row that fedb.report gave is malformed");
        }
    }
}
