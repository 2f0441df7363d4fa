/** Sets desired beside actual, driven by one catalogue of fields. Does no I/O. */
@NullMarked
package dev.driftline.compare;

import org.jspecify.annotations.NullMarked;
