package io.fedb.sql.view;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Token;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a view's query as the catalog keeps it: every table has its schema and an alias, and no star is left. */
public final class Definition extends Qualifier {
    /** What to write for the query's names and literals. By default they stay as they are. */
    public interface Names {
        default Name relation(Relation relation) {
            return Name.of(relation.schema(), relation.name());
        }

        default String column(Attribute.Origin origin) {
            return origin.column().name();
        }

        /** The name of a function, type or collation. */
        default Name object(Form form, Name name) {
            return name;
        }

        default @Nullable String literal(Node literal) {
            return null;
        }
    }

    private final Names names;

    private Definition(Node root, Bindings bindings, Names names) {
        super(root, bindings);
        this.names = names;
    }

    public static String write(Node query, Bindings bindings, Names names) {
        return new Definition(query, bindings, names).print(query);
    }

    @Override
    @Nullable
    String rewrite(Node node) {
        if (node.is(Form.TABLE) && bindings.commonTable(node) == null) {
            if (node.has(Form.ALIAS) && node.get(Form.ALIAS).has(Form.NAMES)) {
                throw Bindings.refusalFor("a list of column aliases on a table, in a view,", null);
            }
            return only(node) + names.relation(bindings.relation(node)).sql() + " AS " + quoteIdentifier(aliasOf(node))
                    + (node.has(Form.OTHER) ? " " + print(node.get(Form.OTHER)) : "");
        } else if (node.is(Form.TABLE_QUERY) && mustSpellOut(node)) {
            return "SELECT " + spellOut(node) + " FROM " + print(node.child(0));
        } else if (node.is(Form.JOIN) && node.word().startsWith("natural")) {
            throw Bindings.refusalFor("a NATURAL join in a view", null);
        }
        return node.is(Form.LITERAL) ? names.literal(node) : super.rewrite(node);
    }

    @Override
    String tokens(Node node, int from, int to) {
        Name name =
                switch (node.form()) {
                    case CALL, COLLATE -> node.name();
                    case CAST, TYPED_LITERAL -> node.typeName().name();
                    default -> null;
                };
        Name next = name == null ? null : names.object(node.form(), name);
        if (name != null && next != null && !next.equals(name)) {
            List<Token> tokens = node.statement().tokens();
            int length = name.parts().size() * 2 - 1;
            for (int i = from; i + length <= to; i++) {
                if (tokens.get(i).value().equals(name.parts().get(0))
                        && tokens.get(i + length - 1).value().equals(name.last())) {
                    return super.tokens(node, from, i) + " " + next.sql() + super.tokens(node, i + length, to);
                }
            }
        }
        return super.tokens(node, from, to);
    }

    @Override
    String tableColumn(Node column, Node table, Attribute attribute) {
        String name = names.column(Objects.requireNonNull(attribute.origin()));
        return canQualify(column) ? quoteIdentifier(aliasOf(table), name) : quoteIdentifier(name);
    }

    @Override
    boolean spellsOut(Node table) {
        return true;
    }
}
