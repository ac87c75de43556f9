package io.fedb.hibernate;

import org.hibernate.mapping.Column;
import org.hibernate.mapping.Table;

/**
 * A column that must be confidential.
 *
 * @param member the annotated field or getter that asks for it, for messages
 */
record ConfidentialColumn(Table table, Column column, String member, Need need) {
    enum Need {
        /** No value may be public. */
        ALWAYS("CONFIDENTIAL"),
        /** A rule makes some values public. */
        OPTIONAL("CONFIDENTIAL OPTIONAL"),
        /** No annotation covers it: it is only known to be confidential in the database. */
        EITHER("CONFIDENTIAL");

        /** What follows the type in DDL. */
        final String words;

        Need(String words) {
            this.words = words;
        }
    }
}
