package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.sql.Database;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.TypeName;
import io.fedb.sql.syntax.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes SQL that PostgreSQL only analyses, to judge types and errors as it would on plaintext. Confidential columns
 * take their logical types, and every literal, secret or not, gives way to a stand-in of its kind.
 */
final class Shadow extends Splicer {
    private final List<Integer> declaredTypes;
    private final Map<Node, Catalog.@Nullable Column> storedValues = new HashMap<>();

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
        Catalog.Column column = node.is(Form.COLUMN) ? bindings.carried(node) : null;
        if (bindings.isReference(node)) {
            return false;
        } else if (target != null && !node.bare().is(Form.DEFAULT)) {
            stored(node, target, out);
        } else if (column != null) {
            splice(node, out.add("(CAST(CAST("));
            out.add("AS pg_catalog.text) AS " + Casts.sql(column.type(), column.typeModifier()) + "))");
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
            }
            return false;
        }
        return true;
    }

    @Override
    void expanded(Node column, SqlText out) {
        write(column, out);
    }

    /** Has a value analysed, and gives an untyped parameter the column's type, while the column gets a bigint. */
    private void stored(Node value, Catalog.Column column, SqlText out) {
        Node bare = value.bare();
        int parameter = bare.is(Form.PARAMETER) ? Integer.parseInt(bare.word()) - 1 : -1;
        boolean untyped = parameter >= declaredTypes.size() || (parameter >= 0 && declaredTypes.get(parameter) == 0);
        write(value, out.add(untyped ? "CASE WHEN CAST(" : "CASE WHEN ("));
        out.add(untyped ? "AS " + Casts.sql(column.type(), -1) : "").add(") IS NULL THEN NULL::pg_catalog.int8 END");
    }

    private static String typeSql(TypeName type) {
        Type known = type.type();
        return known == null ? type.name().sql() : Casts.sql(known, type.typeModifier());
    }
}
