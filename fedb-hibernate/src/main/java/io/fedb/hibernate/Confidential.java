package io.fedb.hibernate;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps an attribute's values out of PostgreSQL, which stores an identifier in their place.
 *
 * <pre>{@code
 * @Confidential @Column(unique = true) String email;
 * }</pre>
 *
 * <p>It goes on the field or the getter of a persistent attribute, whatever the access type. On an embedded attribute it
 * covers every column, and on an element collection the elements. Audit tables follow the audited column.
 *
 * <p>Generated DDL declares these columns {@code CONFIDENTIAL}. Start-up fails with a {@link ConfidentialityException}
 * if the attribute cannot be protected, or if its column is not confidential in the database.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface Confidential {}
