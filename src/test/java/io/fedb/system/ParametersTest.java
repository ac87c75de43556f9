package io.fedb.system;

import static io.fedb.system.Person.fresh;
import static io.fedb.system.Shared.twin;

import io.fedb.system.Sql.Setter;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.Calendar;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The many ways in which JDBC binds a value. */
class ParametersTest {
    @BeforeAll
    static void createTable() {
        Person.create(twin());
    }

    @Test
    void everyKindOfNullIsNull() {
        List<Setter> nulls = List.of(
                (statement, i) -> statement.setNull(i, Types.VARCHAR),
                (statement, i) -> statement.setNull(i, Types.OTHER),
                (statement, i) -> statement.setString(i, null),
                (statement, i) -> statement.setObject(i, null));
        twin().compare(fresh(session -> {
            for (Setter setter : nulls) {
                session.run("INSERT INTO person (name) VALUES (?)", setter);
                session.run("SELECT id FROM person WHERE name = ?", setter);
                session.run("SELECT id FROM person WHERE email = ?", setter);
            }
            session.run("SELECT id, name FROM person WHERE name IS NULL");
            session.run("SELECT id FROM person WHERE name NOT IN ('Ann', NULL)");
            session.run("SELECT id FROM person WHERE ? IS NULL OR name = ?", nulls.get(0), nulls.get(0));
        }));
    }

    @Test
    void oneStatementTakesANumberThroughAnySetter() {
        List<Setter> hundreds = List.of(
                (statement, i) -> statement.setInt(i, 100),
                (statement, i) -> statement.setLong(i, 100),
                (statement, i) -> statement.setShort(i, (short) 100),
                (statement, i) -> statement.setFloat(i, 100),
                (statement, i) -> statement.setDouble(i, 100),
                (statement, i) -> statement.setBigDecimal(i, new BigDecimal("100.0")),
                (statement, i) -> statement.setBigDecimal(i, new BigDecimal("1E+2")),
                (statement, i) -> statement.setObject(i, "100", Types.NUMERIC),
                (statement, i) -> statement.setObject(i, "100", Types.OTHER));
        twin().compare(fresh(session -> {
            PreparedStatement query = session.prepare("SELECT id FROM person WHERE salary = ?");
            for (Setter setter : hundreds) {
                session.rows("a hundred", Sql.bind(query, setter).executeQuery());
                session.run("UPDATE person SET salary = ? WHERE id = 1 RETURNING salary", setter);
            }
        }));
    }

    @Test
    void emptyBlankAndNullStayDistinct() {
        twin().compare(fresh(session -> {
            session.run(
                    "INSERT INTO person (name, photo) VALUES (?, ?), (?, ?), (?, ?)",
                    "",
                    new byte[0],
                    " ",
                    new byte[1],
                    null,
                    null);
            session.run("SELECT id FROM person WHERE name = ''");
            session.run("SELECT id FROM person WHERE photo = ?", (Object) new byte[0]);
            session.run(Person.ALL);
        }));
    }

    @Test
    void megabytesStreamInAndOut() {
        byte[] photo = new byte[5 << 20];
        new Random(1).nextBytes(photo);
        String note = "né 😀 ".repeat(500_000);
        twin().compareOnce(fresh(session -> {
            PreparedStatement update = session.prepare("UPDATE person SET photo = ?, note = ? WHERE id = 1");
            update.setBinaryStream(1, new ByteArrayInputStream(photo), photo.length);
            update.setCharacterStream(2, new StringReader(note));
            update.executeUpdate();
            ResultSet row = session.prepare("SELECT photo, note FROM person WHERE id = 1")
                    .executeQuery();
            row.next();
            session.note("photo", row.getBinaryStream(1).readAllBytes());
            StringWriter read = new StringWriter();
            row.getCharacterStream(2).transferTo(read);
            session.note("note", read);
        }));
    }

    @Test
    void legacyDatesKeepTheirCalendar() {
        Instant instant = Instant.parse("2024-03-30T23:30:00.123456Z");
        twin().compare(fresh(session -> {
            for (String zone : List.of("UTC", "Asia/Kolkata", "America/St_Johns")) {
                Calendar calendar = Calendar.getInstance(TimeZone.getTimeZone(zone));
                Setter day = (statement, i) -> statement.setDate(i, new Date(instant.toEpochMilli()), calendar);
                Setter time = (statement, i) -> statement.setTimestamp(i, Timestamp.from(instant), calendar);
                session.run("INSERT INTO person (born, seen, paid) VALUES (?, ?, ?)", day, time, time);
                session.run("SELECT id FROM person WHERE born = ? OR seen = ?", day, time);
                session.run("SELECT id FROM person WHERE paid = ?", time);
            }
            session.run(Person.ALL);
        }));
    }

    @Test
    void timestampsFollowTheSessionsTimeZone() {
        twin().compareOnce("&prepareThreshold=0", fresh(session -> {
            for (String zone : List.of("'UTC'", "'America/New_York'", "'Asia/Kathmandu'", "-3", "'UTC+3'")) {
                session.run("SET TIME ZONE " + zone);
                session.run("INSERT INTO person (paid) VALUES ('2024-07-01 12:00')");
                session.run("SELECT id, paid FROM person WHERE paid >= '2024-07-01 12:00'");
            }
            session.connection().setAutoCommit(false);
            session.run("SET LOCAL TIME ZONE 'Asia/Tokyo'; INSERT INTO person (paid) VALUES ('2024-07-01 12:00')");
            session.connection().commit();
            session.run(Person.ALL);
        }));
    }

    @Test
    void stringsMayBeSentUntyped() {
        twin().compareOnce("&stringtype=unspecified", fresh(session -> {
            session.run("INSERT INTO person (name, salary, born) VALUES (?, ?, ?)", "Cy", "1.5", "2020-02-02");
            session.run("SELECT * FROM person WHERE salary < ? AND born = ? AND name LIKE ?", "2", "2020-02-02", "C%");
            session.fails("INSERT INTO person (salary) VALUES (?)", "much");
        }));
    }

    @Test
    void aStatementGivesTheSameAnswersOnBothSidesOfThePrepareThreshold() {
        twin().compareOnce(fresh(session -> {
            PreparedStatement raise = session.prepare("UPDATE person SET salary = salary + ? WHERE name = ?");
            PreparedStatement read = session.prepare("SELECT * FROM person WHERE salary > ? ORDER BY salary");
            for (int i = 0; i < 12; i++) {
                session.note(
                        "raised", Sql.bind(raise, i, i % 2 == 0 ? "Ann" : "Bob").executeUpdate());
                session.rows("read " + i, Sql.bind(read, 20 * i).executeQuery());
            }
        }));
    }

    @Test
    void statementsThatDifferOnlyInLiteralsKeepTheirOwnAnswers() {
        twin().compare(fresh(session -> {
            for (String number : List.of("1", "2", "2.0", "3000000000", "1e2", "'100'", "NULL", "-1")) {
                session.run("SELECT id, salary * " + number + " FROM person WHERE salary <> " + number);
            }
            for (int n = 1; n <= 2; n++) {
                session.run("SELECT name, -id FROM person WHERE id > 1 ORDER BY " + n + " DESC LIMIT " + n);
                session.run("SELECT name, 'x'::varchar(" + n + ") FROM person WHERE id = " + n);
            }
        }));
    }

    @Test
    void longListsAndLongChainsOfConditionsWork() {
        Object[] salaries = IntStream.range(0, 10_000).boxed().toArray();
        String marks = String.join(", ", Collections.nCopies(salaries.length, "?"));
        String chain = String.join(" OR ", Collections.nCopies(300, "(salary = ? AND id > 0)"));
        twin().compareOnce(fresh(session -> {
            session.rows(
                    "IN",
                    Sql.bind(session.prepare("SELECT id FROM person WHERE salary IN (" + marks + ")"), salaries)
                            .executeQuery());
            session.run(
                    "SELECT id FROM person WHERE " + chain,
                    IntStream.range(0, 300).boxed().toArray());
        }));
    }

    @Test
    void wildcardsCanBeEscaped() {
        twin().compare(fresh(session -> {
            session.run("INSERT INTO person (name) VALUES ('5%'), ('5x')");
            session.run("SELECT name FROM person WHERE name LIKE ? ESCAPE ?", "5!%", "!");
            session.run("SELECT name FROM person WHERE name LIKE ? {escape '!'}", "5!%");
        }));
    }

    @Test
    void valuesThatLookLikeSqlStayValues() {
        twin().compare(fresh(session -> {
            for (String name : List.of("'); DELETE FROM person; --", "$1 ? \\' $$ /*", "\"; {fn x}")) {
                session.run("INSERT INTO person (team, name, email) VALUES (?, ?, ?)", name, name, name);
                session.run("SELECT * FROM person WHERE team = ? AND name = ? AND email = ?", name, name, name);
            }
        }));
    }
}
