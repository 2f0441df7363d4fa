/** Turns a project into the requests that Compose would send. Does no I/O. */
@NullMarked
package dev.driftline.mode.compose.translate;

import org.jspecify.annotations.NullMarked;
