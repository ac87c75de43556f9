package io.fedb.protocol.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes a program as the enclave reads it (docs/formats.md). Enum constants travel as their ordinals. */
public final class ProgramEncoder {
    /** The deepest expression that the enclave evaluates. */
    public static final int MAX_DEPTH = 500;

    private static final int MAX_BYTES = 64 << 20;
    private static final int VERSION = 2;

    private ByteBuffer out = ByteBuffer.allocate(256);
    private int depth;

    private ProgramEncoder() {}

    public static byte[] encode(Program program) {
        ProgramEncoder encoder = new ProgramEncoder();
        encoder.program(program);
        return Arrays.copyOf(encoder.out.array(), encoder.out.position());
    }

    private void program(Program program) {
        int8(VERSION);
        list(program.arguments(), argument -> {
            code(argument.type());
            flag(argument.array());
        });
        list(program.nested(), this::nested);
        list(program.stages(), stage -> {
            list(stage.slots(), this::slot);
            list(stage.inputs(), this::input);
            list(stage.tail(), this::operator);
        });
    }

    private void input(Program.Input input) {
        code(input.type());
        int32(input.partition());
    }

    private void nested(Nested nested) {
        flag(nested instanceof Nested.Table);
        list(nested.inputs(), this::input);
        if (nested instanceof Nested.Subquery subquery) {
            int32(subquery.table());
            list(subquery.keys(), this::expr);
            list(subquery.variables(), this::code);
            list(subquery.sought(), this::expr);
        }
        list(nested.tail(), this::operator);
    }

    private void subquery(Expr.Subquery call) {
        int32(call.index());
        list(call.operands(), this::expr);
    }

    private void slot(Slot slot) {
        if (slot instanceof Slot.Put put) {
            int8(0);
            int32(put.partition());
            expr(put.value());
        } else if (slot instanceof Slot.Tag tag) {
            int8(1);
            int32(tag.key());
            list(tag.values(), this::expr);
        } else if (slot instanceof Slot.Plain plain) {
            int8(2);
            int32(plain.column());
            int32(plain.typeOid());
        } else if (slot instanceof Slot.OfTable each) {
            int8(5);
            int32(each.table());
            slot(each.slot());
        } else if (slot instanceof Slot.Check check) {
            int8(3);
            expr(check.condition());
            byte[] message = check.message().getBytes(UTF_8);
            int32(message.length);
            room(message.length).put(message);
        } else {
            Slot.Probe probe = (Slot.Probe) slot;
            int8(4);
            int32(probe.partition());
            expr(probe.predicate());
            flag(probe.indexed());
            int need = List.of(Slot.Probe.Need.values()).indexOf(probe.need());
            int8((probe.dimensions().isEmpty() ? 0 : 0x80) | need << 1 | (probe.leading() ? 1 : 0));
            if (!probe.dimensions().isEmpty()) {
                list(probe.dimensions(), this::int32);
            }
        }
    }

    private void operator(Operator operator) {
        if (operator instanceof Operator.Filter filter) {
            int8(0);
            expr(filter.condition());
        } else if (operator instanceof Operator.Project project) {
            int8(1);
            list(project.columns(), this::expr);
        } else if (operator instanceof Operator.Group group) {
            int8(group.sets().isEmpty() ? 2 : 7);
            list(group.keys(), this::expr);
            list(group.aggregates(), this::aggregate);
            if (!group.sets().isEmpty()) {
                list(group.sets(), set -> list(set, this::flag));
            }
        } else if (operator instanceof Operator.Join join) {
            int8(5);
            list(join.targets(), this::int32);
            list(join.subqueries(), this::subquery);
            flag(join.outer());
        } else if (operator instanceof Operator.Recheck recheck) {
            int8(8);
            expr(recheck.condition());
        } else if (operator instanceof Operator.Sort sort) {
            int8(3);
            list(sort.keys(), this::sortKey);
        } else if (operator instanceof Operator.Window window) {
            int8(6);
            list(window.partition(), this::expr);
            list(window.order(), this::sortKey);
            frame(window.frame());
            code(window.kind());
            expr(window.number());
            aggregate(window.aggregate());
            int32(window.target());
        } else if (operator instanceof Operator.Recurse recurse) {
            int8(9);
            subquery(recurse.step());
            flag(recurse.distinct());
        } else if (operator instanceof Operator.Expand expand) {
            int8(10);
            list(expand.rows(), row -> list(row, this::expr));
        } else if (operator instanceof Operator.Repeat repeat) {
            int8(11);
            expr(repeat.times());
        } else {
            Operator.Limit limit = (Operator.Limit) operator;
            int8(
                    switch (limit.role()) {
                        case PLAIN -> 4;
                        case SHORTLIST -> 12;
                        case QUOTA -> 13;
                    });
            expr(limit.offset());
            expr(limit.count());
        }
    }

    private void frame(Operator.Frame frame) {
        code(frame.unit());
        expr(frame.position());
        expr(frame.start());
        expr(frame.end());
        code(frame.exclusion());
        expr(frame.valid());
    }

    private void sortKey(Operator.SortKey key) {
        expr(key.key());
        flag(key.descending());
        flag(key.nullsFirst());
    }

    private void aggregate(Operator.Aggregate aggregate) {
        code(aggregate.function());
        code(aggregate.type());
        flag(aggregate.distinct());
        optional(aggregate.argument());
        optional(aggregate.filter());
        int32(aggregate.option());
        list(aggregate.sortedBy(), this::sortKey);
        optional(aggregate.fraction());
    }

    private void optional(@Nullable Expr expr) {
        flag(expr != null);
        if (expr != null) {
            expr(expr);
        }
    }

    private void expr(Expr expr) {
        if (++depth > MAX_DEPTH) {
            throw new FedbException(
                    "54001", "an expression on confidential values is nested more than " + MAX_DEPTH + " deep");
        }
        code(expr.type());
        if (expr instanceof Expr.Column column) {
            int8(0);
            int32(column.index());
        } else if (expr instanceof Expr.Argument argument) {
            int8(1);
            int32(argument.index());
        } else if (expr instanceof Expr.Subquery call) {
            int8(4);
            subquery(call);
        } else if (expr instanceof Expr.Call call) {
            int8(3);
            code(call.op());
            int32(call.option());
            int32(call.operands().size());
            for (Expr operand : call.operands()) {
                expr(operand);
            }
        } else {
            int8(2);
        }
        depth--;
    }

    private <T> void list(List<T> items, Consumer<T> writer) {
        int32(items.size());
        items.forEach(writer);
    }

    @SuppressWarnings("EnumOrdinal") // ProgramEncoderTest pins the order.
    private void code(Enum<?> constant) {
        int8(constant.ordinal());
    }

    private void flag(boolean value) {
        int8(value ? 1 : 0);
    }

    private void int8(int value) {
        room(1).put((byte) value);
    }

    private void int32(int value) {
        room(4).putInt(value);
    }

    private ByteBuffer room(int bytes) {
        if (bytes > MAX_BYTES - out.position()) {
            throw new FedbException("54000", "the statement's work on confidential values is too large to plan");
        }
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(2 * (out.position() + bytes)).put(out.flip());
        }
        return out;
    }
}
