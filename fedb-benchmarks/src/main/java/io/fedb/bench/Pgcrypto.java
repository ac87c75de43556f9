package io.fedb.bench;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/**
 * The patients with each confidential column encrypted by pgcrypto, and the usual benchmarks on them. It skips the
 * stretching of the key, which by default would take most of its time.
 */
public final class Pgcrypto {
    private static final String KEY = "'a key that PostgreSQL sees'";
    private static final String DECRYPTED =
            "(SELECT id, ward, %s ssn, %s \"name\", %s::numeric balance, %s::int visits FROM patient_pgcrypto) p"
                    .formatted(decrypt("ssn"), decrypt("name"), decrypt("balance"), decrypt("visits"));

    private Pgcrypto() {}

    /** Copies the plain table. No index on a ciphertext would be of use. */
    static void load(Connection connection) throws SQLException {
        Deployment.execute(connection, Side.DIRECT.sql("""
                CREATE EXTENSION pgcrypto;
                CREATE TABLE patient_pgcrypto AS SELECT id, ward, %s ssn, %s "name", %s balance, %s visits FROM {patient};
                ALTER TABLE patient_pgcrypto ADD PRIMARY KEY (id)""".formatted(
                        encrypt("ssn"), encrypt("name"), encrypt("balance"), encrypt("visits"))));
    }

    private static String encrypt(String value) {
        return "pgp_sym_encrypt(%s::text, %s, 's2k-mode=1, cipher-algo=aes256')".formatted(value, KEY);
    }

    private static String decrypt(String column) {
        return "pgp_sym_decrypt(%s, %s)".formatted(column, KEY);
    }

    private static String rewrite(String sql) {
        String secret = encrypt("?");
        return sql.replace("FROM {patient}", "FROM " + DECRYPTED)
                .replace("{patient}", "patient_pgcrypto")
                .replace("?, ?, ?, ?)", String.join(", ", secret, secret, secret, secret) + ")")
                .replace("visits = ?", "visits = " + secret);
    }

    public static class Reads extends ReadBenchmark {
        @Override
        PreparedStatement statement(String sql) throws SQLException {
            return statement(sql, Pgcrypto::rewrite);
        }
    }

    public static class Writes extends WriteBenchmark {
        @Override
        PreparedStatement statement(String sql) throws SQLException {
            return statement(sql, Pgcrypto::rewrite);
        }
    }
}
