/** A sync's progress and its lock. */
@NullMarked
package dev.driftline.drift.apply;

import org.jspecify.annotations.NullMarked;
