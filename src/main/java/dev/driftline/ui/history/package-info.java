/** The History view, and saving what the window shows as a file. */
@NullMarked
package dev.driftline.ui.history;

import org.jspecify.annotations.NullMarked;
