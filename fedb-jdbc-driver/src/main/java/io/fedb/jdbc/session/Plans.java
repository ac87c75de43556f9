package io.fedb.jdbc.session;

import io.fedb.jdbc.value.Values;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.channel.Channel;
import io.fedb.protocol.program.Program;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Value;
import io.fedb.sql.Plan;
import io.fedb.sql.Statement;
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
        boolean needsZone = reads(plan, Type.TIMESTAMPTZ) || writes(plan, Type.TIMESTAMPTZ);
        ZoneId zone = needsZone ? settings.zone() : ZoneOffset.UTC;
        checkIntervalStyle(plan);
        List<Value> publicValues = new ArrayList<>(plan.publicValues().size());
        for (Plan.Source source : plan.publicValues()) {
            publicValues.add(valueOf(source, statement, bind));
        }
        List<byte @Nullable []> arguments = new ArrayList<>(plan.secretValues().size());
        for (Plan.Secret secret : plan.secretValues()) {
            Program.ArgumentType target = plan.program().arguments().get(arguments.size());
            arguments.add(toArgument(valueOf(secret.source(), statement, bind), secret.type(), target, zone));
        }
        Frontend.Bind inClear = new Frontend.Bind(bind.portal(), Frontend.UNNAMED, publicValues, bind.results());
        return new Portal(wire, channel, new RowWriter(plan.outputs(), bind.results(), zone), maxRows -> {
            int number = numberOf(plan);
            Channel.Request request = channel.sealRequest(number, arguments);
            return new Portal.Start(
                    request.number(), new Extension.Run(number, inClear, maxRows, ByteBuffer.wrap(request.sealed())));
        });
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

    private Value valueOf(Plan.Source source, Statement statement, Frontend.Bind bind) {
        if (source instanceof Plan.Source.Parameter parameter) {
            return bind.values().get(parameter.index());
        } else if (source instanceof Plan.Source.Interval interval) {
            byte[] text = valueOf(interval.text(), statement, bind).bytes();
            return Value.binary(text == null ? null : Values.intervalFromText(text, interval.fields()));
        } else if (source instanceof Plan.Source.Pattern pattern) {
            return new PatternSources(part -> valueOf(part, statement, bind)).valueOf(pattern);
        } else if (source instanceof Plan.Source.Zone zone) {
            if (zone.name() == null) {
                return Value.binary(Values.zoneRules(settings.zone()));
            }
            byte[] name = valueOf(zone.name(), statement, bind).bytes();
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
