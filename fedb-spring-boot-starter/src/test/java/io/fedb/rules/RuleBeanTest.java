package io.fedb.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.hibernate.Confidential;
import io.fedb.hibernate.ConfidentialityRule;
import io.fedb.hibernate.Reprotection;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** Rules that are Spring's beans, or that need its beans. */
class RuleBeanTest {
    private static LocalPostgres postgres;
    private static LocalFedb fedb;

    @EnableAutoConfiguration
    @EnableJpaRepositories(considerNestedRepositories = true)
    static class Shop {}

    static class OneRule {
        @Bean
        Policy policy() {
            return new Threshold();
        }
    }

    static class SecondRule {
        @Bean
        Policy another() {
            return purchase -> false;
        }
    }

    interface Policy extends ConfidentialityRule<Purchase> {}

    static class Threshold implements Policy {
        volatile int limit = 100;

        @Override
        public boolean isConfidential(Purchase purchase) {
            return purchase.price > limit;
        }
    }

    /** No bean, but it is given one, which needs the entity manager factory. */
    record OptedOut(OptOuts optOuts) implements ConfidentialityRule<Purchase> {
        @Override
        public boolean isConfidential(Purchase purchase) {
            return optOuts.existsById(purchase.id);
        }
    }

    @Entity(name = "Purchase")
    static class Purchase {
        @Id
        Long id;

        @Confidential(when = Policy.class)
        int price;

        @Confidential(when = OptedOut.class)
        String item = "thing";
    }

    @Entity(name = "OptOut")
    static class OptOut {
        @Id
        Long id;
    }

    interface Purchases extends JpaRepository<Purchase, Long> {}

    interface OptOuts extends JpaRepository<OptOut, Long> {}

    @BeforeAll
    static void startPostgres() throws Exception {
        postgres = LocalPostgres.start();
        fedb = LocalFedb.init(postgres, "shop");
    }

    @AfterAll
    static void stopPostgres() {
        postgres.close();
    }

    @Test
    void beansDecideAndRowsAreProtectedAgain() {
        try (ConfigurableApplicationContext shop = start(Shop.class, OneRule.class)) {
            JdbcTemplate sql = shop.getBean(JdbcTemplate.class);
            Reprotection reprotection = shop.getBean(Reprotection.class);
            shop.getBean(OptOuts.class).save(optOut(1));
            shop.getBean(Purchases.class).saveAll(List.of(purchase(1, 10), purchase(2, 50), purchase(3, 500)));
            assertThat(publicRows(sql, "price")).containsExactly(1L, 2L);
            assertThat(publicRows(sql, "item")).containsExactly(2L, 3L);

            shop.getBean(Threshold.class).limit = 20;
            assertThat(reprotection.protect(Purchase.class)).isEqualTo(1);
            assertThat(publicRows(sql, "price")).containsExactly(1L);

            shop.getBean(TransactionTemplate.class).executeWithoutResult(transaction -> {
                shop.getBean(OptOuts.class).save(optOut(3));
                assertThat(reprotection.protect(Purchase.class, "price > ?1", 20))
                        .isEqualTo(1);
            });
            assertThat(publicRows(sql, "item")).containsExactly(2L);
        }
    }

    @Test
    void startUpStopsUnlessARuleIsExactlyOneBean() {
        assertThatThrownBy(() -> start(Shop.class)).hasMessageContaining("RuleBeanTest$Policy cannot be created");
        assertThatThrownBy(() -> start(Shop.class, OneRule.class, SecondRule.class))
                .hasMessageContaining("found 2: policy,another");
    }

    private static ConfigurableApplicationContext start(Class<?>... sources) {
        return new SpringApplicationBuilder(sources)
                .properties(
                        "spring.jpa.hibernate.ddl-auto=update",
                        "spring.jpa.properties.hibernate.jdbc.batch_size=10",
                        "logging.level.root=off")
                .run("--spring.datasource.url=" + fedb.embeddedUrl());
    }

    private static List<Long> publicRows(JdbcTemplate sql, String column) {
        return sql.queryForList("SELECT id FROM purchase WHERE fedb.is_public(" + column + ") ORDER BY id", Long.class);
    }

    private static Purchase purchase(long id, int price) {
        Purchase purchase = new Purchase();
        purchase.id = id;
        purchase.price = price;
        return purchase;
    }

    private static OptOut optOut(long id) {
        OptOut optOut = new OptOut();
        optOut.id = id;
        return optOut;
    }
}
