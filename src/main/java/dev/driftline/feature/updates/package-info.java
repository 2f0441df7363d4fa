/** Newer images: which tags count as newer, what they change, and the edit that takes one. */
@NullMarked
package dev.driftline.feature.updates;

import org.jspecify.annotations.NullMarked;
