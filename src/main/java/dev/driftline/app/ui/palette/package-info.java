/** Every command and every row, found by typing. */
@NullMarked
package dev.driftline.app.ui.palette;

import org.jspecify.annotations.NullMarked;
