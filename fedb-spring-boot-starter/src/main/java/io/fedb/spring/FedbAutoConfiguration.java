package io.fedb.spring;

import javax.sql.DataSource;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** The health indicator and the meters, for an application that has Actuator. */
@AutoConfiguration
public final class FedbAutoConfiguration {
    private static final String BOOT_4_HEALTH = "org.springframework.boot.health.contributor.HealthIndicator";
    private static final String BOOT_3_HEALTH = "org.springframework.boot.actuate.health.HealthIndicator";
    private static final String SPRING_JDBC = "org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource";
    private static final String INDICATOR = "fedbHealthIndicator";

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = {BOOT_4_HEALTH, SPRING_JDBC})
    @Conditional(HealthIsEnabled.class)
    static class Boot4Health {
        @Bean(INDICATOR)
        @ConditionalOnMissingBean(name = INDICATOR)
        HealthIndicator indicator(ListableBeanFactory beans) {
            HealthCheck check = new HealthCheck(beans.getBeansOfType(DataSource.class));
            return () -> {
                HealthCheck.Result result = check.run();
                return Health.status(result.status())
                        .withDetails(result.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = {BOOT_3_HEALTH, SPRING_JDBC})
    @ConditionalOnMissingClass(BOOT_4_HEALTH)
    @Conditional(HealthIsEnabled.class)
    static class Boot3Health {
        @Bean(INDICATOR)
        @ConditionalOnMissingBean(name = INDICATOR)
        org.springframework.boot.actuate.health.HealthIndicator indicator(ListableBeanFactory beans) {
            HealthCheck check = new HealthCheck(beans.getBeansOfType(DataSource.class));
            return () -> {
                HealthCheck.Result result = check.run();
                return org.springframework.boot.actuate.health.Health.status(result.status())
                        .withDetails(result.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.core.instrument.binder.MeterBinder")
    static class Meters {
        @Bean
        @ConditionalOnMissingBean
        FedbMetrics fedbMetrics() {
            return new FedbMetrics();
        }
    }

    /** Boot's own annotation for this is in another package in each line. */
    static class HealthIsEnabled extends SpringBootCondition {
        @Override
        public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
            Environment environment = context.getEnvironment();
            boolean byDefault = environment.getProperty("management.health.defaults.enabled", Boolean.class, true);
            boolean enabled = environment.getProperty("management.health.fedb.enabled", Boolean.class, byDefault);
            return new ConditionOutcome(enabled, "management.health.fedb.enabled is " + enabled);
        }
    }
}
