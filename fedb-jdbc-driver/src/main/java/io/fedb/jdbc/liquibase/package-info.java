/**
 * Services that Liquibase loads. They come with the driver, since without them Liquibase drops {@code CONFIDENTIAL} from
 * most types in a changelog, and makes a plain column without a word.
 */
@NullMarked
package io.fedb.jdbc.liquibase;

import org.jspecify.annotations.NullMarked;
