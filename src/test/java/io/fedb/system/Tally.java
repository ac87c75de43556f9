package io.fedb.system;

import io.fedb.system.generator.Generated;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Judges the outcomes of generated statements, and counts the verdicts. */
final class Tally {
    enum Verdict {
        ROWS("gave or changed the same rows"),
        NO_ROWS("succeeded alike without rows"),
        FAILED_ALIKE("failed alike"),
        OTHER_ERROR("failed on both sides, with two of the errors that they could meet first"),
        UNDEFINED("failed on one side, as the order of their rows allowed"),
        UNPLANNED("had a FULL JOIN that only the twin could not plan"),
        INVALID("were rejected alike as invalid SQL"),
        REFUSED("were refused"),
        FAULT("gave a wrong answer or leaked");

        private final String description;

        Verdict(String description) {
            this.description = description;
        }
    }

    private static final String NO_FULL_JOIN = "0A000 ERROR: FULL JOIN is only supported with";
    private static final int MOST_FAULTS_SHOWN = Integer.getInteger("fedb.faults", 3);

    private final Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);

    /** For each message, the shortest statement that got it, and how many did. */
    private final Map<String, String> examples = new TreeMap<>();

    private final Map<String, Integer> messages = new TreeMap<>();

    /** By the first line of what went wrong. */
    private final Map<String, List<String>> faults = new TreeMap<>();

    /** @param label how to replay the statement, and its text */
    Verdict judge(String label, Generated statement, Outcome expected, Outcome actual, List<Secret> leaks) {
        Verdict verdict = compare(statement, expected, actual);
        if (!leaks.isEmpty()) {
            return fault(label, "leaked " + leaks);
        } else if (verdict == Verdict.FAULT) {
            boolean ran = expected.failure == null && actual.failure == null;
            return fault(label, ran ? expected.differenceFrom(actual) : "saw " + actual + "\nbut expected " + expected);
        } else if (verdict == Verdict.REFUSED || verdict == Verdict.INVALID) {
            note(label, actual.state() + " " + actual.failure.getMessage());
        }
        counts.merge(verdict, 1, Integer::sum);
        return verdict;
    }

    Verdict fault(String label, String what) {
        faults.computeIfAbsent(general(what), kind -> new ArrayList<>()).add(label + "\n" + what);
        counts.merge(Verdict.FAULT, 1, Integer::sum);
        return Verdict.FAULT;
    }

    /** Some of each kind. */
    List<String> shortestFaults() {
        return faults.values().stream()
                .flatMap(alike -> alike.stream()
                        .sorted(Comparator.comparingInt(String::length))
                        .limit(MOST_FAULTS_SHOWN)
                        .map(fault -> "One of " + alike.size() + " alike: " + fault))
                .toList();
    }

    double percent(Verdict verdict) {
        return 100.0 * counts.getOrDefault(verdict, 0) / Math.max(total(), 1);
    }

    String report(boolean withExamples) {
        StringBuilder text = new StringBuilder("%,d statements%n".formatted(total()));
        for (Verdict verdict : Verdict.values()) {
            text.append("%,8d %6.2f%% %s%n"
                    .formatted(counts.getOrDefault(verdict, 0), percent(verdict), verdict.description));
        }
        messages.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .forEach(entry -> text.append("%,8d %s%n".formatted(entry.getValue(), entry.getKey()))
                        .append(withExamples ? examples.get(entry.getKey()).indent(12) : ""));
        return text.toString();
    }

    private static Verdict compare(Generated statement, Outcome expected, Outcome actual) {
        String wanted = expected.state();
        String got = actual.state();
        if (wanted == null && got == null) {
            return expected.differenceFrom(actual) != null
                    ? Verdict.FAULT
                    : expected.rows > 0 ? Verdict.ROWS : Verdict.NO_ROWS;
        } else if (got != null && got.equals(wanted)) {
            return got.startsWith("42") ? Verdict.INVALID : Verdict.FAILED_ALIKE;
        } else if ("0A000".equals(got)) {
            return Verdict.REFUSED;
        } else if (got == null && expected.toString().startsWith(NO_FULL_JOIN)) {
            return Verdict.UNPLANNED;
        } else if (wanted != null && got != null) {
            return statement.errors().containsAll(List.of(wanted, got)) ? Verdict.OTHER_ERROR : Verdict.FAULT;
        }
        return statement.avoidableErrors().contains(wanted == null ? got : wanted) ? Verdict.UNDEFINED : Verdict.FAULT;
    }

    private void note(String label, String message) {
        String general = general(message);
        messages.merge(general, 1, Integer::sum);
        examples.merge(general, label, (a, b) -> a.length() <= b.length() ? a : b);
    }

    private static String general(String message) {
        return message.lines()
                .findFirst()
                .orElse("")
                .replaceAll("\"\\w+\"", "\"...\"")
                .replace("ERROR: ", "");
    }

    private int total() {
        return counts.values().stream().mapToInt(Integer::intValue).sum();
    }
}
