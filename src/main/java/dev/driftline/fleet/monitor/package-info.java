/**
 * Records what each read of a watched fleet changes, and sends the alerts. It serves the window and
 * {@code watch} alike.
 */
@NullMarked
package dev.driftline.fleet.monitor;

import org.jspecify.annotations.NullMarked;
