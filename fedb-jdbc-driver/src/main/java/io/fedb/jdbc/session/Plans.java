package io.fedb.jdbc.session;

import io.fedb.jdbc.value.Values;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.channel.Channel;
import io.fedb.protocol.program.Program;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Load;
import io.fedb.protocol.wire.Value;
import io.fedb.sql.Plan;
import io.fedb.sql.Statement;
import io.fedb.sql.plan.LoadPlanner;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Binds plans to values, and keeps track of the plans that the server and the enclave have been sent. */
final class Plans {
    private static final Program.ArgumentType FLAG = new Program.ArgumentType(Type.BOOLEAN, false);

    private final Wire wire;
    private final Channel channel;
    private final SessionSettings settings;
    private final IdentityHashMap<Plan, Integer> prepared = new IdentityHashMap<>();
    private int count;

    Plans(Wire wire, Channel channel, SessionSettings settings) {
        this.wire = wire;
        this.channel = channel;
        this.settings = settings;
    }

    /** Sorts the statement's values into those that PostgreSQL gets and those that only the enclave does. */
    Portal bind(Statement statement, Plan plan, Frontend.Bind bind) {
        if (bind.values().size() != plan.parameterTypes().size()) {
            throw new FedbException(
                    "08P01",
                    "bind message supplies " + bind.values().size() + " parameters, but the statement requires "
                            + plan.parameterTypes().size());
        }
        ZoneId zone = zoneFor(plan);
        List<Value> publicValues = new ArrayList<>(plan.publicValues().size());
        // It goes by what the host sees anyway, and not by the flags, which would show those of NULLs.
        boolean allShown = plan.onlyFlagged();
        for (Plan.Source source : plan.publicValues()) {
            Value value = valueOf(source, statement, bind.values());
            publicValues.add(value);
            allShown &= value.bytes() != null || !(source instanceof Plan.Source.Flagged);
        }
        Frontend.Bind inClear = new Frontend.Bind(bind.portal(), Frontend.UNNAMED, publicValues, bind.results());
        RowWriter rows = new RowWriter(plan.outputs(), bind.results(), zone);
        if (allShown) {
            return new Portal(
                    wire,
                    channel,
                    rows,
                    maxRows -> new Portal.Start(
                            -1, new Extension.Run(numberOf(plan), inClear, maxRows, ByteBuffer.allocate(0))));
        }
        List<byte @Nullable []> arguments = new ArrayList<>(plan.secretValues().size());
        for (int i = 0; i < plan.secretValues().size(); i++) {
            arguments.add(argument(i, statement, plan, bind.values(), zone));
        }
        return new Portal(wire, channel, rows, maxRows -> {
            int number = numberOf(plan);
            Channel.Request request = channel.sealRequest(number, arguments);
            return new Portal.Start(
                    request.number(), new Extension.Run(number, inClear, maxRows, ByteBuffer.wrap(request.sealed())));
        });
    }

    /** Starts on the rows of a COPY. */
    Batch batch(Statement insert, LoadPlanner.Load load) {
        return new Batch(insert, load);
    }

    /** Sorts the values of rows as {@link #bind} does those of one, until they are sealed together. */
    final class Batch {
        /** As in the log, values up to this size look alike: they change neither a batch's size nor its rows' count. */
        private static final int SHORT_VALUE = 32;

        private final Statement insert;
        private final LoadPlanner.Load load;
        private final Plan plan;
        private final ZoneId zone;
        private final Buffer publicValues = new Buffer();
        private final Buffer secretRows = new Buffer();
        private int rows;
        private int padding;

        private Batch(Statement insert, LoadPlanner.Load load) {
            this.insert = insert;
            this.load = load;
            this.plan = load.plan();
            this.zone = zoneFor(plan);
        }

        /** After a failure the batch must be dropped. */
        void add(List<Value> row) {
            for (Plan.Source source : plan.publicValues()) {
                publicValues.value(valueOf(source, insert, row).bytes());
            }
            secretRows.begin(Backend.DATA_ROW).int16(load.columns().size());
            for (int column : load.columns()) {
                byte[] value = argument(column, insert, plan, row, zone);
                secretRows.value(value);
                Type type = plan.program().arguments().get(column).type();
                if (value != null && (type.isText() || type == Type.NUMERIC || type == Type.BYTEA)) {
                    padding += Math.max(SHORT_VALUE - value.length, 0);
                }
            }
            secretRows.end();
            rows++;
        }

        long bytes() {
            return (long) publicValues.size() + secretRows.size() + padding;
        }

        /** Sends the rows so far, and starts afresh. */
        void send(Conversation.Handler handler) {
            List<byte @Nullable []> shared = new ArrayList<>();
            for (int i = 0; i < plan.secretValues().size(); i++) {
                shared.add(load.columns().contains(i) ? null : argument(i, insert, plan, List.of(), zone));
            }
            byte[] sealed = channel.sealBatch(numberOf(plan), shared, secretRows.view(), padding);
            wire.conversation()
                    .send(new Load(load.script(), rows, publicValues.view(), ByteBuffer.wrap(sealed)), handler);
            publicValues.clear();
            secretRows.clear();
            rows = 0;
            padding = 0;
        }
    }

    /** Also refuses settings under which the plan's values cannot be converted. */
    private ZoneId zoneFor(Plan plan) {
        boolean needsZone = reads(plan, Type.TIMESTAMPTZ) || writes(plan, Type.TIMESTAMPTZ);
        ZoneId zone = needsZone ? settings.zone() : ZoneOffset.UTC;
        checkIntervalStyle(plan);
        return zone;
    }

    private byte @Nullable [] argument(int index, Statement statement, Plan plan, List<Value> parameters, ZoneId zone) {
        Plan.Secret secret = plan.secretValues().get(index);
        Program.ArgumentType target = plan.program().arguments().get(index);
        return toArgument(valueOf(secret.source(), statement, parameters), secret.type(), target, zone);
    }

    private int numberOf(Plan plan) {
        Integer known = prepared.get(plan);
        if (known != null) {
            return known;
        }
        if (prepared.size() >= Extension.MAX_PLANS) {
            forgetOlderHalf();
        }
        int number = ++count;
        ByteBuffer program = ByteBuffer.wrap(channel.sealProgram(number, plan.program()));
        new Extension.Prepare(number, plan.script(), program).write(wire.toServer());
        prepared.put(plan, number);
        return number;
    }

    private void forgetOlderHalf() {
        int oldestKept = count - Extension.MAX_PLANS / 2;
        for (var entries = prepared.entrySet().iterator(); entries.hasNext(); ) {
            Map.Entry<Plan, Integer> entry = entries.next();
            if (entry.getValue() < oldestKept) {
                wire.toServer().begin(Extension.FORGET).int32(entry.getValue()).end();
                entries.remove();
            }
        }
    }

    /** Intervals are written in the default style only, and one other style also reads their signs differently. */
    private void checkIntervalStyle(Plan plan) {
        boolean written = writes(plan, Type.INTERVAL);
        if (written || reads(plan, Type.INTERVAL)) {
            String style = settings.current("IntervalStyle");
            if (written ? !style.equals("postgres") : style.equals("sql_standard")) {
                throw FedbException.unsupported(
                        "IntervalStyle " + style + " is not supported for intervals that meet confidential values");
            }
        }
    }

    /** Whether the driver makes a value of the type for the enclave. */
    private static boolean reads(Plan plan, Type type) {
        for (Program.ArgumentType argument : plan.program().arguments()) {
            if (argument.type() == type) {
                return true;
            }
        }
        return false;
    }

    /** Whether the driver may turn a value of the type into text or another type. */
    private static boolean writes(Plan plan, Type type) {
        for (int i = 0; i < plan.secretValues().size(); i++) {
            if (plan.secretValues().get(i).type() == type
                    && plan.program().arguments().get(i).type() != type) {
                return true;
            }
        }
        for (Plan.Output output : plan.outputs()) {
            if (output.computed() == type
                    || (output.computed() == Type.OPAQUE && output.field().typeOid() == type.arrayOid())) {
                return true;
            }
        }
        return false;
    }

    private Value valueOf(Plan.Source source, Statement statement, List<Value> parameters) {
        if (source instanceof Plan.Source.Parameter parameter) {
            return parameters.get(parameter.index());
        } else if (source instanceof Plan.Source.Flagged flagged) {
            byte[] flag =
                    toArgument(valueOf(flagged.flag(), statement, parameters), Type.BOOLEAN, FLAG, ZoneOffset.UTC);
            return flag != null && flag[0] != 0 ? valueOf(flagged.value(), statement, parameters) : Value.binary(null);
        } else if (source instanceof Plan.Source.Interval interval) {
            byte[] text = valueOf(interval.text(), statement, parameters).bytes();
            return Value.binary(text == null ? null : Values.intervalFromText(text, interval.fields()));
        } else if (source instanceof Plan.Source.Pattern pattern) {
            return new PatternSources(part -> valueOf(part, statement, parameters)).valueOf(pattern);
        } else if (source instanceof Plan.Source.Zone zone) {
            if (zone.name() == null) {
                return Value.binary(Values.zoneRules(settings.zone()));
            }
            byte[] name = valueOf(zone.name(), statement, parameters).bytes();
            return Value.binary(
                    name == null ? null : Values.zoneRules(Values.statedZone(name, settings.current("TimeZone"))));
        }
        return Value.text(
                source instanceof Plan.Source.Literal literal
                        ? statement.literals().get(literal.index()).value()
                        : ((Plan.Source.Constant) source).text());
    }

    private static byte @Nullable [] toArgument(Value value, Type type, Program.ArgumentType target, ZoneId zone) {
        byte[] bytes = value.bytes();
        if (bytes == null) {
            return null;
        }
        if (target.array()) {
            return value.isBinary() ? Values.arrayFromBinary(type, bytes) : Values.arrayFromText(type, bytes, zone);
        }
        byte[] binary = value.isBinary() ? Values.fromBinary(type, bytes) : Values.fromText(type, bytes, zone);
        return type == target.type() ? binary : Values.cast(type, target.type(), binary, zone);
    }
}
