/** COPY on confidential tables. PostgreSQL must not see the data, so the driver reads and writes its formats. */
@NullMarked
package io.fedb.sql.copy;

import org.jspecify.annotations.NullMarked;
