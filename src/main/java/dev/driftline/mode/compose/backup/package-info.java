/** Decides what a plan backs up and puts back. */
@NullMarked
package dev.driftline.mode.compose.backup;

import org.jspecify.annotations.NullMarked;
