package io.fedb.protocol.program;

import io.fedb.protocol.Type;
import java.util.List;

/**
 * What the enclave does for one statement. Each stage pairs with one SQL statement of the server's script.
 *
 * <p>The rows that leave the last stage's tail are sealed for the driver. Those of an earlier stage stay in the
 * enclave for the next stage's slots.
 *
 * @param arguments the values that each request brings
 */
public record Program(List<ArgumentType> arguments, List<Nested> nested, List<Stage> stages) {
    public record ArgumentType(Type type, boolean array) {}

    /**
     * One stage.
     *
     * @param inputs the columns of the rows that PostgreSQL returns; empty if it returns none
     */
    public record Stage(List<Slot> slots, List<Input> inputs, List<Operator> tail) {}

    /**
     * One column from PostgreSQL: FIDs of the partition as binary bigints, which the tail sees as their values; or,
     * with partition 0, plain values in binary; or, if OPAQUE, plain values in any format.
     */
    public record Input(Type type, int partition) {
        public static Input plain(Type type) {
            return new Input(type, 0);
        }

        /** A column that PostgreSQL does not send. It is NULL until an {@link Operator.Join} fills it. */
        public static Input joined(Type type) {
            return new Input(type, -1);
        }
    }
}
