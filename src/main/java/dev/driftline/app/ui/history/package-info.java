/** The History view, and saving what the window shows as a file. */
@NullMarked
package dev.driftline.app.ui.history;

import org.jspecify.annotations.NullMarked;
