/** Copies of a stack's data, which are made and kept on its host. */
@NullMarked
package dev.driftline.actual.backup;

import org.jspecify.annotations.NullMarked;
