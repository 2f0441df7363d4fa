/** Keeps the window true without a refresh, and says what is new. */
@NullMarked
package dev.driftline.app.ui.live;

import org.jspecify.annotations.NullMarked;
