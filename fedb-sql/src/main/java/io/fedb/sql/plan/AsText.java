package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.sql.Collations;
import io.fedb.sql.Database;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets a plain value of a type that the enclave lacks pass through it as text, on its way back to PostgreSQL. */
final class AsText {
    /** A term, and if it is another type's text, the name of that type. */
    record Moved(Term term, @Nullable String type) {}

    private final Bindings bindings;
    private final Database database;
    private final Set<Node> moving = new HashSet<>();
    private final Set<Integer> types = new HashSet<>();

    AsText(Bindings bindings, Database database) {
        this.bindings = bindings;
        this.database = database;
    }

    /** Compiles a value that is only moved from the expressions, or from those that they are other names for. */
    Moved move(List<Node> expressions, Supplier<Term> compiler) {
        try {
            expressions.forEach(this::follow);
            Term term = compiler.get();
            if (types.size() > 1) {
                throw new Unsupported("a plain column whose values have different types");
            }
            return new Moved(
                    term, types.isEmpty() ? null : name(types.iterator().next()));
        } finally {
            moving.clear();
            types.clear();
        }
    }

    /** A type's name in SQL. */
    String name(int typeOid) {
        return ask("pg_catalog.format_type(%s, -1)", typeOid);
    }

    boolean mayTake(Node node) {
        return moving.contains(node);
    }

    /** Says whether an expression that PostgreSQL evaluates is to be read as text. */
    boolean take(Node node, int typeOid) {
        boolean taken = mayTake(node) && Type.ofOid(typeOid) == null;
        if (taken) {
            types.add(typeOid);
        }
        return taken;
    }

    /** What gives a moved column its collation again; nothing if that is the default one. */
    String collation(Node value) {
        Attribute column = bindings.attribute(value);
        Attribute.Origin origin = column == null ? null : column.origin();
        int oid = origin == null ? 0 : origin.column().collationOid();
        return oid == 0 || oid == Collations.DEFAULT_OID ? "" : "COLLATE " + ask("%s::pg_catalog.regcollation", oid);
    }

    /** Set operations other than UNION ALL would compare the text. */
    private void follow(Node expression) {
        Attribute column = moving.add(expression.bare()) ? bindings.attribute(expression) : null;
        Node query = column == null || column.home() == null ? null : bindings.definition(column.home());
        if (column != null && (query == null || !comparesRows(query))) {
            column.definitions().forEach(this::follow);
        }
    }

    static boolean comparesRows(Node query) {
        return query.any(part -> part.is(Form.SET_OPERATION) && !part.word().equals("union all"));
    }

    private String ask(String expression, int oid) {
        String sql = "SELECT " + expression.formatted("$1::pg_catalog.text::pg_catalog.oid");
        return String.valueOf(
                database.query(sql, Integer.toUnsignedString(oid)).get(0).get(0));
    }
}
