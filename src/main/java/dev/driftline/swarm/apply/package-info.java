/** Runs a swarm stack's plan through a manager, and follows the rollouts. */
@NullMarked
package dev.driftline.swarm.apply;

import org.jspecify.annotations.NullMarked;
