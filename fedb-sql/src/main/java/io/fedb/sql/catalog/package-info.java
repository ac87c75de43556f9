/** Which columns are confidential. */
@NullMarked
package io.fedb.sql.catalog;

import org.jspecify.annotations.NullMarked;
