package io.fedb.hibernate;

import org.hibernate.mapping.Column;
import org.hibernate.mapping.Table;

/**
 * A column that must be confidential.
 *
 * @param member the annotated field or getter that asks for it, for messages
 */
record ConfidentialColumn(Table table, Column column, String member) {}
