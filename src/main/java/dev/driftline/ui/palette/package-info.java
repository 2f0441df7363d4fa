/** Every command and every row, found by typing. */
@NullMarked
package dev.driftline.ui.palette;

import org.jspecify.annotations.NullMarked;
