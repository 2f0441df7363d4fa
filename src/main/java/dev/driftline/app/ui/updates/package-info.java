/** The Updates view, and the way from its ticks to a sync and back. */
@NullMarked
package dev.driftline.app.ui.updates;

import org.jspecify.annotations.NullMarked;
