/** Small values and helpers that every layer uses. */
@NullMarked
package dev.driftline.base;

import org.jspecify.annotations.NullMarked;
