package io.fedb.sql.bind;

import io.fedb.protocol.Type;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the columns of joins with an alias, USING or NATURAL are made of. */
final class JoinColumns {
    private static final List<Type> EXACT_NUMBERS = List.of(Type.SMALLINT, Type.INTEGER, Type.BIGINT, Type.NUMERIC);

    /** Two columns that a join requires to be equal. */
    record Key(Attribute left, Attribute right) {}

    /** Each such JOIN or NESTED_JOIN. */
    final Map<Node, List<Key>> keys = new LinkedHashMap<>();

    private final Map<Attribute, List<Attribute>> sources = new HashMap<>();

    /** Whether all their columns are known by name. */
    boolean known = true;

    void note(Node join, boolean columnsKnown) {
        keys.putIfAbsent(join, new ArrayList<>());
        known &= columnsKnown;
    }

    void rename(Attribute inner, Attribute outer) {
        sources.put(outer, sourcesOf(inner));
    }

    /** A side stands for the merged column by itself where it has every row and already has the common type. */
    void merge(Node join, Attribute left, Attribute right, Attribute merged) {
        keys.computeIfAbsent(join, key -> new ArrayList<>()).add(new Key(left, right));
        boolean swapped = join.word().endsWith("right");
        List<Attribute> first = sourcesOf(swapped ? right : left);
        List<Attribute> second = sourcesOf(swapped ? left : right);
        if (!join.word().endsWith("full") && hasCommonType(first, second)) {
            sources.put(merged, first);
        } else if (join.word().endsWith("inner") && hasCommonType(second, first)) {
            sources.put(merged, second);
        } else {
            sources.put(merged, Stream.concat(first.stream(), second.stream()).toList());
        }
    }

    /** The columns of tables and queries whose first value that is not NULL the column has. */
    List<Attribute> sourcesOf(Attribute column) {
        return sources.getOrDefault(column, List.of(column));
    }

    private static boolean hasCommonType(List<Attribute> side, List<Attribute> otherSide) {
        Attribute.Origin origin = side.get(0).origin();
        Attribute.Origin otherOrigin = otherSide.get(0).origin();
        if (origin == null || otherOrigin == null || side.size() + otherSide.size() > 2) {
            return false;
        }
        int type = typeOid(origin.column());
        int other = typeOid(otherOrigin.column());
        int modifier = modifier(origin.column());
        return type == other
                ? modifier < 0 || modifier == modifier(otherOrigin.column())
                : modifier < 0 && rank(other) >= 0 && rank(type) > rank(other);
    }

    private static int rank(int typeOid) {
        Type type = Type.ofOid(typeOid);
        return type == null ? -1 : EXACT_NUMBERS.indexOf(type);
    }

    private static int typeOid(Relation.Column column) {
        Catalog.Column secret = column.secret();
        return secret == null ? column.typeOid() : secret.type().oid();
    }

    private static int modifier(Relation.Column column) {
        Catalog.Column secret = column.secret();
        return secret == null ? column.typeModifier() : secret.typeModifier();
    }
}
