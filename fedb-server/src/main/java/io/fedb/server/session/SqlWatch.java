package io.fedb.server.session;

import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Tells when a client is about to run relayed SQL of some kind, also as a statement that it parsed long ago. */
final class SqlWatch {
    private final String[] hints;
    private final Predicate<String> matches;
    private final Set<String> statements = new HashSet<>();

    /** Every match must hold one of the hints, which are in lower case and spare most SQL the pattern. */
    SqlWatch(String pattern, String... hints) {
        this.hints = hints;
        this.matches = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).asPredicate();
    }

    /** Must see every message that is relayed. */
    boolean isRunBy(Message message) {
        message.rewind();
        switch (message.type()) {
            case Frontend.QUERY -> {
                return isHinted(message) && matches.test(message.string());
            }
            case Frontend.BIND -> {
                if (!statements.isEmpty()) {
                    message.string();
                    return statements.contains(message.string());
                }
            }
            case Frontend.PARSE -> {
                String name = message.string();
                if (isHinted(message) && matches.test(message.string())) {
                    statements.add(name);
                } else {
                    statements.remove(name);
                }
            }
            case Frontend.CLOSE -> {
                if (message.int8() == 'S') {
                    statements.remove(message.string());
                }
            }
            default -> {}
        }
        return false;
    }

    private boolean isHinted(Message message) {
        for (String hint : hints) {
            if (message.holdsIgnoringCase(hint)) {
                return true;
            }
        }
        return false;
    }
}
