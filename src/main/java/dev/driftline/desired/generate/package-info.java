/** Runs a stack's generators, and finds the plain files that a {@code .flux.yaml} hides. */
@NullMarked
package dev.driftline.desired.generate;

import org.jspecify.annotations.NullMarked;
