/** Runs other programs, and sees that none outlives Driftline. */
@NullMarked
package dev.driftline.base.process;

import org.jspecify.annotations.NullMarked;
