/** Views over confidential tables: their definitions, and their expansion into the statements that use them. */
@NullMarked
package io.fedb.sql.view;

import org.jspecify.annotations.NullMarked;
