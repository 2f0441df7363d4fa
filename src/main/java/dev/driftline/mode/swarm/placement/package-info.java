/** Predicts, by the scheduler's own rules, which nodes can take a service's tasks. */
@NullMarked
package dev.driftline.mode.swarm.placement;

import org.jspecify.annotations.NullMarked;
