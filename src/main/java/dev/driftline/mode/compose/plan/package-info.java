/** Turns findings into an ordered list of operations. Does no I/O. */
@NullMarked
package dev.driftline.mode.compose.plan;

import org.jspecify.annotations.NullMarked;
