/** Applies plans under a lock, and records them. */
@NullMarked
package dev.driftline.fleet.sync;

import org.jspecify.annotations.NullMarked;
