package io.fedb.spring;

import io.fedb.hibernate.Reprotection;
import io.fedb.hibernate.RuleService;
import jakarta.persistence.EntityManagerFactory;
import org.hibernate.SessionFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.context.annotation.Bean;
import org.springframework.orm.jpa.SharedEntityManagerCreator;

/** What goes with the rules that {@code @Confidential} names. */
@AutoConfiguration(
        afterName = {
            "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration",
            "org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration"
        })
@ConditionalOnClass({SessionFactory.class, SharedEntityManagerCreator.class})
public final class RulesAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnSingleCandidate(EntityManagerFactory.class)
    Reprotection fedbReprotection(EntityManagerFactory factory) {
        return new Reprotection(SharedEntityManagerCreator.createSharedEntityManager(factory));
    }

    /** Stops start-up, and not the first write, if a rule cannot be created. */
    @Bean
    SmartInitializingSingleton fedbRuleCheck(ConfigurableListableBeanFactory beans) {
        return () -> {
            for (String name : beans.getBeanNamesForType(EntityManagerFactory.class, false, false)) {
                if (beans.containsSingleton(name) && beans.getBean(name) instanceof SessionFactory factory) {
                    // This fails on several beans of one type, where Hibernate's container would make yet another.
                    RuleService.loadRules(
                            factory, rule -> beans.getBeanProvider(rule).getIfAvailable());
                }
            }
        };
    }
}
