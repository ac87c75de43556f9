package io.fedb.jdbc.pattern;

import io.fedb.jdbc.pattern.Automaton.Kind;
import io.fedb.jdbc.pattern.Automaton.Part;
import io.fedb.protocol.FedbException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads PostgreSQL's advanced regular expressions, as far as a finite automaton can match them. Only whether there is a
 * match is asked, so greed and captures make no difference.
 */
public final class Regex {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_COUNT = 255;
    private static final Pattern OPTIONS = Pattern.compile("\\(\\?([ic]+)\\)");
    private static final Pattern QUANTIFIER = Pattern.compile("[*+?]|\\{[0-9]");
    private static final Pattern BOUND = Pattern.compile("\\{([0-9]{1,9})(,([0-9]{1,9})?)?}");
    private static final Pattern CLASS = Pattern.compile("\\[:([a-z]+):]");
    private static final Pattern SHORTHAND = Pattern.compile("\\\\([dswDSW])");
    private static final Pattern UNICODE = Pattern.compile("u([0-9a-fA-F]{4})");

    private final String pattern;
    private final boolean asciiOnly;
    private final Matcher matcher;
    private boolean anyCase;
    private int at;

    private Regex(String pattern, boolean asciiOnly) {
        this.pattern = pattern;
        this.asciiOnly = asciiOnly;
        this.matcher = OPTIONS.matcher(pattern);
    }

    /**
     * Compiles a pattern for the enclave.
     *
     * @param flags as for {@code regexp_like}
     * @param asciiOnly whether the collation knows only ASCII's letters, as C does
     */
    public static byte[] compile(String pattern, String flags, boolean asciiOnly) {
        if (pattern.length() > Automaton.MAX_STATES) {
            throw Automaton.tooComplex();
        }
        refuseIf(!flags.matches("[ic]*") || pattern.startsWith("***"), "an option other than i and c");
        Regex regex = new Regex(pattern, asciiOnly);
        regex.anyCase = (regex.accept(OPTIONS) ? regex.matcher.group(1) : flags).endsWith("i");
        Part whole = regex.branches(0);
        require(regex.at == pattern.length());
        return Automaton.searchingFor(whole);
    }

    /** The regular expression that a pattern of SIMILAR TO stands for. */
    public static String ofSimilar(String pattern, String escape) {
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw new FedbException("22025", "invalid escape string");
        }
        StringBuilder regex = new StringBuilder("^(?:");
        Regex in = new Regex(pattern, true);
        boolean inBrackets = false;
        while (in.at < pattern.length()) {
            if (!escape.isEmpty() && in.accept(escape)) {
                refuseIf(in.at == pattern.length() || in.sees("\""), "an escape that is last or before a quote");
                regex.append('\\').appendCodePoint(in.next());
                continue;
            }
            // PostgreSQL's minor versions disagree on where such brackets end.
            refuseIf(inBrackets ? in.sees("[") : in.sees("[]") || in.sees("[^]"), "a bracket inside brackets");
            int c = in.next();
            String same = Character.toString(c);
            regex.append(
                    switch (c) {
                        case '\\' -> "\\\\";
                        case '%' -> inBrackets ? same : ".*";
                        case '_' -> inBrackets ? same : ".";
                        case '(' -> inBrackets ? same : "(?:";
                        case '.', '^', '$' -> inBrackets ? same : "\\" + same;
                        default -> same;
                    });
            inBrackets = inBrackets ? c != ']' : c == '[';
        }
        return regex + ")$";
    }

    private Part branches(int depth) {
        if (depth > MAX_DEPTH) {
            throw Automaton.tooComplex();
        }
        List<Part> branches = new ArrayList<>();
        do {
            List<Part> parts = new ArrayList<>();
            while (at < pattern.length() && !sees("|") && !sees(")")) {
                parts.add(piece(depth));
            }
            branches.add(automaton -> parts.forEach(part -> part.addTo(automaton)));
        } while (accept("|"));
        return automaton -> automaton.either(branches);
    }

    private Part piece(int depth) {
        if (accept("^") || accept("\\A")) {
            return automaton -> automaton.add(Kind.AT_START);
        } else if (accept("$") || accept("\\Z")) {
            return automaton -> automaton.add(Kind.AT_END);
        }
        require(!sees(QUANTIFIER));
        Part atom = atom(depth);
        if (!sees(QUANTIFIER)) {
            return atom;
        }
        int least;
        int most;
        if (accept(BOUND)) {
            least = Integer.parseInt(matcher.group(1));
            String limit = matcher.group(matcher.group(2) == null ? 1 : 3);
            most = limit == null ? Automaton.UNBOUNDED : Integer.parseInt(limit);
            require(Math.max(least, most) <= MAX_COUNT && (limit == null || least <= most));
        } else {
            int sign = next();
            require(sign != '{');
            least = sign == '+' ? 1 : 0;
            most = sign == '?' ? 1 : Automaton.UNBOUNDED;
        }
        accept("?");
        return automaton -> automaton.repeat(atom, least, most);
    }

    private Part atom(int depth) {
        if (accept("(")) {
            refuseIf(!accept("?:") && sees("?"), "a lookaround, a comment or an option other than i and c");
            Part group = branches(depth + 1);
            require(accept(")"));
            return group;
        }
        CharacterClass characters;
        if (accept(".")) {
            characters = CharacterClass.ANY;
        } else if (accept("[")) {
            characters = brackets();
        } else if (accept(SHORTHAND)) {
            characters = shorthand();
        } else {
            int c = character();
            characters = range(c, c);
        }
        return automaton -> automaton.oneOf(characters);
    }

    private CharacterClass brackets() {
        boolean negated = accept("^");
        List<CharacterClass> members = new ArrayList<>();
        do {
            require(members.isEmpty() || !seesRange());
            if (accept(CLASS)) {
                members.add(named(matcher.group(1)));
            } else if (accept(SHORTHAND)) {
                members.add(shorthand());
            } else {
                int first = characterInBrackets();
                int last = seesRange() && accept("-") ? characterInBrackets() : first;
                require(first <= last);
                members.add(range(first, last));
            }
        } while (!accept("]"));
        CharacterClass all = CharacterClass.union(members);
        return negated ? all.negated() : all;
    }

    private boolean seesRange() {
        return sees("-") && !sees("-]");
    }

    private int characterInBrackets() {
        refuseIf(sees("[.") || sees("[=") || sees("[:"), "a collating element or this character class");
        return character();
    }

    private int character() {
        if (!accept("\\")) {
            return next();
        } else if (accept(UNICODE)) {
            return Integer.parseInt(matcher.group(1), 16);
        }
        int c = next();
        int control = "abBefnrtv".indexOf(c);
        refuseIf(control < 0 && (c > 0x7F || Character.isLetterOrDigit(c)), "a back reference or this escape");
        return control < 0 ? c : "\007\b\\\033\f\n\r\t\013".charAt(control);
    }

    private CharacterClass shorthand() {
        int index = "dswDSW".indexOf(matcher.group(1));
        CharacterClass characters = named(List.of("digit", "space", "word").get(index % 3));
        return index < 3 ? characters : characters.negated();
    }

    private CharacterClass named(String name) {
        boolean widened = anyCase && (name.equals("upper") || name.equals("lower"));
        CharacterClass characters = CharacterClass.named(widened ? "alpha" : name, asciiOnly);
        if (characters == null) {
            throw refusal("this character class");
        }
        return characters;
    }

    private CharacterClass range(int first, int last) {
        CharacterClass characters = anyCase
                ? CharacterClass.inAnyCase(first, last, asciiOnly)
                : CharacterClass.of(CodePoints.between(first, last));
        if (characters == null) {
            throw refusal("ignoring the case of a letter outside common Latin, Greek and Cyrillic");
        }
        return characters;
    }

    private int next() {
        require(at < pattern.length());
        int c = pattern.codePointAt(at);
        at += Character.charCount(c);
        return c;
    }

    private boolean sees(String text) {
        return pattern.startsWith(text, at);
    }

    private boolean sees(Pattern token) {
        return matcher.usePattern(token).region(at, pattern.length()).lookingAt();
    }

    private boolean accept(String text) {
        boolean found = sees(text);
        at += found ? text.length() : 0;
        return found;
    }

    private boolean accept(Pattern token) {
        boolean found = sees(token);
        at = found ? matcher.end() : at;
        return found;
    }

    private static void require(boolean valid) {
        if (!valid) {
            throw new FedbException("2201B", "invalid regular expression");
        }
    }

    private static void refuseIf(boolean refused, String construct) {
        if (refused) {
            throw refusal(construct);
        }
    }

    private static FedbException refusal(String construct) {
        return FedbException.unsupported(
                construct + " is not supported in a regular expression on confidential values");
    }
}
