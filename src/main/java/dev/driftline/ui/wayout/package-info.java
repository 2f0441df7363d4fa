/** The ways out of drift other than a sync: keep, ignore, hold and adopt. */
@NullMarked
package dev.driftline.ui.wayout;

import org.jspecify.annotations.NullMarked;
