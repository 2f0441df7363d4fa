/** Reads what the stacks take of their hosts, and cleans up after them. */
@NullMarked
package dev.driftline.fleet.usage;

import org.jspecify.annotations.NullMarked;
