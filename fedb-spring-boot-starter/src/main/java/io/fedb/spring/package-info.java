/** What Spring Boot 3.5 and 4 need to know about FEDB. Boot finds these classes through {@code spring.factories}. */
@NullMarked
package io.fedb.spring;

import org.jspecify.annotations.NullMarked;
