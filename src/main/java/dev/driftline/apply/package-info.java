/** Runs a plan's operations on a host, and undoes a replacement that fails. */
@NullMarked
package dev.driftline.apply;

import org.jspecify.annotations.NullMarked;
