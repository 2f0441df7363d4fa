/** Driftline's entry point. */
@NullMarked
package dev.driftline;

import org.jspecify.annotations.NullMarked;
