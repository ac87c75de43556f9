package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.sql.syntax.Token;
import org.jspecify.annotations.Nullable;

/** What a literal's spelling says of its type. A plan serves all literals of one kind. */
enum LiteralKind {
    STRING(null, "NULL"),
    INTEGER(Type.INTEGER, "1"),
    BIGINT(Type.BIGINT, "4294967296"),
    NUMERIC(Type.NUMERIC, "1.0"),
    /** The one number that is an integer only after a minus sign. */
    INTEGER_BOUND(Type.BIGINT, "2147483648"),
    /** The one number that is a bigint only after a minus sign. */
    BIGINT_BOUND(Type.NUMERIC, "9223372036854775808");

    private final @Nullable Type type;
    private final String standIn;

    LiteralKind(@Nullable Type type, String standIn) {
        this.type = type;
        this.standIn = standIn;
    }

    static LiteralKind of(Token literal) {
        String digits = literal.value();
        if (literal.kind() == Token.Kind.STRING) {
            return STRING;
        } else if (!digits.chars().allMatch(Character::isDigit)) {
            return NUMERIC;
        }
        int versusInteger = compare(digits, INTEGER_BOUND.standIn);
        int versusBigint = compare(digits, BIGINT_BOUND.standIn);
        if (versusInteger <= 0) {
            return versusInteger < 0 ? INTEGER : INTEGER_BOUND;
        }
        return versusBigint < 0 ? BIGINT : versusBigint == 0 ? BIGINT_BOUND : NUMERIC;
    }

    /** Null for a string, whose type depends on where it stands. */
    @Nullable
    Type type() {
        return type;
    }

    String standIn() {
        return standIn;
    }

    boolean isBound() {
        return this == INTEGER_BOUND || this == BIGINT_BOUND;
    }

    private static int compare(String digits, String bound) {
        int start = 0;
        while (start < digits.length() && digits.charAt(start) == '0') {
            start++;
        }
        int longer = digits.length() - start - bound.length();
        return longer != 0 ? longer : digits.substring(start).compareTo(bound);
    }
}
