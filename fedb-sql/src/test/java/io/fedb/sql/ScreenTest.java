package io.fedb.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.sql.Screen.Route;
import io.fedb.sql.catalog.Catalog;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScreenTest {
    private final Screen screen = screen("person");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            QUERY   | select * from PUBLIC.Person
            QUERY   | (table "person")
            QUERY   | select * from U&"\\0070erson"
            QUERY   | with x as (select) delete from a_view
            RELAY   | select 'person', "Person", personal, confidential from t -- person
            COMMAND | explain select * from person
            COMMAND | drop index email_key
            COMMAND | create table t (a text Confidential)
            COMMAND | do $$ begin insert into PERSON values (1); end $$
            COMMAND | do E'begin delete from \\160erson; end'
            COMMAND | do 'begin create table t (a text confidential); end'
            COMMAND | create or replace function f() returns int language sql as 'table person'
            RELAY   | comment on table t is 'person'
            """)
    void routes(Route route, String sql) {
        assertThat(screen.route(Statement.split(sql).get(0))).isEqualTo(route);
        assertThat(route == Route.RELAY || screen.mentions(sql)).isTrue();
    }

    @Test
    void passesOverOtherNames() {
        assertThat(screen.mentions("select person_id, a & b from personal where x = 'y'"))
                .isFalse();
    }

    @Test
    void neverMissesAnOddOrShortenedName() {
        String[] pieces = {"a", "Zz", "é", " ", "\"", "$", "-", "7", "_", "😀", "abcdefghijklmnopqrst"};
        Random random = new Random(1);
        for (int round = 0; round < 5000; round++) {
            StringBuilder written = new StringBuilder();
            random.ints(1 + random.nextInt(30), 0, pieces.length).forEach(i -> written.append(pieces[i]));
            String sql = "table " + Sql.quoteIdentifier(written.toString());
            String name = Statement.split(sql).get(0).tokens().get(1).value();
            assertThat(screen(name).mentions(sql)).as(sql).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true  | false | false | /* c */ BEGIN;
            true  | false | false | set transaction read only
            true  | false | false | ``
            false | false | false | commit; insert into person values (1)
            false | false | false | update t set role = 'create'
            false | true  | false | select 1; DROP table t
            false | false | true  | SET LOCAL search_path = a
            false | false | true  | reset all
            false | false | true  | discard temp
            false | false | true  | select pg_catalog.set_config('role', 'r', false)
            false | false | false | set local lock_timeout = 1
            """)
    void classifiesRawText(boolean control, boolean schema, boolean path, String sql) {
        assertThat(List.of(Screen.isTransactionControl(sql), Screen.changesSchema(sql), Screen.changesSearchPath(sql)))
                .containsExactly(control, schema, path);
    }

    private static Screen screen(String table) {
        List<Catalog.Key> keys = List.of(new Catalog.Key("email_key", 1, List.of("email"), "tag"));
        Catalog catalog = new Catalog(1, List.of(new Catalog.Table("public", table, List.of(), keys, List.of())));
        return new Screen(catalog, List.of("a_view"));
    }
}
