package io.fedb.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.catalog.Catalog;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;

/** Caching, stale plans, distrust of PostgreSQL's catalog, and limits. */
class PlannerTest {
    private final TestDatabase database = TestDatabase.INSTANCE;
    private String schema;
    private Fixture fixture;
    private Planner planner;

    @BeforeEach
    void makeTables(TestInfo test) {
        schema = "s" + Integer.toHexString(test.getDisplayName().hashCode());
        fixture = new Fixture(schema)
                .table(
                        "person",
                        "id int PRIMARY KEY",
                        "team text",
                        "*name text",
                        "*email text",
                        "!email",
                        "*paid timestamptz");
        planner = new Planner(fixture.catalog(), List.of());
    }

    @Test
    void servesOtherLiteralsOfTheSameKindsFromTheCache() {
        Plan plan = fixture.plan(planner, "select id from person where name = 'a' and team = 'b' and id > 1 limit 5");
        assertThat(fixture.plan(planner, "SELECT id FROM person WHERE name='c' AND team='d' AND id>2 LIMIT 6"))
                .isSameAs(plan);
        assertThat(database.sent).isEmpty();
        assertThat(plan.freeLiterals()).containsExactly(0, 1, 2, 3);
        assertThat(plan.script().parameterTypes()).containsExactly(Type.TEXT.oid(), Type.INTEGER.oid());
        assertThat(fixture.plan(planner, "select id from person where name = 'a' and team = 'b' and id > 1.5 limit 5"))
                .isNotSameAs(plan);
    }

    @Test
    void keepsAPlanForEachValueOfAPinnedLiteral() {
        Plan byId = fixture.plan(planner, "select id, name from person order by 1 limit 5");
        Plan byName = fixture.plan(planner, "select id, name from person order by 2 limit 5");
        assertThat(byId.script().pipelined()).isTrue();
        assertThat(byName.script().pipelined()).isFalse();
        assertThat(fixture.plan(planner, "select id, name from person order by 1 limit 5"))
                .isSameAs(byId);
        assertThat(fixture.plan(planner, "select id, name from person order by 2 limit 6"))
                .isSameAs(byName);
        assertThat(fixture.plan(planner, "select id, name from person order by 1 limit 6"))
                .isNotSameAs(byId);
    }

    @Test
    void cachesTheVerdictToRelay() {
        assertThat(fixture.plan(planner, "select team from person where id = 1"))
                .isNull();
        assertThat(fixture.plan(planner, "select team from person where id = 2"))
                .isNull();
        assertThat(database.sent).isEmpty();
    }

    @Test
    void keepsSecretParametersFromPostgresql() {
        int varchar = Type.VARCHAR.oid();
        Plan plan = fixture.plan(
                "select id from person where ($1 is null or name = $2) and ($3 is null or team = $4) and paid > $5",
                varchar,
                varchar,
                varchar,
                varchar,
                Type.DATE.oid());
        assertThat(plan.publicValues()).containsExactly(new Plan.Source.Parameter(3));
        assertThat(plan.secretValues()).contains(new Plan.Secret(new Plan.Source.Parameter(4), Type.DATE));
        assertThat(plan.secretValues()).contains(new Plan.Secret(new Plan.Source.Zone(null), Type.BYTEA));
    }

    @Test
    void keepsNullRowsOnlyForProbesThatNullCouldPass() {
        for (String condition :
                List.of("name = $1", "name not in ($1, $2)", "name not between $1 and $2", "name = any($1)")) {
            assertThat(Fixture.sql(fixture.plan("select id from person where " + condition)))
                    .contains("probe(")
                    .doesNotContain("IS NULL");
        }
        for (String condition : List.of(
                "coalesce(name, '') = $1",
                "name <> all($1)",
                "name is distinct from $1",
                "name = $1 or name is null")) {
            assertThat(Fixture.sql(fixture.plan("select id from person where " + condition)))
                    .contains("probe(", "IS NULL");
        }
    }

    @Test
    void mergesProbesOnAColumnAndNotesItsIndex() {
        database.execute("CREATE INDEX ON " + schema + ".person (name)");
        Plan plan = fixture.plan("select id from person where name > $1 and team = $2 and name < $3");
        assertThat(plan.program().stages().get(0).slots())
                .singleElement()
                .matches(slot -> ((Slot.Probe) slot).indexed());
    }

    @Test
    void probesADimensionFirstAndOnlyCountsOnItWhereItHolds() {
        fixture.table("post", "id int PRIMARY KEY", "holder int", "*name text");
        String join = "select a.id from post a join person b on b.id = a.holder where ";
        assertThat(dimensions(join + "a.name > $1 and b.name < $2")).containsExactly(List.of(), List.of(0));
        assertThat(dimensions(join + "b.name < $2 or a.name > $1")).containsExactly(List.of(), List.of());
        assertThat(dimensions(join + "a.name > $1 and b.name is distinct from $2"))
                .containsExactly(List.of(), List.of());
        assertThat(dimensions(join + "a.name > $1 and b.name < $2 or a.name < $3 and b.name > $4"))
                .containsExactly(List.of(), List.of(0), List.of(), List.of(2));
    }

    private List<List<Integer>> dimensions(String sql) {
        return fixture.plan(sql).program().stages().get(0).slots().stream()
                .map(slot -> ((Slot.Probe) slot).dimensions())
                .toList();
    }

    @Test
    void failsAStalePlanWhenItsColumnsOrItsTableChange() {
        String star = Fixture.sql(fixture.plan("select * from person"));
        String listed = Fixture.sql(fixture.plan("select name from person"));
        database.execute(star);
        database.execute("ALTER TABLE person ADD added int");
        assertFails("26000", () -> database.execute(star));
        assertThat(database.query("EXPLAIN VERBOSE " + listed).toString()).doesNotContain("unchanged");
        database.execute("ALTER TABLE person RENAME TO old; CREATE TABLE person (LIKE old)");
        assertFails("26000", () -> database.execute(listed));
    }

    @Test
    void refusesTablesThatDisagreeWithTheCatalog() {
        database.execute("CREATE TABLE " + schema + ".copy AS TABLE " + schema + ".person");
        assertFails("0A000", () -> fixture.plan("select 1 from person, copy"));
        database.execute("CREATE TABLE child () INHERITS (person)");
        assertFails("0A000", () -> fixture.plan("select id from person"));
        database.execute("DROP TABLE child; ALTER TABLE person RENAME name TO hidden");
        assertFails("0A000", () -> fixture.plan("select id from person"));
        database.execute("ALTER TABLE person DROP hidden, ADD name text");
        assertFails("0A000", () -> fixture.plan("insert into person (name) values ('a')"));
    }

    @Test
    void asksForASchemaWhenANameCouldMeanAPlainTable() {
        assertThat(fixture.plan("select name from " + schema + "_twin.person")).isNull();
        database.execute("SET search_path = " + schema + "_twin");
        Statement insert =
                Statement.split("insert into person (name) values ('a')").get(0);
        assertThatThrownBy(() -> planner.plan(insert, List.of(), "twin", database))
                .hasMessageContaining("qualify");
    }

    @Test
    void validatesDefaultsChecksAndKeys() {
        fixture.table("good", "n int", "*a text = upper('SECRET')", "*b timestamp = now()", "!n,a", "?length(a) > n")
                .table("regex", "*a text", "?a @@ 'SECRET'")
                .table("hashed", "*a text = quote_ident('SECRET')")
                .table("mistyped", "*a text", "?a > 1")
                .table("spans", "span inet", "*a text", "!span,a");
        database.sent.clear();
        assertThatCode(() -> validate("good")).doesNotThrowAnyException();
        assertFails("0A000", () -> validate("regex"));
        assertFails("0A000", () -> validate("hashed"));
        assertFails("42883", () -> validate("mistyped"));
        assertFails("0A000", () -> validate("spans"));
        assertThat(database.sent.toString()).doesNotContain("SECRET");
    }

    @Test
    void parsesAndBindsEveryViewOfPostgresqlsOwn() {
        List<List<String>> views = database.query("SELECT definition FROM pg_views");
        assertThat(views).hasSizeGreaterThan(100);
        for (List<String> view : views) {
            assertThatCode(() -> assertThat(fixture.plan(view.get(0))).isNull())
                    .as(view.get(0))
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void knowsTheCCollation() {
        assertThat(Collations.of(Collations.DEFAULT_OID, database))
                .isEqualTo(new Catalog.Collation("C", true, Catalog.CaseRule.ASCII));
    }

    @Test
    @Timeout(60)
    void plansLongStatements() {
        String rows = repeat(21_845, ",", i -> "($" + (3 * i + 1) + ",$" + (3 * i + 2) + ",$" + (3 * i + 3) + ")");
        assertThat(fixture.plan("insert into person (id, team, name) values " + rows)
                        .secretValues())
                .hasSize(21_845);
        assertFails("54000", () -> fixture.plan("insert into person (id, team, email) values " + rows));
        assertThat(fixture.plan("select id from person where name in (" + repeat(50_000, ",", i -> "'" + i + "'") + ")")
                        .secretValues())
                .hasSize(50_000);
        assertThat(fixture.plan("select id from person where " + repeat(20_000, " or ", i -> "name = '" + i + "'"))
                        .secretValues())
                .hasSize(20_000);
    }

    @Test
    void refusesDeepNestingAndPlansTheRestOnASmallStack() throws Exception {
        List<IntFunction<String>> shapes = List.of(
                n -> "select " + "upper(".repeat(n) + "name" + ")".repeat(n) + " from person",
                n -> "select " + "(".repeat(n) + "name" + ")".repeat(n) + " from person",
                n -> "select 1 from person where " + "not ".repeat(n) + "name = 'a'",
                n -> "select name" + " || 'a'".repeat(n) + " from person",
                n -> "select " + "(select ".repeat(n / 5) + "name" + ")".repeat(n / 5) + " from person",
                n -> "select * from (".repeat(n / 5) + "table person" + ") q".repeat(n / 5));
        FutureTask<Void> task = new FutureTask<>(
                () -> {
                    for (IntFunction<String> shape : shapes) {
                        assertThat(fixture.plan(shape.apply(92))).isNotNull();
                        assertFails("54001", () -> fixture.plan(shape.apply(100_000)));
                    }
                    String doubling =
                            "nullif(".repeat(30) + "name" + String.join("", Collections.nCopies(30, ", 'a')"));
                    assertFails("54001", () -> fixture.plan("select " + doubling + " from person"));
                },
                null);
        new Thread(null, task, "small stack", 512 * 1024).start();
        task.get();
    }

    private void validate(String table) {
        Planner.validate(fixture.catalog().table(schema, table), database);
    }

    private static String repeat(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    private static void assertFails(String sqlState, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        FedbException.class,
                        e -> assertThat(e.sqlState()).as(e.getMessage()).isEqualTo(sqlState));
    }
}
