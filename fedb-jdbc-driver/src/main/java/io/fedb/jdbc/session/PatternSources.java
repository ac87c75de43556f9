package io.fedb.jdbc.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.jdbc.pattern.MomentFormat;
import io.fedb.jdbc.pattern.Regex;
import io.fedb.jdbc.value.Values;
import io.fedb.protocol.Type;
import io.fedb.protocol.wire.Value;
import io.fedb.sql.Plan.Source;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Works out the patterns that a plan makes from a request's values. A NULL among them gives NULL. */
record PatternSources(Function<Source, Value> values) {
    Value valueOf(Source.Pattern source) {
        if (source instanceof Source.Joined joined) {
            return of(joined.first(), joined.second(), (first, second) -> Value.text(first + second));
        } else if (source instanceof Source.Similar similar) {
            return of(similar.text(), similar.escape(), (text, escape) -> Value.text(Regex.ofSimilar(text, escape)));
        } else if (source instanceof Source.Regex regex) {
            return of(
                    regex.text(),
                    regex.flags(),
                    (text, flags) -> Value.binary(Regex.compile(text, flags, regex.asciiOnly())));
        } else if (source instanceof Source.Format format) {
            byte[] text = values.apply(format.text()).bytes();
            return Value.binary(text == null ? null : MomentFormat.compile(decode(text), format.type()));
        }
        return Value.binary(null);
    }

    private Value of(Source first, Source second, BiFunction<String, String, Value> combine) {
        byte[] a = values.apply(first).bytes();
        byte[] b = values.apply(second).bytes();
        return a == null || b == null ? Value.binary(null) : combine.apply(decode(a), decode(b));
    }

    private static String decode(byte[] text) {
        return new String(Values.fromBinary(Type.TEXT, text), UTF_8);
    }
}
