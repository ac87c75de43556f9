package io.fedb.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fedb.protocol.FedbException;
import io.fedb.sql.syntax.Parser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The SQL that Hibernate and Spring Data send for a clinic and payroll model. */
class HibernateStatementsTest {
    private static final Path STATEMENTS =
            Path.of(System.getProperty("fedb.shared", "../../shared"), "hibernate-statements.sql");

    @Test
    void parsesAllAndPlansOrRefusesEach() throws IOException {
        assumeTrue(Files.exists(STATEMENTS), "skipped: there is no " + STATEMENTS);
        Fixture fixture = model();
        fixture.database.execute("CREATE SEQUENCE hibernate.person_seq");
        List<String> refused = new ArrayList<>();
        int planned = 0;
        for (String line : Files.readAllLines(STATEMENTS)) {
            if (!line.matches("(select|insert|update|delete|with)\\s.*")) {
                continue;
            }
            AtomicInteger parameters = new AtomicInteger();
            String sql = Pattern.compile("\\?")
                    .matcher(line)
                    .replaceAll(mark -> "\\$" + parameters.incrementAndGet())
                    .replaceAll("(\\$\\d+) is null", "$1::text is null");
            Statement statement = Statement.split(sql).get(0);
            assertThat(Parser.parse(statement).end())
                    .isEqualTo(statement.tokens().size());
            try {
                fixture.plan(sql);
                planned++;
            } catch (FedbException e) {
                assertThat(e.sqlState()).as("%s: %s", line, e.getMessage()).isEqualTo("0A000");
                refused.add(e.getMessage());
            }
        }
        assertThat(planned).isGreaterThan(100);
        assertThat(refused).hasSizeLessThanOrEqualTo(1);
    }

    private static Fixture model() {
        String id = "id bigint PRIMARY KEY";
        return new Fixture("hibernate")
                .table("account", id, "*balance numeric(38,2)", "*iban varchar(255)", "!iban")
                .table("department", id, "name varchar(255)")
                .table(
                        "employee",
                        id,
                        "*rating integer",
                        "remote boolean",
                        "*salary numeric(12,2)",
                        "department_id bigint",
                        "*hired_at timestamptz(6)",
                        "manager_id bigint")
                .table("patient", id, "*insurance_id uuid", "*notes text", "*photo bytea")
                .table(
                        "person",
                        id,
                        "version bigint",
                        "*birth_date date",
                        "*zip varchar(10)",
                        "*ssn varchar(11)",
                        "*city varchar(255)",
                        "*email varchar(255)",
                        "*first_name varchar(255)",
                        "*last_name varchar(255)",
                        "*status varchar(255)",
                        "*street varchar(255)",
                        "!ssn",
                        "!email",
                        "?status in ('ACTIVE','ON_LEAVE','TERMINATED')")
                .table("person_phones", "person_id bigint", "*phone varchar(255)", "!person_id,phone")
                .table(
                        "visit",
                        id,
                        "*cost numeric(38,2)",
                        "*state smallint",
                        "patient_id bigint",
                        "*seen_at timestamp(6)",
                        "*diagnosis varchar(255)",
                        "codes varchar(255)[]",
                        "?state between 0 and 2");
    }
}
