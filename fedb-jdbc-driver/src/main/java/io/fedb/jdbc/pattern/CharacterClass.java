package io.fedb.jdbc.pattern;

import static io.fedb.jdbc.pattern.CodePoints.NONE;
import static io.fedb.jdbc.pattern.CodePoints.between;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The characters that one place in a regular expression matches.
 *
 * @param doubtful those that C libraries and ICU, or their versions, may class differently
 */
record CharacterClass(CodePoints members, CodePoints doubtful) {
    static final CharacterClass ANY = of(NONE.complement());

    private static final Map<String, CodePoints> ASCII = Map.of(
            "alpha", between('A', 'Z', 'a', 'z'),
            "alnum", between('0', '9', 'A', 'Z', 'a', 'z'),
            "word", between('0', '9', 'A', 'Z', '_', '_', 'a', 'z'),
            "upper", between('A', 'Z'),
            "lower", between('a', 'z'),
            "digit", between('0', '9'),
            "xdigit", between('0', '9', 'A', 'F', 'a', 'f'),
            "space", between('\t', '\r', ' ', ' '),
            "blank", between('\t', '\t', ' ', ' '));

    /** The Latin, Greek and Cyrillic letters whose cases have long been settled. */
    private static final CodePoints CASED = between(0xC0, 0x17F, 0x386, 0x3CE, 0x400, 0x52F)
            .where(c -> Character.isUpperCase(c) || Character.isLowerCase(c));

    private static final CodePoints LETTERS =
            CASED.plus(between(0x180, 0x24F, 0x1E00, 0x1EFF, 0x3041, 0x3096, 0x30A1, 0x30FA, 0x4E00, 0x9FA5));
    private static final CodePoints OTHERS =
            between(0, 0xA9, 0xAB, 0xB4, 0xB6, 0xB9, 0xBB, 0xBF, 0x2000, 0x206F, 0x20A0, 0x20BF, 0x1F300, 0x1FAFF);
    private static final CodePoints FOREIGN_DIGITS =
            between(0x80, 0xFFFF).where(Character::isDigit).plus(between(0x10000, 0x1EFFF, 0x1FBF0, 0x1FBF9));
    private static final CodePoints ODD_SPACES = between(0x1C, 0x1F, 0x85, 0x85, 0x180E, 0x180E, 0x200B, 0x200B)
            .plus(between(0x80, 0x3000).where(Character::isSpaceChar));

    static CharacterClass of(CodePoints members) {
        return new CharacterClass(members, NONE);
    }

    /** Gives null for a class that is not supported. */
    static @Nullable CharacterClass named(String name, boolean asciiOnly) {
        CodePoints ascii = ASCII.get(name);
        if (ascii == null || asciiOnly) {
            return ascii == null ? null : of(ascii);
        }
        return switch (name) {
            case "alpha", "alnum", "word" ->
                new CharacterClass(ascii.plus(LETTERS), LETTERS.plus(OTHERS).complement());
            case "upper" -> cased(ascii, Character::isUpperCase);
            case "lower" -> cased(ascii, Character::isLowerCase);
            case "digit" -> new CharacterClass(ascii, FOREIGN_DIGITS);
            case "space" -> new CharacterClass(ascii, ODD_SPACES);
            default -> of(ascii);
        };
    }

    /** A range and the other cases of its letters. Gives null if libraries may disagree on those. */
    static @Nullable CharacterClass inAnyCase(int first, int last, boolean asciiOnly) {
        List<CodePoints.Range> ranges = new ArrayList<>(List.of(new CodePoints.Range(first, last)));
        for (int c = first; c <= (asciiOnly ? Math.min(last, 0x7F) : last); c++) {
            boolean settled = c < 0x180 || (c >= 0x386 && c <= 0x3CE) || (c >= 0x400 && c <= 0x52F);
            if (settled) {
                for (int other : new int[] {Character.toUpperCase(c), Character.toLowerCase(c)}) {
                    ranges.add(new CodePoints.Range(other, other));
                }
            } else if (!Character.isDefined(c)
                    || Character.isLowerCase(c)
                    || Character.isUpperCase(c)
                    || Character.isTitleCase(c)) {
                return null;
            }
        }
        return of(CodePoints.merged(ranges));
    }

    static CharacterClass union(List<CharacterClass> classes) {
        return new CharacterClass(
                CodePoints.union(classes.stream().map(CharacterClass::members).toList()),
                CodePoints.union(classes.stream().map(CharacterClass::doubtful).toList()));
    }

    CharacterClass negated() {
        return new CharacterClass(members.complement(), doubtful);
    }

    private static CharacterClass cased(CodePoints ascii, IntPredicate test) {
        return new CharacterClass(
                ascii.plus(CASED.where(test)), CASED.plus(OTHERS).complement());
    }
}
