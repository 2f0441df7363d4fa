/** Reads hosts and sources, and assesses each stack. */
@NullMarked
package dev.driftline.fleet.scan;

import org.jspecify.annotations.NullMarked;
