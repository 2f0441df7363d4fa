/** Runs a swarm stack's plan through a manager, and follows the rollouts. */
@NullMarked
package dev.driftline.mode.swarm.apply;

import org.jspecify.annotations.NullMarked;
