/** Asks registries from this computer, by the distribution API. It pulls nothing. */
@NullMarked
package dev.driftline.actual.distribution;

import org.jspecify.annotations.NullMarked;
