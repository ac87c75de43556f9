package io.fedb.protocol.wire;

import java.util.List;

/** Which values travel in binary, as Bind says it: no entry for all text, one entry for all, or one for each. */
public record Formats(List<Boolean> binary) {
    public static final Formats TEXT = new Formats(List.of());

    public static Formats read(Message in) {
        return new Formats(in.list(() -> in.int16() != 0));
    }

    public void write(Buffer out) {
        out.list(binary, isBinary -> out.int16(isBinary ? 1 : 0));
    }

    public boolean isBinary(int index) {
        if (binary.size() <= 1) {
            return !binary.isEmpty() && binary.get(0);
        }
        if (index >= binary.size()) {
            throw Message.violation("Bind gives too few formats");
        }
        return binary.get(index);
    }
}
