/** What happens to the wire messages of one connection on their way from pgjdbc and back. */
@NullMarked
package io.fedb.jdbc.session;

import org.jspecify.annotations.NullMarked;
