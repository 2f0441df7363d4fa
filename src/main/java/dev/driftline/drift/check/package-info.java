/** Checks that every mode shares: ownership, health and variables. */
@NullMarked
package dev.driftline.drift.check;

import org.jspecify.annotations.NullMarked;
