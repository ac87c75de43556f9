package io.fedb.jdbc.value;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneOffsetTransitionRule;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Writes a time zone's rules for the enclave, which has no zone data of its own (docs/formats.md). */
final class ZoneEncoder {
    private static final int CHANGE_BYTES = 12;
    private static final int YEARLY_RULE_BYTES = 11;

    /** Only named zones are kept, of which there are a few hundred. */
    private static final Map<ZoneId, byte[]> ENCODED = new ConcurrentHashMap<>();

    private ZoneEncoder() {}

    static byte[] rulesOf(ZoneId zone) {
        return zone instanceof ZoneOffset ? encode(zone) : ENCODED.computeIfAbsent(zone, ZoneEncoder::encode);
    }

    private static byte[] encode(ZoneId zone) {
        ZoneRules rules = zone.getRules();
        List<ZoneOffsetTransition> changes = rules.getTransitions();
        List<ZoneOffsetTransitionRule> yearly = rules.getTransitionRules();
        ByteBuffer out = ByteBuffer.allocate(8 + CHANGE_BYTES * changes.size() + YEARLY_RULE_BYTES * yearly.size());
        out.putInt(rules.getOffset(Instant.MIN).getTotalSeconds()).putInt(changes.size());
        for (ZoneOffsetTransition change : changes) {
            out.putLong(change.toEpochSecond() - Moments.EPOCH_SECOND);
            out.putInt(change.getOffsetAfter().getTotalSeconds());
        }
        yearly.forEach(rule -> write(rule, out));
        return out.array();
    }

    private static void write(ZoneOffsetTransitionRule rule, ByteBuffer out) {
        // A negative day counts from the month's end, and its weekday is sought backwards.
        int day = rule.getDayOfMonthIndicator();
        int weekday = rule.getDayOfWeek() == null ? 0 : rule.getDayOfWeek().getValue();
        out.put((byte) (rule.getMonth().getValue() + (day < 0 ? 1 : 0)));
        out.put((byte) (day < 0 ? day + 1 - (weekday == 0 ? 0 : 6) : day));
        out.put((byte) weekday);
        ZoneOffset clock =
                switch (rule.getTimeDefinition()) {
                    case UTC -> ZoneOffset.UTC;
                    case STANDARD -> rule.getStandardOffset();
                    case WALL -> rule.getOffsetBefore();
                };
        int time = rule.isMidnightEndOfDay() ? 86_400 : rule.getLocalTime().toSecondOfDay();
        out.putInt(time - clock.getTotalSeconds());
        out.putInt(rule.getOffsetAfter().getTotalSeconds());
    }
}
