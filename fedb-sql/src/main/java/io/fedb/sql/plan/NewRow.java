package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.bind.Write;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import io.fedb.sql.syntax.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values that an INSERT or an UPDATE gives one row, and the tags and checks that follow from them. */
final class NewRow implements Compiler.Row {
    private final Planning planning;
    private final Write write;
    private final Source source;
    private final Set<String> members;
    private final Map<String, Term> values = new HashMap<>();

    /** The members are the columns that the keys and checks to be applied read. */
    NewRow(Planning planning, Write write, Source source, Set<String> members) {
        this.planning = planning;
        this.write = write;
        this.source = source;
        this.members = members;
    }

    static Set<String> members(List<Catalog.Key> keys, List<Write.Check> checks) {
        Set<String> members = new HashSet<>();
        keys.forEach(key -> members.addAll(key.columns()));
        checks.forEach(check -> members.addAll(check.columns()));
        return members;
    }

    /** Gives a column a value, or its default if the value is null. */
    Cell set(Relation.Column column, @Nullable Node written) {
        boolean defaulted = written == null || written.bare().is(Form.DEFAULT);
        Catalog.Column secret = column.secret();
        if (secret == null && !members.contains(column.name())) {
            return written == null ? Cell.NULL : Cell.of(written);
        }
        Node value = defaulted ? defaultOf(column) : written;
        if (secret == null) {
            return setMember(column, value);
        }
        Expr stored = assign(column, value == null ? Term.NULL : source.compiler.term(value));
        return stored instanceof Expr.Null ? Cell.NULL : Cell.of(new Slot.Put(secret.partition(), stored));
    }

    /** Gives a column a value that a query computes. The function turns a plain one into its cell. */
    Cell set(Relation.Column column, Term value, Function<Expr, Slot> plain) {
        Catalog.Column secret = column.secret();
        if (secret != null) {
            return Cell.of(new Slot.Put(secret.partition(), assign(column, value)));
        }
        if (members.contains(column.name())) {
            assign(column, value);
        }
        return Cell.of(plain.apply(value.type() == null ? value.as(typeOf(column)) : value.expr()));
    }

    Cell tag(Catalog.Key key) {
        List<Expr> parts = KeyTags.values(planning, this, key);
        return parts.stream().anyMatch(Expr.Null.class::isInstance)
                ? Cell.NULL
                : Cell.of(new Slot.Tag(key.id(), parts));
    }

    Slot check(Write.Check check) {
        return new Slot.Check(
                new Compiler(planning, this).condition(check.condition()),
                "new row for relation \"" + write.relation().name() + "\" violates check constraint \"" + check.name()
                        + '"');
    }

    /** Supplies a CHECK's columns. PostgreSQL evaluates only such parts as {@code current_date}. */
    @Override
    public @Nullable Term supply(Node node) {
        if (node.is(Form.COLUMN)) {
            return valueOf(node.name().last());
        }
        boolean reveals = node.any(part -> part.is(Form.COLUMN)
                || part.is(Form.LITERAL)
                || part.is(Form.BOOLEAN)
                || part.isOther(Words.BIT_STRING)
                || part.isOther(Words.DOCUMENT));
        return reveals || Placement.isConstant(node) ? null : source.plain(node);
    }

    /** A column that an UPDATE does not set keeps its value, which must be read first. */
    private Term valueOf(String name) {
        if (!write.columns().containsKey(name)) {
            throw new Unsupported("a CHECK that reads \"" + name + "\"");
        }
        Term value = values.get(name);
        return value != null ? value : source.compiler.term(planning.bindings.column(write.attribute(name)));
    }

    private @Nullable Node defaultOf(Relation.Column column) {
        Catalog.Column secret = column.secret();
        String sql = secret == null ? column.defaultSql() : secret.defaultSql();
        Node value = sql == null ? null : Parser.parseExpression(sql);
        if (secret == null) {
            planning.relyOnShape(write.table());
        } else if (value != null) {
            planning.secrecy.conceal(value);
        }
        return value;
    }

    /** The enclave and PostgreSQL must get the same value, so what is not a constant is computed once, beforehand. */
    private Cell setMember(Relation.Column column, @Nullable Node value) {
        Type type = typeOf(column);
        if (column.generated()) {
            throw new Unsupported("a key or CHECK on generated column \"" + column.name() + "\"");
        } else if (value == null || Placement.isValue(value)) {
            assign(column, value == null ? Term.NULL : source.compiler.term(value));
            return value == null ? Cell.NULL : Cell.of(value);
        } else if (planning.secrecy.touches(value)) {
            throw planning.bindings.refusal("copying a value into a plain column", value);
        }
        Expr.Column computed = source.cast(value, type);
        assign(column, Term.of(computed));
        return Cell.of(new Slot.Plain(computed.index(), type.oid()));
    }

    private Expr assign(Relation.Column column, Term value) {
        Catalog.Column secret = column.secret();
        Type type = typeOf(column);
        Type given = value.type();
        if (given != null && !Casts.assignable(given, type)) {
            throw new FedbException(
                    "42804",
                    "column \"" + column.name() + "\" is of type " + type.sqlName() + " but expression is of type "
                            + given.sqlName());
        }
        Expr stored = Casts.fit(Op.FIT, value.as(type), secret == null ? column.typeModifier() : secret.typeModifier());
        Collating collating = secret == null ? planning.collations.ofOid(column.collationOid()) : Collating.of(secret);
        values.put(column.name(), new Term(type, collating, target -> target == type ? stored : null));
        return stored;
    }

    private static Type typeOf(Relation.Column column) {
        Catalog.Column secret = column.secret();
        Type type = secret == null ? Type.ofOid(column.typeOid()) : secret.type();
        if (type == null) {
            throw new Unsupported("a key or CHECK that also reads column \"" + column.name() + "\", given its type,");
        }
        return type;
    }
}
