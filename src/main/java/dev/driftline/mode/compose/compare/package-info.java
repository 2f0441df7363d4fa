/** Sets desired beside actual, driven by one catalogue of fields. Does no I/O. */
@NullMarked
package dev.driftline.mode.compose.compare;

import org.jspecify.annotations.NullMarked;
