/** Compose projects on one engine. */
@NullMarked
package dev.driftline.mode.compose;

import org.jspecify.annotations.NullMarked;
