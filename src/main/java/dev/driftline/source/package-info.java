/** Gets a stack's files. */
@NullMarked
package dev.driftline.source;

import org.jspecify.annotations.NullMarked;
