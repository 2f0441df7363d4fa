/**
 * Stacks that Uncloud runs: read from its labels on each machine, and synced by its own {@code uc}.
 */
@NullMarked
package dev.driftline.mode.uncloud;

import org.jspecify.annotations.NullMarked;
