/** The map of each host's GPUs. */
@NullMarked
package dev.driftline.app.ui.gpu;

import org.jspecify.annotations.NullMarked;
