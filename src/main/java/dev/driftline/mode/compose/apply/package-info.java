/** Runs a plan's operations on a host, and undoes a replacement that fails. */
@NullMarked
package dev.driftline.mode.compose.apply;

import org.jspecify.annotations.NullMarked;
