package io.fedb.bench;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** The benchmark table. Every value follows from its row's id, so that answers can be checked. */
final class Patients {
    static final int ROWS = 100_000;
    static final int WARDS = 20;
    static final String INSERT = "INSERT INTO {patient} VALUES (?, ?, ?, ?, ?, ?)";

    private static final List<String> FIRST_NAMES =
            List.of("Ana", "Benedict", "Chloe", "Dmitri", "Elif", "Farouk", "Greta");
    private static final List<String> LAST_NAMES = List.of("Okafor", "Lindgren", "Silva", "Nakamura", "Weiss");

    private static final AtomicInteger NEXT_ID = new AtomicInteger(ROWS);

    private Patients() {}

    static void load(Connection connection, Side side) throws SQLException {
        Deployment.execute(connection, side.sql("""
                CREATE TABLE {patient} (
                    id bigint PRIMARY KEY,
                    ward int NOT NULL,
                    ssn varchar(11) CONFIDENTIAL NOT NULL UNIQUE,
                    name varchar(40) CONFIDENTIAL NOT NULL,
                    balance numeric(12,2) CONFIDENTIAL NOT NULL,
                    visits int CONFIDENTIAL NOT NULL);
                CREATE INDEX ON {patient} (balance)"""));
        Deployment.copy(
                connection, side.sql("{patient}"), IntStream.range(0, ROWS).mapToObj(Patients::line));
    }

    /** An id that no table has yet. */
    static int newId() {
        return NEXT_ID.getAndIncrement();
    }

    /** A row in COPY's text format. */
    static String line(int id) {
        return id + "\t" + id % WARDS + "\t" + ssn(id) + "\t" + name(id) + "\t" + money(cents(id)) + "\t0";
    }

    static void bind(PreparedStatement insert, int id) throws SQLException {
        insert.setLong(1, id);
        insert.setInt(2, id % WARDS);
        insert.setString(3, ssn(id));
        insert.setString(4, name(id));
        insert.setBigDecimal(5, money(cents(id)));
        insert.setInt(6, 0);
    }

    /** Distinct for each id, and in no order. */
    static String ssn(int id) {
        String digits = Long.toString(1_000_000_000 + id * 387_420_489L % 1_000_000_000);
        return digits.substring(1, 4) + "-" + digits.substring(4, 6) + "-" + digits.substring(6);
    }

    static String name(int id) {
        return FIRST_NAMES.get(id % FIRST_NAMES.size()) + " " + LAST_NAMES.get(id % LAST_NAMES.size()) + " "
                + id % 9973;
    }

    /** The first {@link #ROWS} ids have each amount below {@link #ROWS} once, in no order. */
    static int cents(int id) {
        return (int) (id * 7919L % ROWS);
    }

    static BigDecimal money(long cents) {
        return BigDecimal.valueOf(cents, 2);
    }
}
