/** Finds the files of the source that services mount. */
@NullMarked
package dev.driftline.mode.compose.mounts;

import org.jspecify.annotations.NullMarked;
