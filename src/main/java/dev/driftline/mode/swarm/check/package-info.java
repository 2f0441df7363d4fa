/** Turns a swarm stack's comparisons and health into findings and a report. */
@NullMarked
package dev.driftline.mode.swarm.check;

import org.jspecify.annotations.NullMarked;
