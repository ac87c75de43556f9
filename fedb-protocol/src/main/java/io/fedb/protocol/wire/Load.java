package io.fedb.protocol.wire;

import io.fedb.protocol.plan.CopyScript;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Has the enclave store a batch of rows, and the server give them to PostgreSQL in one COPY.
 *
 * @param publicValues those of each row in turn, as in a DataRow
 */
public record Load(CopyScript script, int rows, ByteBuffer publicValues, ByteBuffer sealedBatch)
        implements Frontend.Request {
    /** The enclave writes it too. */
    private static final Pattern ROW_MARK = Pattern.compile(" \\(row (\\d{1,9})\\)$");

    public static Load read(Message in) {
        CopyScript script = new CopyScript(in.string(), in.flag(), in.list(in::int32), in.int32());
        return new Load(script, in.int32(), ByteBuffer.wrap(in.bytes()), in.rest());
    }

    /** Has an error say which of the rows it is about. Only the driver may know that row's line. */
    public static ErrorResponse at(int row, ErrorResponse error) {
        return error.withMessage(error.message() + " (row " + row + ")");
    }

    /** Puts a description of the row in the place of its number, if the error has one. */
    public static ErrorResponse describeRow(ErrorResponse error, IntFunction<String> description) {
        Matcher mark = ROW_MARK.matcher(error.message());
        return mark.find()
                ? error.withMessage(
                        error.message().substring(0, mark.start()) + description.apply(Integer.parseInt(mark.group(1))))
                : error;
    }

    @Override
    public char type() {
        return Extension.LOAD;
    }

    @Override
    public void writeFields(Buffer out) {
        out.string(script.sql()).flag(script.binary());
        out.list(script.fields(), out::int32).int32(script.filter());
        out.int32(rows).int32(publicValues.remaining()).raw(publicValues).raw(sealedBatch);
    }
}
