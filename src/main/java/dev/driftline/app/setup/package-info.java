/** Builds a workspace from what the operator points at, so that no YAML has to be typed. */
@NullMarked
package dev.driftline.app.setup;

import org.jspecify.annotations.NullMarked;
