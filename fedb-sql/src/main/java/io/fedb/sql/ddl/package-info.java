/** Statements other than queries and writes that name a confidential table: relayed, rewritten or refused. */
@NullMarked
package io.fedb.sql.ddl;

import org.jspecify.annotations.NullMarked;
