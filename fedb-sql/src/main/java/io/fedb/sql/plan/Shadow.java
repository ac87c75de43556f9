package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.sql.Database;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Write;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import io.fedb.sql.syntax.TypeName;
import io.fedb.sql.syntax.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes SQL that PostgreSQL only analyses, to judge types and errors as it would on plaintext. Confidential columns
 * take their logical types, and every literal, secret or not, gives way to a stand-in of its kind.
 */
final class Shadow extends Splicer {
    private final List<Integer> declaredTypes;
    private final Map<Node, Catalog.@Nullable Column> storedValues = new HashMap<>();
    private final Map<Node, List<Write.Target>> storedQueries = new HashMap<>();

    Shadow(Bindings bindings, List<Integer> declaredTypes) {
        super(bindings);
        this.declaredTypes = declaredTypes;
    }

    static Database.Description describe(SqlText sql, List<Integer> parameterTypes, Database database) {
        return database.describe(sql.render().text(), parameterTypes);
    }

    @Override
    boolean rewrite(Node node, SqlText out) {
        Catalog.Column target = storedValues.remove(node);
        Catalog.Column column = isStored(node) ? bindings.carried(node) : null;
        List<Write.Target> targets = storedQueries.remove(node);
        if (bindings.isReference(node)) {
            return false;
        } else if (targets != null) {
            storedRows(node, targets, out);
        } else if (target != null && !node.bare().is(Form.DEFAULT)) {
            stored(node, target, out);
        } else if (column != null) {
            splice(node, out.add("(CAST(CAST("));
            out.add("AS pg_catalog.text) AS " + Casts.sql(column.type(), column.typeModifier()) + "))");
        } else if (Publication.isCall(node)) {
            out.add(write(node.child(0)).parenthesised());
        } else if (node.is(Form.LITERAL)) {
            out.add(LiteralKind.of(node.token()).standIn());
        } else if (node.is(Form.BOOLEAN)) {
            out.add("true");
        } else if (node.is(Form.TYPED_LITERAL) && node.token().is("interval")) {
            replace(node.child(0), SqlText.of("'0'"));
            return false;
        } else if (node.is(Form.TYPED_LITERAL)) {
            out.add("CAST(NULL AS " + typeSql(node.typeName()) + ")");
        } else if (node.isOther(Words.BIT_STRING)) {
            out.add("B''");
        } else {
            if (node.form().isWrite()) {
                bindings.write(node).forEachValue((value, written) -> storedValues.put(value, written.secret()));
                noteQuery(bindings.write(node));
            }
            return false;
        }
        return true;
    }

    @Override
    void expanded(Node column, SqlText out) {
        write(column, out);
    }

    /** A subquery can read a grouped column only if the key is the column itself, without its cast. */
    @Override
    void after(Node parent, Node child, SqlText out) {
        if (parent.is(Form.GROUP_BY)) {
            groupByColumns(parent, child, out);
        }
    }

    /** To the analysis it makes no difference that a key of some grouping sets is then in all. */
    private void groupByColumns(Node parent, Node item, SqlText out) {
        Node key = item.isOther(Words.GROUPING_SETS) ? item : bindings.resolve(item);
        if (key.isOther(Words.GROUPING_SETS) || (key.is(Form.ROW) && key.token().is("("))) {
            key.children().forEach(part -> groupByColumns(parent, part, out));
        } else if (isStored(key) && bindings.carried(key) != null) {
            splice(key, out.add(","));
            groupByPrimaryKey(parent, Objects.requireNonNull(bindings.attribute(key)), out);
        }
    }

    /** PostgreSQL knows that the other columns depend on a confidential primary key only by its tag. */
    private void groupByPrimaryKey(Node groupBy, Attribute column, SqlText out) {
        Attribute.Origin origin = column.origin();
        Set<String> grouped = groupBy.children().stream()
                .map(item -> bindings.attribute(bindings.resolve(item)))
                .filter(other -> other != null && Objects.equals(other.table(), column.table()))
                .map(Attribute::name)
                .collect(Collectors.toSet());
        for (Catalog.Key key :
                origin == null ? List.<Catalog.Key>of() : origin.relation().keys()) {
            if (key.kind() == Catalog.KeyKind.PRIMARY && grouped.containsAll(key.columns())) {
                out.add("," + column.siblingSql(key.tagColumn()));
            }
        }
    }

    /** A query's column has its logical type already. */
    private boolean isStored(Node node) {
        Attribute column = node.is(Form.COLUMN) ? bindings.attribute(node) : null;
        return column != null && column.definitions().isEmpty();
    }

    /** Has a value analysed, and gives an untyped parameter the column's type, while the column gets a bigint. */
    private void stored(Node written, Catalog.Column column, SqlText out) {
        Publication publication = Publication.of(written);
        Node value = publication == null ? written : publication.value();
        Node flag = publication == null ? null : publication.flag();
        Node bare = value.bare();
        int parameter = bare.is(Form.PARAMETER) ? Integer.parseInt(bare.word()) - 1 : -1;
        boolean untyped = parameter >= declaredTypes.size() || (parameter >= 0 && declaredTypes.get(parameter) == 0);
        // Not CASE, which cannot hold a set-returning function.
        write(value, out.add(untyped ? "pg_catalog.int8(pg_catalog.int4(CAST(" : "pg_catalog.int8(pg_catalog.int4(("));
        out.add(untyped ? "AS " + Casts.sql(column.type(), -1) : "").add(") IS NULL");
        out.add(flag == null ? new SqlText() : SqlText.of("AND").add(write(flag).parenthesised()))
                .add("))");
    }

    private void noteQuery(Write write) {
        Node query = write.query();
        if (query != null
                && write.inserted().stream().anyMatch(target -> target.column().secret() != null)) {
            List<Node> values = bindings.bareOutputs(query);
            for (int i = 0; i < values.size(); i++) {
                storedValues.put(values.get(i), write.inserted().get(i).column().secret());
            }
            if (values.isEmpty()) {
                storedQueries.put(query, write.inserted());
            }
        }
        for (Write.Assignment assignment : write.assignments()) {
            Node value = assignment.value();
            if (value != null && value.isField()) {
                storedQueries
                        .computeIfAbsent(value.child(0), key -> new ArrayList<>())
                        .add(assignment.target());
            }
        }
    }

    /** The same for all the rows of a query. */
    private void storedRows(Node query, List<Write.Target> targets, SqlText out) {
        List<String> names =
                IntStream.range(0, targets.size()).mapToObj(i -> "c" + i).toList();
        out.add(IntStream.range(0, names.size())
                .mapToObj(i -> targets.get(i).column().secret() == null ? names.get(i) : "NULL::pg_catalog.int8")
                .collect(Collectors.joining(", ", "SELECT ", " FROM (")));
        write(query, out);
        out.add(")" + Stage.ROW + columnList(names.stream()));
    }

    private static String typeSql(TypeName type) {
        Type known = type.type();
        return known == null ? type.name().sql() : Casts.sql(known, type.typeModifier());
    }
}
