package io.fedb.system.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A line of {@code generator/grammar.txt}, which explains the notation.
 *
 * @param ordinary whether it is safe only on data without extreme values
 * @param operands the kinds that its template names
 */
record Rule(String section, List<Kind> kinds, boolean ordinary, String template, List<Kind> operands) {
    private static final Pattern OPERAND = Pattern.compile("\\{[!@]?([A-Z]{3,})}");

    /** Each as often as its weight says. */
    private static final List<Rule> ALL = load();

    static List<Rule> of(String section, Kind kind, boolean extremes) {
        return ALL.stream()
                .filter(rule -> rule.section.equals(section) && rule.kinds.contains(kind))
                .filter(rule -> !(extremes && rule.ordinary))
                .toList();
    }

    private static List<Rule> load() {
        List<Rule> rules = new ArrayList<>();
        String section = "";
        for (String line : lines()) {
            if (line.startsWith("[")) {
                section = line.substring(1, line.length() - 1);
                continue;
            }
            String[] fields = line.split(" +", 3);
            List<Kind> kinds = fields[0].equals("*")
                    ? List.of(Kind.values())
                    : Stream.of(fields[0].split(",")).map(Kind::valueOf).toList();
            List<Kind> operands = OPERAND.matcher(fields[2])
                    .results()
                    .map(match -> Kind.valueOf(match.group(1)))
                    .toList();
            Rule rule = new Rule(section, kinds, fields[1].endsWith("o"), fields[2], operands);
            rules.addAll(Collections.nCopies(Integer.parseInt(fields[1].replace("o", "")), rule));
        }
        return rules;
    }

    private static List<String> lines() {
        try (InputStream in = Rule.class.getResourceAsStream("/generator/grammar.txt")) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("--"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
