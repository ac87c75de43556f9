package io.fedb.bench;

import java.util.random.RandomGenerator;

/** The constants and random numbers of the TPC-C specification, revision 5.11. */
final class Tpcc {
    static final int ITEMS = 100_000;
    static final int DISTRICTS = 10;
    static final int CUSTOMERS = 3_000;
    static final int FIRST_NEW_ORDER = 2_101;

    private static final String[] SYLLABLES = {
        "BAR", "OUGHT", "ABLE", "PRI", "PRES", "ESE", "ANTI", "CALLY", "ATION", "EING"
    };

    /** Clause 2.1.6.1 wants them 65 to 119 apart. */
    private static final int NAME_SHIFT_IN_LOAD = 157;

    private static final int NAME_SHIFT_IN_RUN = 223;

    private Tpcc() {}

    static int between(RandomGenerator random, int low, int high) {
        return random.nextInt(low, high + 1);
    }

    static int item(RandomGenerator random) {
        return skewed(random, 8191, 7911, 1, ITEMS);
    }

    static int customer(RandomGenerator random) {
        return skewed(random, 1023, 259, 1, CUSTOMERS);
    }

    static String nameToLoad(RandomGenerator random, int customer) {
        return name(customer <= 1000 ? customer - 1 : skewed(random, 255, NAME_SHIFT_IN_LOAD, 0, 999));
    }

    static String nameToFind(RandomGenerator random) {
        return name(skewed(random, 255, NAME_SHIFT_IN_RUN, 0, 999));
    }

    /** In cents. It follows from the id, so that it can be checked. */
    static int price(int item) {
        return 100 + item * 7919 % 9901;
    }

    private static String name(int number) {
        return SYLLABLES[number / 100] + SYLLABLES[number / 10 % 10] + SYLLABLES[number % 10];
    }

    /** NURand. */
    private static int skewed(RandomGenerator random, int mask, int shift, int low, int high) {
        return ((between(random, 0, mask) | between(random, low, high)) + shift) % (high - low + 1) + low;
    }
}
