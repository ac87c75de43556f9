package io.fedb.system.generator;

import io.fedb.system.generator.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random schema with its rows, and numbered statements on it. A statement depends only on the seed and its number, so
 * it can be replayed alone if every write is rolled back.
 */
public final class Episode {
    /** The ids of a small table's rows are at most this. */
    static final int ROWS = 14;

    /** More than the enclave takes in one batch. */
    private static final int LARGE_ROWS = 1100;

    final List<Table> tables = new ArrayList<>();
    final List<Table> views = new ArrayList<>();
    final Table large;

    /** Whether values include NaN, infinities and the ends of ranges. */
    final boolean extremes;

    final boolean hasMerge;

    /** Whether some confidential columns are OPTIONAL. */
    private final boolean mixed;

    private final long seed;
    private final Dice dice;
    private final Map<String, String> markers;
    private final String collation;
    private final String zone;
    private final Generated view;
    private final List<Generated> setUp = new ArrayList<>();

    /** @param markers by type, a value to store and search for in confidential columns and nowhere else */
    public Episode(long seed, Map<String, String> markers, int serverVersion) {
        this.seed = seed;
        this.markers = markers;
        hasMerge = serverVersion >= 15;
        dice = new Dice(seed);
        extremes = dice.chance(30);
        mixed = seed % 3 == 1 || Boolean.getBoolean("fedb.mixed");
        // Two collations other than the default would conflict wherever they met.
        collation = dice.pick("C|C.utf8|en-US-x-icu|und-x-icu");
        // The JDK and PostgreSQL disagree on zones' distant past.
        zone = extremes ? "UTC" : dice.pick("UTC|Europe/Berlin|America/New_York|Asia/Kolkata");
        for (int rows : new int[] {ROWS, 9, dice.between(1, 5)}) {
            tables.add(smallTable("t" + tables.size(), rows));
        }
        large = dice.chance(25) ? largeTable() : null;
        view = defineView(dice.pick(tables));
    }

    public String zone() {
        return zone;
    }

    /** To be run in order, in an empty schema. Some rows break a constraint, and are not stored. */
    public List<Generated> setUp() {
        return setUp;
    }

    /** To be run after the rest of the set-up. */
    public Generated view() {
        return view;
    }

    /** Has statements read a table in place of the view, which could not be created. */
    public void forgoView() {
        views.set(0, tables.get(0));
    }

    /** Every tenth has the shape of the fourth before it, with other values, and so finds a cached plan. */
    public Generated statement(int number) {
        Dice shape = new Dice(seed, number % 10 == 9 ? number - 4 : number);
        Draft draft = new Draft(this, shape, new Dice(seed, number, 1));
        return draft.finish(shape.chance(25) ? new Writes(draft).any() : new Reads(draft).any());
    }

    private Table smallTable(String name, int rows) {
        List<Column> columns = columns();
        List<Column> rest = columns.subList(1, columns.size());
        Table table = new Table(name, columns, dice.several(0, 2, () -> dice.some(3, rest)));
        create(table, true);
        for (int id = 1; id <= rows; id++) {
            Draft draft = new Draft(this, dice, dice);
            setUp.add(draft.finish(new Writes(draft).row(table, id)));
        }
        // Leaves values behind that no row holds any more.
        Column changed = dice.pick(rest);
        setUp.add(Generated.of("UPDATE %s SET %s = %2$s WHERE id %% 2 = 0".formatted(name, changed.name())));
        setUp.add(Generated.of("DELETE FROM " + name + " WHERE id = 6"));
        return table;
    }

    private Table largeTable() {
        Table table = new Table("large", columns(), List.of());
        create(table, false);
        StringBuilder rows = new StringBuilder();
        for (int id = 1; id <= LARGE_ROWS; id++) {
            rows.append(id);
            for (Column column : table.afterId()) {
                String text = Value.random(column.kind(), dice, false).text();
                rows.append('\t').append(dice.chance(10) ? "\\N" : text.replace("\\", "\\\\"));
            }
            rows.append('\n');
        }
        Draft draft = new Draft(this, dice, dice);
        draft.input = rows.toString();
        setUp.add(draft.finish("COPY large FROM STDIN"));
        setUp.add(Generated.of("ANALYZE large"));
        return table;
    }

    /** Columns are named for their kinds, so tables share some names. */
    private List<Column> columns() {
        List<Column> columns =
                new ArrayList<>(List.of(new Column("id", Kind.INT, "integer", false, false, true, null)));
        List<Kind> kinds = new ArrayList<>(List.of(Kind.TEXT, Kind.INT, Kind.NUMERIC, Kind.TEXT, Kind.INT));
        kinds.addAll(dice.some(6, List.of(Kind.values())));
        for (Kind kind : kinds) {
            String type = dice.pick(kind.types);
            boolean secret = kind != Kind.INTERVAL && (columns.size() == 1 || dice.chance(70));
            long earlier =
                    columns.stream().filter(other -> other.kind() == kind).count();
            boolean uniform = !kind.hasSpellings() || type.equals("numeric(12,2)") || (kind == Kind.FLOAT && !extremes);
            String name = kind.name().toLowerCase(Locale.ROOT) + "_" + earlier;
            columns.add(new Column(
                    name,
                    kind,
                    type,
                    secret,
                    secret && mixed && dice.chance(60),
                    uniform,
                    secret ? markers.get(type) : null));
        }
        return columns;
    }

    private void create(Table table, boolean constrained) {
        List<String> parts = new ArrayList<>(List.of("id integer PRIMARY KEY"));
        for (Column column : table.afterId()) {
            boolean text = column.kind() == Kind.TEXT || column.kind() == Kind.CHAR;
            parts.add(column.name() + " " + column.type() + (column.secret() ? " CONFIDENTIAL" : "")
                    + (column.optional() ? " OPTIONAL" : "")
                    + dice.maybe(text ? 40 : 0, () -> " COLLATE \"" + collation + "\"")
                    + dice.maybe(
                            20,
                            () -> " DEFAULT " + literal(column) + dice.maybe(constrained ? 30 : 0, () -> " NOT NULL"))
                    + dice.maybe(
                            constrained ? 5 : 0, () -> " CHECK (" + column.name() + " <> " + literal(column) + ")"));
        }
        table.keys().forEach(key -> parts.add("UNIQUE (" + Table.names(key) + ")"));
        if (constrained && dice.chance(25)) {
            parts.add("CHECK (int_1 <> int_2 OR length(text_0) < 4)");
        }
        setUp.add(Generated.of("CREATE TABLE " + table.name() + " (" + String.join(", ", parts) + ")"));
        for (List<Column> indexed : dice.several(0, 4, () -> dice.some(2, table.afterId()))) {
            setUp.add(Generated.of("CREATE INDEX ON " + table.name() + " (" + Table.names(indexed) + ")"));
        }
    }

    private String literal(Column column) {
        return Value.random(column.kind(), dice, false).literal();
    }

    /** Shows some columns as they are, computes others, and may drop rows. */
    private Generated defineView(Table table) {
        Draft draft = new Draft(this, dice, dice);
        draft.literalsOnly = true;
        Scope scope = Scope.of(table.columnsAs("v"));
        List<Expr> outputs = Stream.concat(
                        Stream.concat(
                                Stream.of(scope.own().get(0)),
                                dice.some(5, scope.own().subList(1, 6)).stream()),
                        dice.several(0, 2, () -> draft.expressions.any(scope, 1)).stream())
                .toList();
        List<Column> columns = IntStream.range(0, outputs.size())
                .mapToObj(i -> new Column(
                        i == 0 ? "id" : "c" + i,
                        outputs.get(i).kind(),
                        "",
                        false,
                        false,
                        outputs.get(i).uniform(),
                        null))
                .toList();
        views.add(new Table("shown", columns, List.of()));
        return draft.finish("CREATE VIEW shown (%s) AS SELECT %s FROM %s v%s"
                .formatted(
                        Table.names(columns), Draft.list(outputs), table.name(), draft.expressions.where(60, scope)));
    }
}
