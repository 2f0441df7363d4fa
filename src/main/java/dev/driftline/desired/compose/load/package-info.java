/** Turns compose files into a project, in stages. */
@NullMarked
package dev.driftline.desired.compose.load;

import org.jspecify.annotations.NullMarked;
