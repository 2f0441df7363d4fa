/** Who reserves which GPU: what the files declare, what containers hold, and what a host has. */
@NullMarked
package dev.driftline.feature.gpu;

import org.jspecify.annotations.NullMarked;
