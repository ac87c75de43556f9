package io.fedb.sql.plan;

import io.fedb.protocol.program.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of a later stage's arrays, as a FROM item. */
final class NewValues {
    private static final String ALIAS = "\"fedb.new\"";

    /** The number of a row, where {@link #numbered} gives the rows. */
    static final String PLACE = "\"fedb.place\"";

    private final Stage writer;
    private final Map<Slot, Integer> shared = new HashMap<>();
    private final List<SqlText> arrays = new ArrayList<>();

    NewValues(Stage writer) {
        this.writer = writer;
    }

    SqlText column(Slot slot) {
        Integer known = slot instanceof Slot.Plain ? shared.putIfAbsent(slot, arrays.size()) : null;
        if (known == null) {
            arrays.add(SqlText.of("pg_catalog.unnest").add(writer.array(slot).parenthesised()));
        }
        return SqlText.of(ALIAS + ".\"fedb." + (known == null ? arrays.size() - 1 : known) + '"');
    }

    SqlText cell(Cell cell) {
        return cell.sql(writer, this::column);
    }

    /** The item, with the columns that have been asked for so far. */
    SqlText item() {
        return rows().add(ALIAS + Splicer.columnList(names()));
    }

    SqlText numbered() {
        return rows().add("WITH ORDINALITY " + ALIAS
                + Splicer.columnList(Stream.concat(names(), Stream.of("fedb.place"))));
    }

    private SqlText rows() {
        return SqlText.of("ROWS FROM").add(SqlText.join(",", arrays).parenthesised());
    }

    private Stream<String> names() {
        return IntStream.range(0, arrays.size()).mapToObj(i -> "fedb." + i);
    }
}
