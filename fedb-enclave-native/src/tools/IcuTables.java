import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RuleBasedCollator;
import com.ibm.icu.text.UnicodeSet;
import com.ibm.icu.util.ULocale;
import com.ibm.icu.util.VersionInfo;

/** Reads the root order and the case mappings of whichever release of ICU is on the class path. */
public final class IcuTables {
    private static final String UNASSIGNED_LEAD = "\u00FE";
    private static final String COMMON_WEIGHT = "\u0005";
    private static final int TERTIARY_WITHOUT_CASE = 0x3F3F;

    /** A noncharacter, by which ICU's own data names the start of each script. */
    private static final String SCRIPT_MARKER = "\uFDD1";

    /** The Unicode of glibc 2.28. */
    private static final VersionInfo OLDEST_UNICODE = VersionInfo.getInstance(11);

    private IcuTables() {}

    /** An initialiser of an IcuRelease. */
    public static String release() throws Exception {
        return "{" + VersionInfo.ICU_VERSION.getMajor() + ",\n" + order() + ",\n" + fullCase() + "}";
    }

    /** One character to one, as C libraries map case. They disagree on the pairs that Unicode made lately. */
    public static String simpleCase() {
        TableWriter table = new TableWriter(new TableWriter.Entry(0, 0, 0));
        for (String letter : new UnicodeSet("[:Changes_When_Casemapped:]")) {
            int c = letter.codePointAt(0);
            int upper = UCharacter.toUpperCase(c);
            int lower = UCharacter.toLowerCase(c);
            int flags = isRecent(c) || isRecent(upper) || isRecent(lower) ? TableWriter.REFUSED : 0;
            table.put(letter, caseEntry(flags, Character.toString(upper), Character.toString(lower)));
        }
        return table.write();
    }

    private static boolean isRecent(int c) {
        return UCharacter.getAge(c).compareTo(OLDEST_UNICODE) > 0;
    }

    private static String fullCase() {
        TableWriter table = new TableWriter(new TableWriter.Entry(0, 0, 0));
        for (String character : new UnicodeSet("[[:Cased:][:Case_Ignorable:][:Changes_When_Casemapped:]]")) {
            int c = character.codePointAt(0);
            int flags = (UCharacter.hasBinaryProperty(c, UProperty.CASED) ? TableWriter.CASED : 0)
                    | (UCharacter.hasBinaryProperty(c, UProperty.CASE_IGNORABLE) ? TableWriter.CASE_IGNORABLE : 0);
            String upper = UCharacter.toUpperCase(ULocale.ROOT, character);
            String lower = UCharacter.toLowerCase(ULocale.ROOT, character);
            boolean caseless = upper.equals(character) && lower.equals(character);
            table.put(character, caseless ? caseEntry(flags, "", "") : caseEntry(flags, upper, lower));
        }
        return table.write();
    }

    private static TableWriter.Entry caseEntry(int flags, String upper, String lower) {
        return new TableWriter.Entry(flags, 0, 0, "", TableWriter.utf8(upper), TableWriter.utf8(lower));
    }

    private static String order() throws Exception {
        var collator = (RuleBasedCollator) Collator.getInstance(ULocale.ROOT);
        UnicodeSet contractions = new UnicodeSet();
        collator.getContractionsAndExpansions(contractions, null, true);
        UnicodeSet starters = new UnicodeSet();
        contractions.forEach(contraction -> starters.add(contraction.codePointAt(0)));

        // Contractions that start at a combining mark can interleave, which the enclave does not follow.
        UnicodeSet refused = new UnicodeSet("[:^ccc=0:]").retainAll(starters).add(SCRIPT_MARKER);

        // ICU orders the characters that it does not list by code point, which is the order of their bytes.
        TableWriter table = new TableWriter(
                new TableWriter.Entry(TableWriter.BYTEWISE, 0, 0, UNASSIGNED_LEAD, COMMON_WEIGHT, COMMON_WEIGHT));
        for (String character : new UnicodeSet("[[^[:Cn:][:Co:][:Cs:]]\\uFFFE\\uFFFF]")) {
            int flags = starters.contains(character) ? TableWriter.STARTS_CONTRACTION : 0;
            table.put(character, orderEntry(collator, character, flags));
        }
        for (String contraction : contractions) {
            if (refused.containsNone(contraction)) {
                table.put(contraction, orderEntry(collator, contraction, 0));
            }
        }
        refused.forEach(character -> table.put(character, new TableWriter.Entry(TableWriter.REFUSED, 0, 0, "")));
        return table.write();
    }

    // The public iterator gives the same collation elements, but cut into halves.
    @SuppressWarnings("deprecation")
    private static TableWriter.Entry orderEntry(RuleBasedCollator collator, String text, int flags) {
        StringBuilder primary = new StringBuilder();
        StringBuilder secondary = new StringBuilder();
        StringBuilder tertiary = new StringBuilder();
        for (long element : collator.internalGetCEs(text)) {
            appendWeight(primary, (int) (element >>> 32));
            appendWeight(secondary, (int) element & 0xFFFF0000);
            appendWeight(tertiary, ((int) element & TERTIARY_WITHOUT_CASE) << 16);
        }
        int c = text.codePointAt(0);
        return new TableWriter.Entry(
                flags,
                UCharacter.getIntPropertyValue(c, UProperty.LEAD_CANONICAL_COMBINING_CLASS),
                UCharacter.getIntPropertyValue(c, UProperty.TRAIL_CANONICAL_COMBINING_CLASS),
                primary.toString(),
                secondary.toString(),
                tertiary.toString());
    }

    /** A weight starts at the top byte and ends before the first zero. */
    private static void appendWeight(StringBuilder out, int weight) {
        for (int rest = weight; rest != 0; rest <<= 8) {
            out.append((char) (rest >>> 24));
        }
    }
}
