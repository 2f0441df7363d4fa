/** The map of each host's GPUs. */
@NullMarked
package dev.driftline.ui.gpu;

import org.jspecify.annotations.NullMarked;
