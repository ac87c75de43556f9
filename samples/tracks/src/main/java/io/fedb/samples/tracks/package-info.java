/** GPS tracks whose points are confidential only inside their owner's privacy zones. Start at {@link io.fedb.samples.tracks.Waypoint}. */
@NullMarked
package io.fedb.samples.tracks;

import org.jspecify.annotations.NullMarked;
