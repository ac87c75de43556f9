package io.fedb.protocol.program;

/** The options that say how the enclave orders text and changes its case. */
public final class TextRules {
    /** The order of the C and C.UTF-8 collations, which needs no {@link Op#SORT_KEY}. */
    public static final int CODE_POINT_ORDER = 0;

    private TextRules() {}
}
