/** What the driver calls to find secrets in SQL, and to plan around them. */
@NullMarked
package io.fedb.sql;

import org.jspecify.annotations.NullMarked;
