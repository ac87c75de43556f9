package io.fedb.protocol.wire;

import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows, columns or types as PostgreSQL gave them. To lack one that was asked for is a protocol violation. */
public final class Answer<T extends @Nullable Object> extends AbstractList<T> {
    private final List<T> items;

    public Answer(List<T> items) {
        this.items = items;
    }

    /** Reads an integer that came as text. */
    public static long number(@Nullable String text) {
        try {
            return Long.parseLong(String.valueOf(text));
        } catch (NumberFormatException e) {
            throw Message.violation("an answer from PostgreSQL has a malformed number");
        }
    }

    @Override
    public T get(int index) {
        if (index < 0 || index >= items.size()) {
            throw Message.violation("an answer from PostgreSQL does not fit the question");
        }
        return items.get(index);
    }

    @Override
    public int size() {
        return items.size();
    }
}
