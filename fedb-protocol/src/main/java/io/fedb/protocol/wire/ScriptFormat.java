package io.fedb.protocol.wire;

import io.fedb.protocol.plan.Fragment;
import io.fedb.protocol.plan.Script;
import java.util.List;

/** How a script travels from the driver to the server. */
public final class ScriptFormat {
    private static final int TEXT = 0;
    private static final int PARAMETER = 1;
    private static final int SLOT = 2;
    private static final int PROBE = 3;
    private static final List<Fragment.Probe.Access> ACCESSES = List.of(Fragment.Probe.Access.values());

    private ScriptFormat() {}

    public static void write(Buffer out, Script script) {
        out.longList(script.parameterTypes(), out::int32);
        out.list(script.steps(), step -> {
            out.longList(step.sql(), fragment -> write(out, fragment));
            out.list(step.columns(), column -> out.int32(column.typeOid()).int16(column.output()));
            out.flag(step.locking()).flag(step.reporting());
        });
        out.flag(script.pipelined()).flag(script.onlyReads());
    }

    public static Script read(Message in) {
        List<Integer> types = in.longList(in::int32);
        return new Script(types, in.list(() -> readStep(in, types.size())), in.flag(), in.flag());
    }

    private static Script.Step readStep(Message in, int parameters) {
        return new Script.Step(
                in.longList(() -> readFragment(in, parameters)),
                in.list(() ->
                        new Script.Column(in.int32(), within(in.int16(), Script.Column.BINARY, Integer.MAX_VALUE))),
                in.flag(),
                in.flag());
    }

    private static void write(Buffer out, Fragment fragment) {
        if (fragment instanceof Fragment.Text text) {
            out.int8(TEXT).string(text.sql());
        } else if (fragment instanceof Fragment.Parameter parameter) {
            out.int8(PARAMETER).int32(parameter.index());
        } else if (fragment instanceof Fragment.Slot slot) {
            out.int8(SLOT).int32(slot.index()).int32(slot.typeOid());
        } else if (fragment instanceof Fragment.Probe probe) {
            out.int8(PROBE).int32(probe.index()).string(probe.column()).flag(probe.locking());
            out.int8(ACCESSES.indexOf(probe.access())).flag(probe.orNull());
        }
    }

    private static Fragment readFragment(Message in, int parameters) {
        return switch (in.int8()) {
            case TEXT -> new Fragment.Text(in.string());
            case PARAMETER -> new Fragment.Parameter(within(in.int32(), 0, parameters));
            case SLOT -> new Fragment.Slot(in.int32(), in.int32());
            case PROBE ->
                new Fragment.Probe(
                        in.int32(),
                        in.string(),
                        in.flag(),
                        ACCESSES.get(within(in.int8(), 0, ACCESSES.size())),
                        in.flag());
            default -> throw Message.violation("a script has an unknown fragment");
        };
    }

    private static int within(int index, int first, int end) {
        if (index < first || index >= end) {
            throw Message.violation("a script names a parameter or a column that does not exist");
        }
        return index;
    }
}
