package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Write;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The plain values that one stage of a write reads with its rows, and the next gives back to PostgreSQL. */
final class Handover {
    final Planning planning;
    final Write write;
    final Source source;

    /** The parts of expressions that the writing statement cannot evaluate itself. */
    private final Map<Node, Cell> early = new LinkedHashMap<>();

    private final Map<Expr.Column, Expr> computed = new LinkedHashMap<>();

    Handover(Planning planning, Write write, Source source) {
        this.planning = planning;
        this.write = write;
        this.source = source;
    }

    /** One of the written table's columns, as it was. */
    Cell column(String name) {
        return move(planning.bindings.column(write.attribute(name)));
    }

    /** A plain value of any type, which the expressions give. */
    Cell move(List<Node> expressions, Supplier<Term> compiler) {
        expressions.forEach(this::requirePlain);
        AsText.Moved moved = planning.asText.move(expressions, compiler);
        return Cell.of(slot(moved.term().expr()), moved.type());
    }

    /** Gives back a value that {@link #requirePlain} allows, or one that says what is done with a row. */
    Slot slot(Expr value) {
        Expr.Column column = value instanceof Expr.Column known ? known : compute(value);
        return new Slot.Plain(column.index(), column.type().oid());
    }

    /** A column that has the value once the rows are {@link #close}d. */
    Expr.Column compute(Expr value) {
        Expr.Column column = source.stage.reserve(value.type());
        computed.put(column, value);
        return column;
    }

    /** What a plain value takes from other rows is read with the rows to write, and so in their snapshot. */
    void readEarly(Cell cell) {
        Node value = cell.plain();
        if (value != null && value.any(part -> part.is(Form.SUBQUERY))) {
            early.put(value, move(value));
        } else if (value != null && value.any(part -> isForeign(part, value))) {
            requirePlain(value);
            readColumns(value);
        }
    }

    /** The same for an expression's columns alone, whose subqueries stay where they are. */
    void readColumns(Node expression) {
        readColumns(expression, expression);
    }

    /** Has a later stage write what was read in the place of each such part. */
    void substitute(Stage writer, Function<Slot, SqlText> slots) {
        early.forEach((part, cell) -> writer.sql.replace(
                part,
                cell.sql(writer, slots)
                        .add(planning.bindings.carried(part) == null ? planning.asText.collation(part) : "")
                        .parenthesised()));
    }

    /** Completes the rows, once the tail has its joins and nothing more will be read. */
    void close() {
        List<Expr> row = new ArrayList<>();
        source.stage.inputs().forEach(input -> row.add(new Expr.Column(row.size(), input.type())));
        computed.forEach((column, value) -> {
            row.set(column.index(), value);
            source.stage.tail.add(new Operator.Project(List.copyOf(row)));
            row.set(column.index(), column);
        });
    }

    /** Keeps the order of new rows and of their FIDs from showing that of a confidential sort. */
    void hideOrder() {
        if (planning.root.any(this::sortsValues)) {
            source.stage.tail.add(new Operator.Sort(List.of()));
        }
    }

    boolean sortsValues(Node part) {
        return (part.is(Form.ORDER_BY) || (part.isCall("string_agg") && part.has(Form.DISTINCT)))
                && planning.placement.needsEnclave(part);
    }

    /** Refuses a value for a plain column that is secret, or that the enclave has worked out from confidential values. */
    void requirePlain(Node value) {
        requirePlain(value, planning.secrecy::isSecret);
    }

    /** The same, given which literals and parameters must stay secret. */
    void requirePlain(Node value, Predicate<Node> isSecret) {
        boolean held = planning.root.any(this::isHeld);
        for (Node part : planning.bindings.sources(value)) {
            if ((held && part.anyInBlock(this::summarises))
                    || planning.secrecy.touches(part)
                    || part.any(inner -> isSecret.test(inner) || (inner.is(Form.SUBQUERY) && isHeld(inner.child(0))))) {
                throw planning.bindings.refusal("copying a value into a plain column", part);
            }
        }
    }

    /** Numbering rows as PostgreSQL gave them says no more than which were kept. */
    private boolean summarises(Node part) {
        boolean numbers =
                part.isCall("row_number") && part.items(Form.OVER).isEmpty() && !planning.root.any(this::sortsValues);
        return !numbers && (part.has(Form.OVER) || planning.routines.isAggregate(part));
    }

    private boolean isHeld(Node part) {
        return part.is(Form.TABLE)
                ? planning.placement.holdsItem(part)
                : part.is(Form.QUERY) && planning.placement.holds(part);
    }

    private Cell move(Node value) {
        return move(List.of(value), () -> source.compiler.term(value));
    }

    private void readColumns(Node part, Node expression) {
        boolean presence = (part.isNullTest() || Publication.isTest(part)) && planning.bindings.testsPresence(part);
        if (!isForeign(presence ? part.child(0).bare() : part, expression)) {
            part.children().forEach(child -> readColumns(child, expression));
        } else if (part.is(Form.STAR)) {
            throw new Unsupported("another table's whole row, in a write that must read first,");
        } else {
            early.put(part, planning.secrecy.touches(part) ? fids(part, expression) : move(part));
        }
    }

    private Cell fids(Node column, Node expression) {
        if (source.stage.placement.fids(column) == null) {
            throw planning.bindings.refusal("returning a value of a table that the enclave joins", column);
        } else if (expression.any(part -> planning.placement.tagTest(part) != null)) {
            throw planning.bindings.refusal("returning a test on another table's unique key", column);
        }
        if (planning.bindings.isOptional(column)) {
            OptionalCell read = source.stage.sql.optional(column);
            Slot fid = slot(source.stage.readPlain(Type.BIGINT, read.fid()));
            Slot clear = slot(source.stage.readPlain(read.column().type(), read.clear()));
            return Cell.composed(
                    fid,
                    (stage, slots) -> new OptionalCell(read.column(), slots.apply(fid), slots.apply(clear)).record());
        }
        return Cell.of(slot(source.stage.readPlain(Type.BIGINT, source.stage.sql.fids(column))));
    }

    /** Whether the part is a column from outside the expression, and not one of the written table's. */
    private boolean isForeign(Node part, Node expression) {
        Attribute column = part.is(Form.SUBQUERY) || part.is(Form.PARENTHESES) || part.is(Form.NAME)
                ? null
                : planning.bindings.attribute(part);
        return column != null
                && !write.table().equals(column.home())
                && (part.equals(expression) || !column.isWithin(List.of(expression)));
    }
}
