/** Compares networks and volumes. */
@NullMarked
package dev.driftline.mode.compose.resources;

import org.jspecify.annotations.NullMarked;
