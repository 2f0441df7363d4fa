/** The operations that bring a swarm stack in line with its files. */
@NullMarked
package dev.driftline.mode.swarm.plan;

import org.jspecify.annotations.NullMarked;
