package io.fedb.protocol.wire;

import java.util.ArrayList;
import java.util.List;

/** The messages that a client sends to PostgreSQL. */
public final class Frontend {
    public static final char BIND = 'B';
    public static final char CLOSE = 'C';
    public static final char COPY_DATA = 'd';
    public static final char COPY_DONE = 'c';
    public static final char COPY_FAIL = 'f';
    public static final char DESCRIBE = 'D';
    public static final char EXECUTE = 'E';
    public static final char FLUSH = 'H';
    public static final char FUNCTION_CALL = 'F';
    public static final char PARSE = 'P';
    public static final char PASSWORD = 'p';
    public static final char QUERY = 'Q';
    public static final char SYNC = 'S';
    public static final char TERMINATE = 'X';

    /** The name of the unnamed statement and of the unnamed portal. */
    public static final String UNNAMED = "";

    private Frontend() {}

    /** A message that can be written. */
    public interface Request {
        char type();

        void writeFields(Buffer out);

        default void write(Buffer out) {
            writeFields(out.begin(type()));
            out.end();
        }
    }

    /** Not a record, so that its text, which may hold secrets, stays out of {@code toString}. */
    public static final class Parse implements Request {
        private final String name;
        private final String sql;
        private final List<Integer> types;

        public Parse(String name, String sql, List<Integer> types) {
            this.name = name;
            this.sql = sql;
            this.types = types;
        }

        public static Parse read(Message in) {
            return new Parse(in.string(), in.string(), in.list(in::int32));
        }

        public String name() {
            return name;
        }

        public String sql() {
            return sql;
        }

        public List<Integer> types() {
            return types;
        }

        @Override
        public char type() {
            return PARSE;
        }

        @Override
        public void writeFields(Buffer out) {
            out.string(name).string(sql).list(types, out::int32);
        }
    }

    /** A simple query. Only SQL that is free of secrets is ever written as one. */
    public record Query(String sql) implements Request {
        @Override
        public char type() {
            return QUERY;
        }

        @Override
        public void writeFields(Buffer out) {
            out.string(sql);
        }
    }

    public record Bind(String portal, String statement, List<Value> values, Formats results) implements Request {
        /** Binds the unnamed statement, with no parameters and for results in text. */
        public static final Bind NOTHING = new Bind(UNNAMED, UNNAMED, List.of(), Formats.TEXT);

        public static Bind read(Message in) {
            String portal = in.string();
            String statement = in.string();
            Formats formats = Formats.read(in);
            int count = in.int16() & 0xFFFF;
            List<Value> values = new ArrayList<>(count);
            for (int i = 0; i < count; i++) {
                values.add(new Value(formats.isBinary(i), in.value()));
            }
            return new Bind(portal, statement, values, Formats.read(in));
        }

        @Override
        public char type() {
            return BIND;
        }

        @Override
        public void writeFields(Buffer out) {
            out.string(portal).string(statement);
            out.int16(values.size());
            for (Value value : values) {
                out.int16(value.isBinary() ? 1 : 0);
            }
            out.int16(values.size());
            for (Value value : values) {
                out.value(value.bytes());
            }
            results.write(out);
        }
    }

    /** A Describe or a Close, of a statement or a portal. */
    public record Named(char type, boolean portal, String name) implements Request {
        public static Named read(Message in) {
            return new Named(in.type(), in.int8() == 'P', in.string());
        }

        @Override
        public void writeFields(Buffer out) {
            out.int8(portal ? 'P' : 'S').string(name);
        }
    }

    /** Runs a portal for at most {@code maxRows} rows, or for all if that is 0. */
    public record Execute(String portal, int maxRows) implements Request {
        public static Execute read(Message in) {
            return new Execute(in.string(), Math.max(in.int32(), 0));
        }

        @Override
        public char type() {
            return EXECUTE;
        }

        @Override
        public void writeFields(Buffer out) {
            out.string(portal).int32(maxRows);
        }
    }
}
