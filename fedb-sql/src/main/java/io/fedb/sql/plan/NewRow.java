package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.bind.Bindings;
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
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The values that a write gives one row, and the tags and checks that follow from them. */
final class NewRow implements Compiler.Row {
    private final Planning planning;
    private final Write write;
    private final Source source;
    private final Handover handover;
    private final Set<String> members;
    private final @Nullable Expr condition;
    private final Map<String, Term> values = new HashMap<>();
    private final Map<String, Cell> companions = new HashMap<>();

    /**
     * For the rows that are handed over.
     *
     * @param members the columns that the keys and checks to be applied read
     * @param condition if there is one, nothing is stored or checked where it is not true
     */
    NewRow(Write write, Handover handover, Set<String> members, @Nullable Expr condition) {
        this.planning = handover.planning;
        this.handover = handover;
        this.condition = condition;
        this.write = write;
        this.source = handover.source;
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
        if (value != null && PublicValue.applies(planning.bindings, value, secret)) {
            return publish(column, value, source.compiler::term);
        }
        return store(column, secret, () -> value == null ? Term.NULL : source.compiler.term(value));
    }

    /** Gives a column the value of a query's column, which has these definitions. */
    Cell set(Relation.Column column, List<Node> definitions, Supplier<Term> value) {
        Catalog.Column secret = column.secret();
        if (secret != null) {
            return store(column, secret, value);
        } else if (members.contains(column.name())) {
            definitions.forEach(handover::requirePlain);
            Term term = value.get();
            assign(column, term);
            return Cell.of(handover.slot(term.as(typeOf(column))));
        }
        Cell moved = handover.move(definitions, value);
        // A string literal or NULL has come as text, but takes the column's type.
        boolean untyped = moved.writer() == null && value.get().type() == null;
        return untyped ? Cell.of(Objects.requireNonNull(moved.slot()), planning.asText.name(column.typeOid())) : moved;
    }

    /** Gives an OPTIONAL column a value that may be public. The function compiles the parts of that expression. */
    Cell publish(Relation.Column column, Node written, Function<Node, Term> terms) {
        Catalog.Column secret = Objects.requireNonNull(column.secret());
        try {
            PublicValue value = new PublicValue(handover, secret, written, terms, this::guarded);
            boolean ruled = members.contains(column.name());
            if (ruled) {
                // Keys and checks need the value even if it is public.
                assign(column, value.term());
            }
            PublicValue.Cells cells = value.cells(() -> assign(column, value.term()), ruled);
            companions.put(column.name(), cells.companion());
            return cells.column();
        } catch (Unsupported e) {
            throw Bindings.refusalFor(e.construct(), secret);
        }
    }

    /** What the companion of an OPTIONAL column gets, once the column has its value. */
    Cell companion(Relation.Column column) {
        return companions.getOrDefault(column.name(), Cell.NULL);
    }

    Cell tag(Catalog.Key key) {
        List<Expr> parts = KeyTags.values(planning, this, key);
        return parts.stream().anyMatch(Expr.Null.class::isInstance)
                ? Cell.NULL
                : Cell.of(
                        new Slot.Tag(key.id(), parts.stream().map(this::guarded).toList()));
    }

    Slot.Check check(Write.Check check) {
        return new Slot.Check(
                guarded(new Compiler(planning, this).condition(check.condition())),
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

    private Cell store(Relation.Column column, Catalog.Column secret, Supplier<Term> value) {
        try {
            Expr stored = assign(column, value.get());
            return stored instanceof Expr.Null ? Cell.NULL : Cell.of(new Slot.Put(secret.partition(), guarded(stored)));
        } catch (Unsupported e) {
            throw Bindings.refusalFor(e.construct(), secret);
        }
    }

    private Expr guarded(Expr value) {
        return condition == null
                ? value
                : new Expr.Call(Op.CASE, value.type(), condition, value, new Expr.Null(value.type()));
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
        if (column.generated() && (value == null || column.defaultSql() != null || overridesUser())) {
            throw new Unsupported("a key or CHECK on generated column \"" + column.name() + "\"");
        } else if (value == null || Placement.isValue(value)) {
            assign(column, value == null ? Term.NULL : source.compiler.term(value));
            return value == null ? Cell.NULL : Cell.of(value);
        } else if (planning.secrecy.touches(value) || source.stage.placement.needsEnclave(value)) {
            return set(column, List.of(value), () -> source.compiler.term(value));
        }
        Expr.Column computed = source.cast(value, type);
        assign(column, Term.of(computed));
        return Cell.of(handover.slot(computed));
    }

    private boolean overridesUser() {
        Node overriding = write.node().find(Form.OTHER);
        return overriding != null && overriding.textBefore(0).contains("user");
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
