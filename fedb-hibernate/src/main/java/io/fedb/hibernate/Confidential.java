package io.fedb.hibernate;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.hibernate.annotations.AttributeBinderType;

/**
 * Keeps an attribute's values out of PostgreSQL, which stores an identifier in their place.
 *
 * <pre>{@code
 * @Confidential @Column(unique = true) String email;
 * }</pre>
 *
 * <p>It goes on the field or the getter of a persistent attribute, whatever the access type. On an embedded attribute it
 * covers every column, and on an element collection the elements and a map's keys. Audit tables follow the audited
 * column. A {@code @Lob} is stored as {@code text} or {@code bytea}.
 *
 * <p>Generated DDL declares these columns {@code CONFIDENTIAL}. Start-up fails with a {@link ConfidentialityException}
 * if the attribute cannot be protected, if its column is not confidential in the database, or if a second-level or
 * query cache could hold it and the setting {@code fedb.cached_entities} or {@code fedb.cached_queries} does not allow that.
 */
@AttributeBinderType(binder = LobBinder.class)
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface Confidential {
    /**
     * Decides for each row. The column is then {@code CONFIDENTIAL OPTIONAL}, and PostgreSQL holds in clear the values that
     * the rule does not protect. A write that asks no rule, such as an HQL update, is confidential.
     */
    Class<? extends ConfidentialityRule<?>> when() default ConfidentialityRule.Always.class;
}
