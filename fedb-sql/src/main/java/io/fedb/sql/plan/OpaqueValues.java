package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Nested;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Slot;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses a tail that would examine an array, or a plain value of a type that the enclave lacks. It can only move them. */
final class OpaqueValues {
    private static final Set<Operator.Function> MOVING = Set.of(Operator.Function.FIRST, Operator.Function.COUNT);

    private OpaqueValues() {}

    static void check(Nested nested) {
        if (nested instanceof Nested.Subquery subquery) {
            Stream.concat(subquery.keys().stream(), subquery.sought().stream()).forEach(OpaqueValues::examined);
        }
        check(List.of(), nested.tail());
    }

    static void check(List<Slot> slots, List<Operator> tail) {
        for (Slot slot : slots) {
            Slot own = slot instanceof Slot.OfTable each ? each.slot() : slot;
            refuseIf(own instanceof Slot.Plain plain && plain.typeOid() == Type.OPAQUE.oid());
        }
        for (Operator operator : tail) {
            Tails.expressions(operator).forEach(OpaqueValues::moved);
            if (operator instanceof Operator.Group group) {
                group.keys().forEach(OpaqueValues::examined);
                group.aggregates().forEach(OpaqueValues::check);
            } else if (operator instanceof Operator.Sort sort) {
                sort.keys().forEach(key -> examined(key.key()));
            } else if (operator instanceof Operator.Window window) {
                window.partition().forEach(OpaqueValues::examined);
                window.order().forEach(key -> examined(key.key()));
                check(window.aggregate());
            }
        }
    }

    private static void check(Operator.Aggregate aggregate) {
        aggregate.sortedBy().forEach(key -> examined(key.key()));
        if (aggregate.distinct() || !MOVING.contains(aggregate.function())) {
            Stream.ofNullable(aggregate.argument()).forEach(OpaqueValues::examined);
        }
    }

    private static void examined(Expr value) {
        refuseIf(value.type() == Type.OPAQUE);
        moved(value);
    }

    private static void moved(Expr value) {
        if (value instanceof Expr.Call call) {
            call.operands().forEach(OpaqueValues::examined);
        } else if (value instanceof Expr.Subquery call) {
            call.operands().forEach(OpaqueValues::moved);
        }
        refuseIf(value instanceof Expr.Argument && !Tails.isVariable(value) && value.type() == Type.OPAQUE);
    }

    static void refuseIf(boolean examined) {
        if (examined) {
            throw new Unsupported("computing on an array, or on a plain value of a type such as jsonb,");
        }
    }
}
