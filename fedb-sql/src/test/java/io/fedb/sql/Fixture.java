package io.fedb.sql;

import io.fedb.protocol.plan.Script;
import io.fedb.protocol.plan.StepSql;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Layout;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Tables with confidential columns in one schema, and plaintext twins of them in another. */
final class Fixture {
    private static final Map<String, Catalog.Collation> COLLATIONS = Map.of(
            "C", new Catalog.Collation("C", true, Catalog.CaseRule.ASCII),
            "foreign", new Catalog.Collation("de-x-icu", false, Catalog.CaseRule.UNKNOWN));

    private static int partitions;

    final TestDatabase database = TestDatabase.INSTANCE;
    private final String schema;
    private final List<Catalog.Table> tables = new ArrayList<>();

    Fixture(String schema) {
        this.schema = schema;
        database.execute("CREATE SCHEMA " + schema + "; CREATE SCHEMA " + schema + "_twin");
    }

    /**
     * Makes a table. A part is PostgreSQL's own; or {@code *name type [= default]} for a confidential column; or
     * {@code !a,b} for a unique key on tags; or {@code ?condition} for a confidential CHECK.
     */
    Fixture table(String name, String... parts) {
        List<String> stored = new ArrayList<>();
        List<String> twin = new ArrayList<>();
        Catalog.Table table = new Catalog.Table(schema, name, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (String part : parts) {
            String rest = part.substring(1);
            switch (part.charAt(0)) {
                case '*' -> {
                    Catalog.Column column = column(rest);
                    table.columns().add(column);
                    database.execute("CREATE DOMAIN fedb.p" + column.partition() + " AS bigint");
                    stored.add(column.name() + " fedb.p" + column.partition());
                    twin.add(rest.replace(" = ", " DEFAULT "));
                }
                case '!' -> {
                    int id = ++partitions;
                    table.keys().add(new Catalog.Key(name + "_key" + id, id, List.of(rest.split(",", -1)), "tag" + id));
                    stored.add("tag" + id + " uuid UNIQUE");
                    twin.add("UNIQUE (" + rest + ")");
                }
                case '?' -> table.checks().add(new Catalog.Check(name + "_check", rest));
                default -> {
                    stored.add(part);
                    twin.add(part);
                }
            }
        }
        database.execute("CREATE TABLE " + schema + "." + name + " (" + String.join(", ", stored) + ")");
        database.execute("CREATE TABLE " + schema + "_twin." + name + " (" + String.join(", ", twin) + ")");
        if (!table.columns().isEmpty()) {
            List<String> names = stored.stream()
                    .map(part -> part.split(" ", 2)[0])
                    .filter(word -> !word.matches("tag\\d+|[A-Z]+"))
                    .map(word -> word.replace("\"", ""))
                    .toList();
            tables.add(table.with(new Layout(names, List.of())));
        }
        return this;
    }

    Catalog catalog() {
        return new Catalog(1, tables);
    }

    /** Plans with an empty cache and an empty record of what was sent. */
    Plan plan(String sql, Integer... types) {
        return plan(new Planner(catalog(), List.of("leaky")), sql, types);
    }

    Plan plan(Planner planner, String sql, Integer... types) {
        database.execute("SET search_path = " + schema);
        database.sent.clear();
        return planner.plan(Statement.split(sql).get(0), List.of(types), schema, database);
    }

    Database.Description describeTwin(String sql, Integer... types) {
        database.execute("SET search_path = " + schema + "_twin");
        return database.describe(sql, List.of(types));
    }

    static String sql(Script.Step step) {
        return StepSql.of(
                        step.sql(),
                        (probe, last) -> " probe(" + probe.column() + (probe.orNull() ? ") OR IS NULL " : ") "))
                .text();
    }

    static String sql(Plan plan) {
        return plan.script().steps().stream().map(Fixture::sql).collect(Collectors.joining(";\n"));
    }

    private static Catalog.Column column(String definition) {
        Cursor in = new Cursor(Statement.split(definition).get(0));
        String name = in.identifier();
        TypeName type = in.typeName();
        int equals = definition.indexOf(" = ");
        return new Catalog.Column(
                name,
                ++partitions,
                type.type(),
                type.typeModifier(),
                COLLATIONS.getOrDefault(name.replace("_text", ""), COLLATIONS.get("C")),
                equals < 0 ? null : definition.substring(equals + 3));
    }
}
