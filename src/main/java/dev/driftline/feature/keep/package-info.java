/** Writes a live value back into the file that the desired one came from. */
@NullMarked
package dev.driftline.feature.keep;

import org.jspecify.annotations.NullMarked;
