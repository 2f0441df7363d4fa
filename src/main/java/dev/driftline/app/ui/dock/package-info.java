/** The logs that stay open below the views. */
@NullMarked
package dev.driftline.app.ui.dock;

import org.jspecify.annotations.NullMarked;
