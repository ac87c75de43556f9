/** What Spring Boot 3.5 and 4 need to know about FEDB: its driver, its properties, its health and its meters. */
@NullMarked
package io.fedb.spring;

import org.jspecify.annotations.NullMarked;
