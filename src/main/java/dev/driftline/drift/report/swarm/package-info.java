/** The parts of a report that only a swarm has. */
@NullMarked
package dev.driftline.drift.report.swarm;

import org.jspecify.annotations.NullMarked;
