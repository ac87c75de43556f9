package io.fedb.bench;

/** A benchmark that gets a wrong answer stops. */
final class Answers {
    private Answers() {}

    static void check(boolean right) {
        if (!right) {
            throw new IllegalStateException("Wrong answer");
        }
    }
}
