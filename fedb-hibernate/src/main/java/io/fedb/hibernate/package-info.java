/** {@link io.fedb.hibernate.Confidential} and what honours it. Hibernate 6.6 and 7 find these classes as services. */
@NullMarked
package io.fedb.hibernate;

import org.jspecify.annotations.NullMarked;
