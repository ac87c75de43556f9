package io.fedb.hibernate;

import org.hibernate.resource.beans.container.spi.BeanContainer;
import org.hibernate.resource.beans.spi.BeanInstanceProducer;
import org.hibernate.resource.beans.spi.ManagedBeanRegistry;
import org.jspecify.annotations.Nullable;

/**
 * The instance of a {@link ConfidentialityRule}. A container is asked only on first use: its bean may need a repository,
 * which needs the session factory to have started.
 */
final class RuleBean {
    private final Class<?> type;
    private final ManagedBeanRegistry beans;
    private volatile @Nullable ConfidentialityRule<Object> instance;

    RuleBean(Class<?> type, ManagedBeanRegistry beans) {
        this.type = type;
        this.beans = beans;
        if (beans.getBeanContainer() == null) {
            get();
        }
    }

    Class<?> type() {
        return type;
    }

    @SuppressWarnings("unchecked") // RuleMapping has checked the entity's type.
    ConfidentialityRule<Object> get() {
        ConfidentialityRule<Object> rule = instance;
        if (rule == null) {
            rule = (ConfidentialityRule<Object>) find();
            instance = rule;
        }
        return rule;
    }

    /** The registry alone would make a second instance of a bean, without the first one's state. */
    private Object find() {
        try {
            Object shared = sharedBean();
            return shared != null ? shared : beans.getBean(type).getBeanInstance();
        } catch (RuntimeException e) {
            throw new ConfidentialityException(
                    "The rule " + type.getName() + " cannot be created: " + e.getMessage(),
                    "Make it a bean, or give it a constructor without parameters.",
                    e);
        }
    }

    private @Nullable Object sharedBean() {
        BeanContainer container = beans.getBeanContainer();
        SharedOnly sharedOnly = new SharedOnly();
        try {
            return container == null
                    ? null
                    : container.getBean(type, sharedOnly, sharedOnly).getBeanInstance();
        } catch (NoSuchBean e) {
            return null;
        }
    }

    /** Asks for the bean that the container manages, and makes none in its place. */
    private static final class SharedOnly implements BeanContainer.LifecycleOptions, BeanInstanceProducer {
        @Override
        public boolean canUseCachedReferences() {
            return false;
        }

        @Override
        public boolean useJpaCompliantCreation() {
            return false;
        }

        @Override
        public <B> B produceBeanInstance(Class<B> type) {
            throw new NoSuchBean();
        }

        @Override
        public <B> B produceBeanInstance(String name, Class<B> type) {
            throw new NoSuchBean();
        }
    }

    private static final class NoSuchBean extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
