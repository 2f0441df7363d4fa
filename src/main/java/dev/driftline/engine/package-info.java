/** Speaks the Engine API over each transport, and reads hosts. */
@NullMarked
package dev.driftline.engine;

import org.jspecify.annotations.NullMarked;
