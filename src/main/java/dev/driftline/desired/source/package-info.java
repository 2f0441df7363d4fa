/** Gets a stack's files. */
@NullMarked
package dev.driftline.desired.source;

import org.jspecify.annotations.NullMarked;
