/** Judges a swarm service by the history of its tasks. */
@NullMarked
package dev.driftline.swarm.health;

import org.jspecify.annotations.NullMarked;
