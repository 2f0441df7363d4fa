/** Judges a stack on a host: its fields, its replicas, who owns what, and its health. No I/O. */
@NullMarked
package dev.driftline.mode.compose.check;

import org.jspecify.annotations.NullMarked;
