/** Frees the values that PostgreSQL can no longer show. docs/collection.md argues why that is safe. */
@NullMarked
package io.fedb.server.collection;

import org.jspecify.annotations.NullMarked;
