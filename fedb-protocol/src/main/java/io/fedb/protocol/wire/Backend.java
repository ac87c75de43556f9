package io.fedb.protocol.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The messages that PostgreSQL sends to a client. */
public final class Backend {
    public static final char AUTHENTICATION = 'R';
    public static final char BIND_COMPLETE = '2';
    public static final char CLOSE_COMPLETE = '3';
    public static final char COMMAND_COMPLETE = 'C';
    public static final char COPY_DATA = 'd';
    public static final char COPY_DONE = 'c';
    public static final char COPY_IN = 'G';
    public static final char COPY_OUT = 'H';
    public static final char DATA_ROW = 'D';
    public static final char EMPTY_QUERY = 'I';
    public static final char ERROR = 'E';
    public static final char KEY_DATA = 'K';
    public static final char NO_DATA = 'n';
    public static final char NOTICE = 'N';
    public static final char NOTIFICATION = 'A';
    public static final char PARAMETER_DESCRIPTION = 't';
    public static final char PARAMETER_STATUS = 'S';
    public static final char PARSE_COMPLETE = '1';
    public static final char PORTAL_SUSPENDED = 's';
    public static final char READY = 'Z';
    public static final char ROW_DESCRIPTION = 'T';

    private Backend() {}

    /** Whether a message of this type can come at any time, and answers nothing. */
    public static boolean isAsynchronous(char type) {
        return type == NOTICE || type == NOTIFICATION || type == PARAMETER_STATUS;
    }

    /** Whether a message of type {@code reply} is the last of a successful answer to one of type {@code request}. */
    static boolean completes(char request, char reply) {
        return switch (request) {
            case Frontend.PARSE -> reply == PARSE_COMPLETE;
            case Frontend.BIND -> reply == BIND_COMPLETE;
            case Frontend.CLOSE -> reply == CLOSE_COMPLETE;
            case Frontend.DESCRIBE -> reply == ROW_DESCRIPTION || reply == NO_DATA;
            case Frontend.EXECUTE, Extension.RUN, Extension.LOAD, Extension.STORE_CATALOG ->
                reply == COMMAND_COMPLETE || reply == PORTAL_SUSPENDED || reply == EMPTY_QUERY;
            default -> reply == READY;
        };
    }

    /** Whether a ReadyForQuery says that no transaction is open. */
    public static boolean isIdle(Message ready) {
        return ready.rewind().int8() == 'I';
    }

    public static void writeEmpty(Buffer out, char type) {
        out.begin(type).end();
    }

    public static void writeCommandComplete(Buffer out, String tag) {
        out.begin(COMMAND_COMPLETE).string(tag).end();
    }

    public static void writeParameterDescription(Buffer out, List<Integer> types) {
        out.begin(PARAMETER_DESCRIPTION).list(types, out::int32).end();
    }

    /** Writes a RowDescription, or NoData if there are no fields. */
    public static void writeFields(Buffer out, List<Field> fields, Formats formats) {
        if (fields.isEmpty()) {
            writeEmpty(out, NO_DATA);
            return;
        }
        out.begin(ROW_DESCRIPTION).int16(fields.size());
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            out.string(field.label()).int32(field.tableOid()).int16(field.columnNumber());
            out.int32(field.typeOid()).int16(field.typeSize()).int32(field.typeModifier());
            out.int16(formats.isBinary(i) ? 1 : 0);
        }
        out.end();
    }

    /** Reads a DataRow in text format. */
    public static List<@Nullable String> readTexts(Message row) {
        List<@Nullable String> values = new ArrayList<>();
        for (int left = row.int16(); left > 0; left--) {
            byte[] value = row.value();
            values.add(value == null ? null : new String(value, UTF_8));
        }
        return new Answer<>(values);
    }

    /** The count of rows that a command tag ends with. */
    public static long countIn(String tag) {
        return Answer.number(tag.substring(tag.lastIndexOf(' ') + 1));
    }

    /** Reads a RowDescription or NoData. */
    public static List<Field> readFields(Message in) {
        if (in.type() == NO_DATA) {
            return List.of();
        }
        return in.list(() -> {
            Field field = new Field(in.string(), in.int32(), in.int16(), in.int32(), in.int16(), in.int32());
            in.int16();
            return field;
        });
    }
}
