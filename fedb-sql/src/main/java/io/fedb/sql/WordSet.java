package io.fedb.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.sql.syntax.Lexer;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks for names in raw text, in one pass and without allocating. It ignores case and quoting, and knows a name by its
 * longest run of letters, digits and underscores, so it may find a name that is not there but never misses one.
 */
final class WordSet {
    /** Only this much of a word is hashed, so that a name that PostgreSQL cut short is found by its start. */
    private static final int HASHED_LENGTH = 15;

    private record Entry(String word, boolean prefix) {}

    private final @Nullable Entry[] entries;
    private final boolean matchesAll;

    WordSet(String... names) {
        this(List.of(names));
    }

    WordSet(Collection<String> names) {
        entries = new Entry[Integer.highestOneBit(names.size() + 8) * 8];
        boolean unrecognisable = false;
        for (String name : names) {
            Entry entry = longestWord(name);
            unrecognisable |= entry.word().isEmpty();
            int slot = slot(entry.word(), 0, entry.word().length());
            while (entries[slot] != null && !entry.equals(entries[slot])) {
                slot = (slot + 1) % entries.length;
            }
            entries[slot] = entry;
        }
        matchesAll = unrecognisable;
    }

    boolean occursIn(String text) {
        for (int start = 0; start < text.length(); start++) {
            int end = wordEnd(text, start);
            if (end > start && contains(text, start, end)) {
                return true;
            }
            start = end;
        }
        return matchesAll;
    }

    /** Whether the word that starts at the offset is one of the names. */
    boolean occursAt(String text, int start) {
        return contains(text, start, wordEnd(text, start));
    }

    private boolean contains(String text, int start, int end) {
        for (int slot = slot(text, start, end); ; slot = (slot + 1) % entries.length) {
            Entry entry = entries[slot];
            if (entry == null) {
                return false;
            }
            int length = entry.word().length();
            if ((entry.prefix() || length == end - start) && text.regionMatches(true, start, entry.word(), 0, length)) {
                return true;
            }
        }
    }

    private int slot(String text, int start, int end) {
        int hash = 0;
        for (int i = start; i < Math.min(end, start + HASHED_LENGTH); i++) {
            hash = hash * 31 + (text.charAt(i) | 0x20);
        }
        return ((hash * 0x9E3779B9) >>> 8) & (entries.length - 1);
    }

    private static Entry longestWord(String name) {
        boolean mayBeCut = name.getBytes(UTF_8).length > Lexer.MAX_IDENTIFIER_BYTES - 4;
        Entry longest = new Entry("", false);
        for (int start = 0; start < name.length(); start++) {
            int end = wordEnd(name, start);
            boolean prefix = mayBeCut && end == name.length();
            if (end - start > longest.word().length() && (!prefix || end - start >= HASHED_LENGTH)) {
                longest = new Entry(name.substring(start, end), prefix);
            }
            start = end;
        }
        return longest;
    }

    private static int wordEnd(String text, int start) {
        int end = start;
        while (end < text.length() && isWordCharacter(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isWordCharacter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c >= 0x80;
    }
}
