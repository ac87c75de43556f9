/** The JDBC driver: pgjdbc, with FEDB slipped between it and its socket. */
@NullMarked
package io.fedb.jdbc;

import org.jspecify.annotations.NullMarked;
