/** The server's half of a plan: the SQL that PostgreSQL gets. It holds no secret. */
@NullMarked
package io.fedb.protocol.plan;

import org.jspecify.annotations.NullMarked;
