/** Translates a loaded stack into what {@code docker stack deploy} would send to a manager. */
@NullMarked
package dev.driftline.mode.swarm.spec;

import org.jspecify.annotations.NullMarked;
