/** The tree that the loader works on, and the variables in it. */
@NullMarked
package dev.driftline.desired.compose.tree;

import org.jspecify.annotations.NullMarked;
