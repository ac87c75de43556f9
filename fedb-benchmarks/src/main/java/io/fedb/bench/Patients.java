package io.fedb.bench;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;

/** The benchmark table. Every value follows from its row's id, so that answers can be checked. */
final class Patients {
    static final int ROWS = 100_000;
    static final int WARDS = 20;

    private static final List<String> FIRST_NAMES =
            List.of("Ana", "Benedict", "Chloe", "Dmitri", "Elif", "Farouk", "Greta");
    private static final List<String> LAST_NAMES = List.of("Okafor", "Lindgren", "Silva", "Nakamura", "Weiss");

    private Patients() {}

    static String definition(String table, boolean confidential) {
        return """
                CREATE TABLE %1$s (
                    id bigint PRIMARY KEY,
                    ward int NOT NULL,
                    ssn varchar(11) %2$s NOT NULL UNIQUE,
                    name varchar(40) %2$s NOT NULL,
                    balance numeric(12,2) %2$s NOT NULL,
                    visits int %2$s NOT NULL);
                CREATE INDEX ON %1$s (balance)""".formatted(table, confidential ? "CONFIDENTIAL" : "");
    }

    static String insert(String table) {
        return "INSERT INTO " + table + " VALUES (?, ?, ?, ?, ?, ?)";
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
