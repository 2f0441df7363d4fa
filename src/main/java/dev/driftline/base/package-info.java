/** Values that every other package shares. */
@NullMarked
package dev.driftline.base;

import org.jspecify.annotations.NullMarked;
