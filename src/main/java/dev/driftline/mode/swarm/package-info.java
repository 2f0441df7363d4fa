/** Swarm stacks. */
@NullMarked
package dev.driftline.mode.swarm;

import org.jspecify.annotations.NullMarked;
