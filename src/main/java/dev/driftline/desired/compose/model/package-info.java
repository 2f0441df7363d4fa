/** A loaded compose project, and where its values came from. */
@NullMarked
package dev.driftline.desired.compose.model;

import org.jspecify.annotations.NullMarked;
