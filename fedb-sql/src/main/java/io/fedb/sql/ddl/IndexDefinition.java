package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.sql.catalog.Catalog.KeyKind;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * CREATE INDEX, parsed.
 *
 * @param key its name, parts and options, whether it is unique or not
 * @param decorated the columns read by parts that have a collation or an operator class
 */
record IndexDefinition(boolean unique, String method, UniqueKey key, List<String> decorated) {
    /** Reads from after the table's name. */
    static IndexDefinition read(Cursor in, boolean unique, @Nullable String name) {
        String method = in.accept("using") ? in.identifier() : "btree";
        List<String> decorated = new ArrayList<>();
        in.expect("(");
        List<String> parts = in.list(() -> part(in, decorated));
        in.expect(")");
        List<String> include = in.accept("include") ? in.identifierList() : List.of();
        in.accept("nulls", "distinct");
        KeyKind kind = in.accept("nulls", "not", "distinct") ? KeyKind.NULLS_NOT_DISTINCT : KeyKind.UNIQUE;
        int start = in.position();
        if (in.accept("with")) {
            in.skip();
        }
        if (in.accept("tablespace")) {
            in.identifier();
        }
        String options = in.textFrom(start);
        String predicate = in.accept("where") ? Expressions.text(in.expression()) : null;
        in.expectEnd();
        return new IndexDefinition(
                unique, method, new UniqueKey(name, false, kind, parts, predicate, include, options), decorated);
    }

    /** Reads what {@code pg_get_indexdef} gives. */
    static IndexDefinition parse(String sql) {
        Cursor in = Expressions.cursor(sql);
        in.expect("create");
        boolean unique = in.accept("unique");
        in.expect("index");
        String name = in.identifier();
        in.expect("on");
        in.accept("only");
        in.qualifiedName();
        return read(in, unique, name);
    }

    /** Whether it must become a key of tags. Otherwise it is safe for PostgreSQL, unless this refuses it. */
    boolean needsTags(Rules rules) {
        Set<String> confidential = rules.confidential();
        if (!method.equals("btree")) {
            Refusals.ifAny("index method " + method, key.columns(), confidential);
        }
        boolean tagged = unique && key.columns().stream().anyMatch(confidential::contains);
        List<String> affected = tagged && !decorated.isEmpty() ? key.columns() : decorated;
        Refusals.ifAny("an index's collation or operator class", affected, confidential);
        for (String part : key.parts()) {
            if (Expressions.asColumn(part) == null) {
                check("an index expression", part, tagged, rules);
            }
        }
        if (key.predicate() != null) {
            check("an index predicate", key.predicate(), tagged, rules);
        }
        return tagged;
    }

    private static void check(String construct, String expression, boolean tagged, Rules rules) {
        List<String> read = Expressions.columns(expression);
        if (!tagged) {
            Refusals.ifAny(construct, read, rules.confidential());
        }
        rules.refuseWholeRow(read, column -> false);
    }

    private static String part(Cursor in, List<String> decorated) {
        boolean named = in.atIdentifier() && !in.peek(1).is("(") && !in.peek(1).is(".");
        String part = named ? quoteIdentifier(in.identifier()) : Expressions.text(in.restrictedExpression());
        while (!in.at(",") && !in.at(")")) {
            if (!in.accept("asc")
                    && !in.accept("desc")
                    && !in.accept("nulls", "first")
                    && !in.accept("nulls", "last")) {
                if (in.peek().kind() != Token.Kind.WORD && !in.atIdentifier() && !in.at(".") && !in.at("(")) {
                    throw in.syntaxError();
                }
                decorated.addAll(Expressions.columns(part));
                in.skip();
            }
        }
        return part;
    }
}
