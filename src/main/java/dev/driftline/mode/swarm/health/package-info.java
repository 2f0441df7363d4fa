/** Judges a swarm service by the history of its tasks. */
@NullMarked
package dev.driftline.mode.swarm.health;

import org.jspecify.annotations.NullMarked;
