/** What {@code scripts/demo} runs: the clinic on a throwaway PostgreSQL and FEDB. An application needs none of it. */
@NullMarked
package io.fedb.samples.demo;

import org.jspecify.annotations.NullMarked;
