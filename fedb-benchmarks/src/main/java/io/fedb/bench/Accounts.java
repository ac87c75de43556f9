package io.fedb.bench;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.IntStream;

/**
 * A large table with two indexed columns, whose values follow from the id and lie in no order.
 *
 * @param rows a multiple of 1,000
 */
record Accounts(int rows) {
    static final int ROWS_PER_NAME = 4;
    static final int ROWS_PER_AMOUNT = 2;

    private static final String SYLLABLES = "badekilomuneparisotu";
    private static final int DIGITS = 7;

    void load(Connection connection, Side side) throws SQLException {
        Tables.create(
                connection,
                side.sql("{account}"),
                side.sql("""
                        id bigint NOT NULL,
                        name varchar(20) CONFIDENTIAL COLLATE "C" NOT NULL,
                        balance numeric(12,2) CONFIDENTIAL NOT NULL"""),
                IntStream.range(0, rows)
                        .mapToObj(id -> id + "\t" + name(nameNumber(id)) + "\t" + Patients.money(cents(id))));
        Deployment.execute(connection, side.sql("CREATE INDEX ON {account} (name)"));
        Deployment.execute(connection, side.sql("CREATE INDEX ON {account} (balance, id)"));
    }

    int names() {
        return rows / ROWS_PER_NAME;
    }

    int amounts() {
        return rows / ROWS_PER_AMOUNT;
    }

    int nameNumber(int id) {
        return (int) (id * 15_485_863L % names());
    }

    int cents(int id) {
        return (int) (id * 32_452_843L % amounts());
    }

    /** A syllable for each digit, so that ten names share all but the last. */
    static String name(int number) {
        char[] name = new char[2 * DIGITS];
        for (int place = DIGITS - 1; place >= 0; place--, number /= 10) {
            SYLLABLES.getChars(2 * (number % 10), 2 * (number % 10) + 2, name, 2 * place);
        }
        return new String(name);
    }
}
