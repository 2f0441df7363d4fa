/** The kinds of deployment. */
@NullMarked
package dev.driftline.mode;

import org.jspecify.annotations.NullMarked;
