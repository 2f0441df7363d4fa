/** Compares a stack's specs with the live ones, and works out the specs that close the gap. */
@NullMarked
package dev.driftline.mode.swarm.compare;

import org.jspecify.annotations.NullMarked;
