/** Values that every other package shares. */
@NullMarked
package dev.driftline.model;

import org.jspecify.annotations.NullMarked;
