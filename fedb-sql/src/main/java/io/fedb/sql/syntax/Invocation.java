package io.fedb.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ordinary call that PostgreSQL makes of a CALL, whose arguments may be set apart by keywords.
 *
 * @param function the name of one of PostgreSQL's own functions, or else empty
 * @param implied the text of an argument that the syntax supplies: the field that comes first in {@code extract}, or the
 *     start that comes second in {@code substring(text FOR count)}
 */
public record Invocation(
        String function, List<Node> arguments, @Nullable String implied) {
    public static Invocation of(Node call) {
        String name = call.name().builtin();
        List<Node> arguments = new ArrayList<>(call.arguments());
        if (arguments.isEmpty()) {
            return new Invocation(name, arguments, null);
        }
        Node first = arguments.get(0);
        Node last = arguments.get(arguments.size() - 1);
        Token opening = call.statement().tokens().get(call.start() + 2);
        String implied = null;
        if (name.equals("trim") && call.token().is("trim")) {
            name = opening.is("leading") ? "ltrim" : opening.is("trailing") ? "rtrim" : "btrim";
            if (arguments.size() > 1 && follows(arguments.get(1), "from")) {
                arguments.add(arguments.remove(0));
            }
        } else if (name.equals("extract") && follows(first, "from")) {
            implied = opening.value();
        } else if ((name.equals("position") && follows(last, "in")) || follows(last, "zone")) {
            arguments = List.of(last, first);
        } else if (name.equals("substring") && arguments.size() > 1 && follows(arguments.get(1), "for")) {
            implied = arguments.size() == 2 ? "1" : null;
            arguments.add(arguments.remove(1));
        }
        return new Invocation(name, arguments, implied);
    }

    private static boolean follows(Node argument, String keyword) {
        return argument.start() > 0
                && argument.statement().tokens().get(argument.start() - 1).is(keyword);
    }
}
