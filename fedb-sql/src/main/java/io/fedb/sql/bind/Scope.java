package io.fedb.sql.bind;

import io.fedb.protocol.FedbException;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that one level of a statement can see. */
final class Scope {
    /**
     * A FROM item.
     *
     * @param all what unqualified names and {@code *} see
     * @param named what qualified names see: for a join, the items joined
     */
    record Item(Range all, List<Range> named) {
        Item(Range range) {
            this(range, List.of(range));
        }
    }

    final @Nullable Scope parent;
    final List<Item> items = new ArrayList<>();
    final Map<String, Range> commonTables = new HashMap<>();
    final Map<String, Node> windows = new HashMap<>();

    Scope(@Nullable Scope parent, Item... items) {
        this.parent = parent;
        this.items.addAll(List.of(items));
    }

    @Nullable
    Range commonTable(String name) {
        Range range = commonTables.get(name);
        return range != null || parent == null ? range : parent.commonTable(name);
    }

    /** The innermost FROM item of that name. */
    @Nullable
    Range range(Name name) {
        String schema = name.qualifier();
        for (Item item : items) {
            for (Range range : item.named()) {
                if (range.alias.equals(name.last()) && (schema == null || schema.equals(range.schema))) {
                    return range;
                }
            }
        }
        return parent == null ? null : parent.range(name);
    }

    Range requireRange(Name name) {
        Range range = range(name);
        if (range == null) {
            throw new FedbException("42P01", "missing FROM-clause entry for table \"" + name.last() + "\"");
        }
        return range;
    }

    /** The columns of that name at this level only. */
    List<Attribute> local(String name) {
        List<Attribute> found = new ArrayList<>();
        items.forEach(item -> found.addAll(item.all().named(name)));
        return found;
    }
}
