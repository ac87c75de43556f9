package io.fedb.protocol.wire;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.plan.CopyScript;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Has the server run a plan once for each row, and give PostgreSQL all the rows in one COPY. */
public record Load(int plan, CopyScript script, List<Row> rows) implements Frontend.Request {
    private static final Pattern ROW_MARK = Pattern.compile(" \\(row (\\d{1,9})\\)$");

    public record Row(List<Value> publicValues, ByteBuffer sealedRequest) {}

    public static Load read(Message in) {
        int plan = in.int32();
        CopyScript script = new CopyScript(in.string(), in.flag(), in.list(in::int32), in.int32());
        return new Load(
                plan,
                script,
                in.longList(() ->
                        new Row(in.list(() -> new Value(script.binary(), in.value())), ByteBuffer.wrap(in.bytes()))));
    }

    /** Has an error say which of the rows it is about. Only the driver may know that row's line. */
    public static ErrorResponse at(int row, ErrorResponse error) {
        return error.withMessage(error.message() + mark(row));
    }

    public static FedbException at(int row, FedbException failure) {
        return new FedbException(failure.sqlState(), failure.getMessage() + mark(row));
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
        out.int32(plan).string(script.sql()).flag(script.binary());
        out.list(script.fields(), out::int32).int32(script.filter());
        out.longList(
                rows,
                row -> out.list(row.publicValues(), value -> out.value(value.bytes()))
                        .int32(row.sealedRequest().remaining())
                        .raw(row.sealedRequest()));
    }

    private static String mark(int row) {
        return " (row " + row + ")";
    }
}
