/** The logs of a stack's containers, on all of its hosts and through their restarts. */
@NullMarked
package dev.driftline.fleet.logs;

import org.jspecify.annotations.NullMarked;
