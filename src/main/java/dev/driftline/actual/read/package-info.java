/** Reads a host's state, live or from a snapshot. */
@NullMarked
package dev.driftline.actual.read;

import org.jspecify.annotations.NullMarked;
