/** Turns compose files into a project, in stages. */
@NullMarked
package dev.driftline.compose;

import org.jspecify.annotations.NullMarked;
