/** The stages from a stack's source to its project. */
@NullMarked
package dev.driftline.desired.stack;

import org.jspecify.annotations.NullMarked;
