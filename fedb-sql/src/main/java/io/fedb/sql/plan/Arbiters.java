package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.TagIndex;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the confidential key that the target of ON CONFLICT means. */
final class Arbiters {
    private Arbiters() {}

    /** The target as PostgreSQL gets it. A partial key serves if the target repeats each conjunct of its predicate. */
    static String target(Node target, Relation relation) {
        Set<Object> elements = shapes(target.children().stream().filter(child -> !child.is(Form.WHERE)));
        Set<Object> given = shapes(target.items(Form.WHERE).stream().flatMap(where -> where.conjuncts().stream()));
        Catalog.Key key = relation.keys().stream()
                .filter(candidate -> elements.equals(shapes(KeyTags.parts(candidate).stream())))
                .filter(candidate -> given.containsAll(conditions(candidate)))
                .min(Comparator.comparing(candidate -> conditions(candidate).size()))
                .orElseThrow(() -> new FedbException(
                        "42P10", "there is no unique or exclusion constraint matching the ON CONFLICT specification"));
        TagIndex index = new TagIndex(Objects.requireNonNull(relation.confidential()), key);
        return index.columns() + index.where();
    }

    private static Set<Object> conditions(Catalog.Key key) {
        String predicate = key.predicate();
        return predicate == null ? Set.of() : shapes(Parser.parseExpression(predicate).conjuncts().stream());
    }

    private static Set<Object> shapes(Stream<Node> expressions) {
        return expressions.map(Arbiters::shape).collect(Collectors.toSet());
    }

    /** Equal for expressions that differ only in parentheses, qualifiers, and the casts that PostgreSQL prints. */
    private static Object shape(Node written) {
        Node node = written.bare();
        if (node.is(Form.COLUMN) || node.is(Form.DOUBTFUL_COLUMN)) {
            return node.name().last();
        } else if (node.is(Form.CAST)
                && node.typeName().type() == Type.TEXT
                && node.child(0).bare().children().isEmpty()) {
            return shape(node.child(0));
        }
        List<Object> shape = new ArrayList<>(List.of(node.form()));
        int position = node.start();
        for (Node child : node.children()) {
            shape.add(node.statement().text(position, child.start()).replace(" ", ""));
            shape.add(shape(child));
            position = child.end();
        }
        shape.add(node.statement().text(position, node.end()));
        return shape;
    }
}
