package io.fedb.bench;

/** Which of TPC-C's columns the confidential sides protect. */
public enum TpccProtection {
    /** The customer's names and address. The other tables are plain on every side, so the sides share them. */
    NAMES,
    /** Every column that is in no primary or foreign key. */
    ALL;

    /** Prepares text for {@link Side#sql}. The word DATA marks the columns that only {@link #ALL} protects. */
    String sql(String text) {
        return this == ALL
                ? text.replace(" DATA", " CONFIDENTIAL")
                : text.replace(" DATA", "").replaceAll("\\{(?!customer})(\\w+)}", "$1");
    }
}
