/** Speaks the Engine API over each transport, and reads hosts. */
@NullMarked
package dev.driftline.actual.transport;

import org.jspecify.annotations.NullMarked;
