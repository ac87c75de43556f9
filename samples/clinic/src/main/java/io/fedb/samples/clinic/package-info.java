/** An ordinary Spring Data JPA service for health records. All that it knows of FEDB is one annotation and a URL. */
@NullMarked
package io.fedb.samples.clinic;

import org.jspecify.annotations.NullMarked;
