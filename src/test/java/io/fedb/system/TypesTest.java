package io.fedb.system;

import static io.fedb.system.Shared.twin;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Each type that a confidential column can have, on the values at its edges. */
@ParameterizedClass
@MethodSource("samples")
class TypesTest {
    /** A type and its values in PostgreSQL's text format, separated by {@code |}. Some are spellings of one value. */
    record Sample(String type, String values) {
        List<String> texts() {
            return List.of(values.split("\\|", -1));
        }

        @Override
        public String toString() {
            return type;
        }
    }

    private static final String WORDS = "| |a|a |A|ab|a\tb|it's|\"\\|\\N|NULL|%_|é|e\u0301|ß|Иван|\uffff|😀|\n";

    @Parameter
    Sample sample;

    static List<Sample> samples() {
        return List.of(
                new Sample("boolean", "true|false|t|no"),
                new Sample("smallint", "-32768|-1|0|2|10|32767"),
                new Sample("integer", "-2147483648|-1|0|2|10|256|2147483647"),
                new Sample("bigint", "-9223372036854775808|-1|0|2|10|9007199254740993|9223372036854775807"),
                new Sample("real", "NaN|Infinity|-Infinity|0|-0|1.4e-45|3.4028235e38|0.1|-1|1e6|1234567|1e-5"),
                new Sample(
                        "double precision",
                        "NaN|Infinity|-Infinity|0|-0|4.9e-324|1.7976931348623157e308|0.1|-1|1e15|1e23|1e-5"),
                new Sample(
                        "numeric",
                        "NaN|Infinity|-Infinity|0|0.000|1|1.0|1.00|-1|9999|10000|0.0001|1e-40|1e100|-0.00005"
                                + "|170141183460469231731687303715884105728|3.14159265358979323846264338327950288419716939"),
                new Sample("numeric(5,2)", "NaN|0|-0.004|0.005|-0.005|1|1.004|999.99|-999.994"),
                new Sample("numeric(38)", "0.5|1|-1.5|99999999999999999999999999999999999999"),
                new Sample("char(4)", WORDS),
                new Sample("char", "| |a|é|b  "),
                new Sample("varchar(4)", WORDS + "|abcd  |😀😀😀😀"),
                new Sample("varchar", WORDS),
                new Sample("text", WORDS + "|" + "x".repeat(255) + "|" + "x".repeat(256) + "|" + "é".repeat(1000)),
                new Sample("bytea", "\\x|\\x00|\\x0000|\\x7f|\\x80|\\xff|a|\\x61|\\000\\\\'|\\x" + "ab".repeat(1000)),
                new Sample(
                        "uuid",
                        "00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff"
                                + "|7fffffff-0000-0000-8000-000000000000|7fffffff-0000-0000-7000-000000000000"
                                + "|80000000-0000-0000-0000-00000000000a|8000000000000000000000000000000A"),
                new Sample(
                        "date",
                        "infinity|-infinity|2000-01-01|1999-12-31|1970-01-01|2024-02-29|1582-10-04|0001-01-01"
                                + "|0044-03-15 BC|9999-12-31|10000-01-01|5874897-12-31"),
                new Sample("time", "00:00|00:00:00.000001|12:00|12:00:00.000|12:00:00.5|23:59:59.999999|24:00"),
                new Sample("time(0)", "00:00:00.4|00:00:00.5|23:59:59.5"),
                new Sample(
                        "timestamp",
                        "infinity|-infinity|2000-01-01|1999-12-31 23:59:59.999999|1970-01-01 00:00:00.000001"
                                + "|2024-03-31 02:30|0001-01-01|0044-03-15 12:00 BC|294276-12-31 23:59:59.999999"),
                new Sample(
                        "timestamp(3)", "2000-01-01 00:00:00.0005|1999-12-31 23:59:59.9995|2024-12-31 23:59:59.9999"),
                new Sample(
                        "timestamptz",
                        "infinity|-infinity|2000-01-01 00:00+00|2000-01-01 05:30+05:30|2024-03-31 02:30|2024-10-27 02:30"
                                + "|2024-10-27 02:30+02|1890-01-01 00:00+00|1969-12-31 23:59:59.999999+00"
                                + "|0044-03-15 12:00+00 BC|2100-07-01 12:00-08"));
    }

    @BeforeParameterizedClassInvocation
    static void createTables(Sample sample) {
        // Statements that were prepared for the previous type would keep its parameter types.
        twin().disconnect();
        twin().setUp(
                        "DROP TABLE IF EXISTS edge, edge_key",
                        "CREATE TABLE edge (id serial PRIMARY KEY, v " + sample.type() + " CONFIDENTIAL)",
                        "CREATE TABLE edge_key (v " + sample.type() + " CONFIDENTIAL UNIQUE)",
                        "INSERT INTO edge (v) VALUES (NULL), ("
                                + String.join(
                                        "), (",
                                        sample.texts().stream()
                                                .map(TypesTest::quote)
                                                .toList())
                                + ")");
    }

    @Test
    void readsBack() {
        twin().compare(session -> {
            session.run("SELECT * FROM edge");
            ResultSet rows = session.prepare("SELECT v FROM edge ORDER BY id").executeQuery();
            while (rows.next()) {
                for (Class<?> target : List.of(
                        Long.class, LocalDate.class, LocalTime.class, LocalDateTime.class, OffsetDateTime.class)) {
                    try {
                        session.note(target.getName(), rows.getObject(1, target));
                    } catch (SQLException e) {
                        session.note(target.getName(), e.getSQLState());
                    }
                }
            }
        });
    }

    @Test
    void storesParameters() {
        twin().compare(session -> {
            session.connection().setAutoCommit(false);
            for (String text : sample.texts()) {
                session.run("UPDATE edge SET v = ? WHERE id = 1 RETURNING v", javaValue(text));
                session.run("INSERT INTO edge_key VALUES (?) RETURNING v", untyped(text));
                session.run("DELETE FROM edge_key RETURNING v");
            }
        });
    }

    @Test
    void compares() {
        twin().compare(session -> {
            for (String text : sample.texts()) {
                session.run("SELECT id FROM edge WHERE v = " + quote(text));
                session.run("SELECT id FROM edge WHERE v < ?", untyped(text));
                session.run("SELECT id FROM edge WHERE v >= ?", javaValue(text));
            }
        });
    }

    @Test
    void ordersAndGroups() {
        twin().compare(session -> {
            session.run("SELECT id FROM edge ORDER BY v, id");
            session.run("SELECT id FROM edge ORDER BY v DESC, id LIMIT 4");
            session.run("SELECT min(id), count(*), count(v) FROM edge GROUP BY v");
            if (Set.of("boolean", "bytea", "uuid").contains(sample.type())) {
                return;
            }
            session.run("SELECT min(v), max(v) FROM edge GROUP BY id");
        });
    }

    @Test
    void uniqueKeysTreatEqualValuesAsOne() {
        twin().compareInText(session -> {
            for (String text : sample.texts()) {
                session.attempt("INSERT INTO edge_key VALUES (" + quote(text) + ")");
                session.run("SELECT v FROM edge_key WHERE v = ?", untyped(text));
            }
            session.run("DELETE FROM edge_key");
        });
    }

    private Object javaValue(String text) throws SQLException {
        return Template.valueOf(quote(text) + "::" + sample.type());
    }

    private static Sql.Setter untyped(String text) {
        return (statement, index) -> statement.setObject(index, text, Types.OTHER);
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
