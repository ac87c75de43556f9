package io.fedb.jdbc.pattern;

import io.fedb.protocol.FedbException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds the nondeterministic automaton of a regular expression, by Thompson's construction. */
final class Automaton {
    static final int UNBOUNDED = -1;
    static final int MAX_STATES = 20_000;

    /** Adds states that are entered at the first and left after the last. */
    interface Part {
        void addTo(Automaton automaton);
    }

    /** A fork goes on at two states, and all others at the next. */
    enum Kind {
        ACCEPT,
        FORK,
        AT_START,
        AT_END,
        ONE_OF,
        REFUSE_ONE_OF
    }

    private record State(Kind kind, int a, int b) {}

    private final List<State> states = new ArrayList<>();
    private final List<CodePoints.Range> ranges = new ArrayList<>();
    private final Map<CodePoints, Integer> firstRanges = new HashMap<>();

    private Automaton() {}

    /** The automaton that finds the expression anywhere in a text. */
    static byte[] searchingFor(Part expression) {
        Automaton automaton = new Automaton();
        automaton.repeat(each -> each.oneOf(CharacterClass.ANY), 0, UNBOUNDED);
        expression.addTo(automaton);
        automaton.add(Kind.ACCEPT);
        return automaton.encode();
    }

    static FedbException tooComplex() {
        return new FedbException("54001", "a regular expression on confidential values is too complex");
    }

    int add(Kind kind) {
        if (states.size() >= MAX_STATES) {
            throw tooComplex();
        }
        states.add(new State(kind, 0, 0));
        return states.size() - 1;
    }

    void oneOf(CharacterClass characters) {
        if (!characters.doubtful().ranges().isEmpty()) {
            test(Kind.REFUSE_ONE_OF, characters.doubtful());
        }
        test(Kind.ONE_OF, characters.members());
    }

    void either(List<Part> branches) {
        List<Integer> exits = new ArrayList<>();
        for (Part branch : branches.subList(0, branches.size() - 1)) {
            int fork = add(Kind.FORK);
            branch.addTo(this);
            exits.add(add(Kind.FORK));
            point(fork, fork + 1, states.size());
        }
        branches.get(branches.size() - 1).addTo(this);
        exits.forEach(exit -> point(exit, states.size(), states.size()));
    }

    /** Every copy adds a state, so the limit on states also bounds the time spent on parts that are empty. */
    void repeat(Part part, int least, int most) {
        List<Integer> forks = new ArrayList<>();
        for (int i = 0; i < (most == UNBOUNDED ? Math.max(least, 1) : most); i++) {
            forks.add(add(Kind.FORK));
            part.addTo(this);
        }
        if (most == UNBOUNDED) {
            int loop = add(Kind.FORK);
            point(loop, forks.get(forks.size() - 1), loop + 1);
        }
        for (int i = 0; i < forks.size(); i++) {
            int fork = forks.get(i);
            point(fork, fork + 1, i < least ? fork + 1 : states.size());
        }
    }

    private void point(int fork, int a, int b) {
        states.set(fork, new State(Kind.FORK, a, b));
    }

    private void test(Kind kind, CodePoints characters) {
        int first = firstRanges.computeIfAbsent(characters, key -> {
            ranges.addAll(key.ranges());
            return ranges.size() - key.ranges().size();
        });
        states.set(add(kind), new State(kind, first, first + characters.ranges().size()));
    }

    @SuppressWarnings("EnumOrdinal") // The enclave lists the kinds in the same order.
    private byte[] encode() {
        int size = 9 * states.size();
        ByteBuffer out = ByteBuffer.allocate(4 + size + 8 * ranges.size()).putInt(size);
        states.forEach(state ->
                out.put((byte) state.kind().ordinal()).putInt(state.a()).putInt(state.b()));
        ranges.forEach(range -> out.putInt(range.first()).putInt(range.last()));
        return out.array();
    }
}
