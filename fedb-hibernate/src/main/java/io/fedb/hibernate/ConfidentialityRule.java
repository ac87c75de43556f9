package io.fedb.hibernate;

/**
 * Decides, each time an entity is inserted or updated, whether the attributes that name the rule are confidential in its row.
 *
 * <pre>{@code
 * @Confidential(when = NearHome.class) @Embedded Position position;
 * }</pre>
 *
 * <p>The rule is the container's bean of that type if there is one, and otherwise a new instance. It serves all threads. It
 * runs during a flush, where it may load and query but must not write.
 *
 * @param <E> the entity's class, or a supertype
 * @see Reprotection
 */
@FunctionalInterface
public interface ConfidentialityRule<E> {
    /** On false, PostgreSQL stores the values in clear. An exception stops the write. */
    boolean isConfidential(E entity);

    /** What {@link Confidential} means when it names no rule. */
    final class Always implements ConfidentialityRule<Object> {
        @Override
        public boolean isConfidential(Object entity) {
            return true;
        }
    }
}
