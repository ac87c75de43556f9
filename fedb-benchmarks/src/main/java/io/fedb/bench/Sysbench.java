package io.fedb.bench;

import static io.fedb.bench.Patients.ROWS;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** sysbench's table, with every column but the key confidential. A text names its row, so that it can be checked. */
final class Sysbench {
    private static final int GROUP = 12;
    private static final int GROUPS = 4096;
    private static final long GROUP_BASE = 10_000_000_000L;
    private static final int TEXT_LENGTH = 10 * GROUP - 1;
    private static final int PAD_LENGTH = 5 * GROUP - 1;

    /** Groups of eleven digits, each with a hyphen after it. */
    private static final String DIGITS = new Random(1)
            .longs(GROUPS + 10, GROUP_BASE, 10 * GROUP_BASE)
            .mapToObj(number -> number + "-")
            .collect(Collectors.joining());

    private Sysbench() {}

    static void load(Connection connection, Side side) throws SQLException {
        Deployment.execute(connection, side.sql("""
                CREATE TABLE {sbtest} (
                    id integer PRIMARY KEY,
                    k integer CONFIDENTIAL NOT NULL,
                    c char(120) CONFIDENTIAL NOT NULL,
                    pad char(60) CONFIDENTIAL NOT NULL);
                CREATE INDEX ON {sbtest} (k)"""));
        Random random = new Random(2);
        Deployment.copy(
                connection,
                side.sql("{sbtest}"),
                IntStream.range(0, ROWS)
                        .mapToObj(id -> id + "\t" + k(id) + "\t" + text(id, random.nextInt(ROWS)) + "\t" + pad(id)));
    }

    /** As a row is inserted. */
    static int k(int id) {
        return Patients.cents(id);
    }

    static String text(int id, int version) {
        int from = start(id, version);
        return (GROUP_BASE + version) + "-" + (GROUP_BASE + id) + "-"
                + DIGITS.substring(from, from + TEXT_LENGTH - 2 * GROUP);
    }

    static String pad(int id) {
        return DIGITS.substring(start(id, 0), start(id, 0) + PAD_LENGTH);
    }

    /** Checks a text as char(120) gives it back, and gives its row's id. */
    static int idOf(String text) {
        int version = Integer.parseInt(text, 1, GROUP - 1, 10);
        int id = Integer.parseInt(text, GROUP + 1, 2 * GROUP - 1, 10);
        Answers.check(text.length() == TEXT_LENGTH + 1
                && text.regionMatches(2 * GROUP, DIGITS, start(id, version), TEXT_LENGTH - 2 * GROUP));
        return id;
    }

    private static int start(int id, int version) {
        return (31 * id + version) % GROUPS * GROUP;
    }
}
