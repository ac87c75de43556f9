package io.fedb.jdbc.value;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import org.postgresql.PGConnection;

/** Asks PostgreSQL what becomes of a value. An outcome is a SQLSTATE, or the value in binary and as text. */
final class Oracle {
    private final Connection connection;

    Oracle(Connection connection) throws SQLException {
        this.connection = connection;
        execute("""
                CREATE FUNCTION outcomes(expression text, inputs text[], OUT outcome text) RETURNS SETOF text AS $$
                DECLARE input text;
                BEGIN
                  FOREACH input IN ARRAY inputs LOOP
                    BEGIN
                      EXECUTE expression INTO outcome USING input;
                    EXCEPTION WHEN OTHERS THEN outcome := SQLSTATE;
                    END;
                    RETURN NEXT;
                  END LOOP;
                END $$ LANGUAGE plpgsql""");
    }

    static String name(Type type) {
        return type == Type.CHAR ? "bpchar" : type.sqlName();
    }

    /** Our outcome, in the form of PostgreSQL's. */
    static String outcome(Type type, ZoneId zone, Supplier<byte[]> conversion) {
        try {
            byte[] binary = conversion.get();
            byte[] text = Values.toText(type, ByteBuffer.wrap(binary), zone);
            return HexFormat.of().formatHex(binary) + " " + new String(text, StandardCharsets.UTF_8);
        } catch (FedbException e) {
            return e.sqlState();
        }
    }

    ZoneId setZone(String setting) throws SQLException {
        execute("SET TIME ZONE " + setting);
        return Values.zone(connection.unwrap(PGConnection.class).getParameterStatus("TimeZone"));
    }

    /** Reads each input as one type and casts it to another. */
    List<String> cast(Type from, Type to, List<String> inputs) throws SQLException {
        return each(shown(to, "SELECT $1::" + name(from) + "::" + name(to)), inputs);
    }

    /** Reads each input as a literal that is followed by an interval's fields. */
    List<String> intervals(String fields, List<String> inputs) throws SQLException {
        List<String> outcomes = new ArrayList<>();
        for (String input : inputs) {
            outcomes.addAll(each(shown(Type.INTERVAL, "SELECT interval '" + input + "' " + fields), List.of("")));
        }
        return outcomes;
    }

    List<String> arrays(Type element, List<String> inputs) throws SQLException {
        return each("SELECT encode(array_send($1::" + name(element) + "[]), 'hex')", inputs);
    }

    /** Has the type's receive function read the bytes. */
    String receive(Type type, byte[] binary) throws SQLException, IOException {
        execute("DROP TABLE IF EXISTS received; CREATE TEMP TABLE received (v " + name(type) + ")");
        ByteBuffer copy = ByteBuffer.allocate(27 + binary.length);
        copy.put("PGCOPY\n\377\r\n\0".getBytes(StandardCharsets.ISO_8859_1)).putLong(0);
        copy.putShort((short) 1).putInt(binary.length).put(binary).putShort((short) -1);
        try {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY received FROM STDIN (FORMAT binary)", new ByteArrayInputStream(copy.array()));
        } catch (SQLException e) {
            return e.getSQLState();
        }
        return each(shown(type, "TABLE received"), List.of("")).get(0);
    }

    private static String shown(Type type, String query) {
        String send =
                switch (type) {
                    case BOOLEAN -> "boolsend(v)";
                    case SMALLINT -> "int2send(v)";
                    case INTEGER -> "int4send(v)";
                    case BIGINT -> "int8send(v)";
                    case REAL -> "float4send(v)";
                    case DOUBLE -> "float8send(v)";
                    // PostgreSQL sends the infinities with a display scale that means nothing.
                    case NUMERIC ->
                        "CASE abs(v) WHEN 'inf' THEN set_byte(numeric_send(v), 7, 0) ELSE numeric_send(v) END";
                    case CHAR -> "bpcharsend(v)";
                    case VARCHAR, TEXT -> "textsend(v)";
                    case BYTEA -> "v";
                    default -> type + "_send(v)";
                };
        return "SELECT format('%s %s', encode(" + send + ", 'hex'), v) FROM (" + query + ") q(v)";
    }

    private List<String> each(String query, List<String> inputs) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT * FROM outcomes(?, ?)")) {
            statement.setString(1, query);
            statement.setObject(2, inputs.toArray(String[]::new));
            List<String> outcomes = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    outcomes.add(rows.getString(1));
                }
            }
            return outcomes;
        }
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
