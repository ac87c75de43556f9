package io.fedb.spring.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a {@code @SpringBootTest}, {@code @DataJpaTest} or {@code @JdbcTest} on a real PostgreSQL with embedded FEDB, in
 * place of the application's database and key.
 *
 * <p>One PostgreSQL serves the JVM, and each application context gets an empty database. The context has a bean of {@link
 * io.fedb.testkit.LocalFedb}, whose {@code directUrl()} shows what PostgreSQL holds.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface EmbeddedFedb {}
