/** The resolutions of drift other than a sync: keep, ignore, hold and adopt. */
@NullMarked
package dev.driftline.app.ui.resolve;

import org.jspecify.annotations.NullMarked;
