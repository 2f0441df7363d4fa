/** Turns what runs back into compose syntax. */
@NullMarked
package dev.driftline.mode.compose.reverse;

import org.jspecify.annotations.NullMarked;
