/** Decides what is secret, and masks it. All output passes through here. */
@NullMarked
package dev.driftline.drift.secrets;

import org.jspecify.annotations.NullMarked;
