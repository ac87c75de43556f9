package io.fedb.sql.bind;

import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the columns of joins with an alias, USING or NATURAL are made of. */
final class JoinColumns {
    /** Two columns that a join requires to be equal. */
    record Key(Node join, Attribute left, Attribute right) {}

    /** The type OIDs of a key's columns, and of the one that they are merged into. */
    record Types(int common, int left, int right) {}

    /** Each such JOIN or NESTED_JOIN. */
    final Map<Node, List<Key>> keys = new LinkedHashMap<>();

    /** For the keys whose types PostgreSQL has told, or that are of one stored type. */
    final Map<Key, Types> types = new HashMap<>();

    private final Map<Attribute, Attribute> renamed = new HashMap<>();
    private final Map<Attribute, Key> merged = new HashMap<>();

    /** Whether all their columns are known by name. */
    boolean known = true;

    void note(Node join, boolean columnsKnown) {
        keys.putIfAbsent(join, new ArrayList<>());
        known &= columnsKnown;
    }

    void rename(Attribute inner, Attribute outer) {
        renamed.put(outer, inner);
    }

    void merge(Node join, Attribute left, Attribute right, Attribute column) {
        Key key = new Key(join, left, right);
        keys.computeIfAbsent(join, own -> new ArrayList<>()).add(key);
        merged.put(column, key);
        Relation.Column first = stored(sourcesOf(left));
        Relation.Column second = stored(sourcesOf(right));
        if (first != null && second != null && typeOid(first) == typeOid(second)) {
            types.put(key, new Types(typeOid(first), typeOid(first), typeOid(first)));
        }
    }

    /**
     * The columns of tables and queries whose first value that is not NULL the column has. A side stands for a merged
     * column by itself where it has every row, and already has the common type and modifier.
     */
    List<Attribute> sourcesOf(Attribute column) {
        Attribute inner = renamed.get(column);
        Key key = merged.get(column);
        if (key == null) {
            return inner == null ? List.of(column) : sourcesOf(inner);
        }
        String kind = key.join().word();
        List<Attribute> left = sourcesOf(key.left());
        List<Attribute> right = sourcesOf(key.right());
        Types own = types.get(key);
        if (own != null && !kind.endsWith("full")) {
            int modifier = own.left() == own.right() && modifier(left) == modifier(right) ? modifier(left) : -1;
            if (!kind.endsWith("right") && own.left() == own.common() && modifier(left) == modifier) {
                return left;
            } else if (!kind.endsWith("left") && own.right() == own.common() && modifier(right) == modifier) {
                return right;
            }
        }
        return (kind.endsWith("right") ? Stream.of(right, left) : Stream.of(left, right))
                .flatMap(List::stream)
                .toList();
    }

    private static Relation.@Nullable Column stored(List<Attribute> sources) {
        Attribute.Origin origin = sources.size() == 1 ? sources.get(0).shown() : null;
        return origin == null ? null : origin.column();
    }

    private static int typeOid(Relation.Column column) {
        Catalog.Column secret = column.secret();
        return secret == null ? column.typeOid() : secret.type().oid();
    }

    private static int modifier(List<Attribute> sources) {
        Relation.Column column = stored(sources);
        Catalog.Column secret = column == null ? null : column.secret();
        return secret != null ? secret.typeModifier() : column == null ? -1 : column.typeModifier();
    }
}
