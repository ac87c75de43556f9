package io.fedb.protocol.program;

import java.util.Map;

/**
 * The options that say how the enclave orders text and changes its case. Texts that an order finds equal are ordered by
 * their bytes, as PostgreSQL does for a deterministic collation.
 */
public final class TextRules {
    /** The order of the C and C.UTF-8 collations, which needs no {@link Op#SORT_KEY}. */
    public static final int CODE_POINT_ORDER = 0;

    /** The order of en_US.UTF-8 since glibc 2.28. */
    public static final int GLIBC_EN_US_ORDER = 1;

    /**
     * The releases of ICU whose tables the enclave holds, by the version of their root collator. A release's number is
     * the option both for its root order and for its case rule. ICU prints 153.104 as 153.14.
     */
    public static final Map<String, Integer> ICU_RELEASES = Map.of(
            "153.80", 60, "153.14", 67, "153.112", 70, "153.120", 72, "153.121", 74, "153.128", 76, "153.136", 78);

    private TextRules() {}
}
