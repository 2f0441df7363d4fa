/** Hosts, sources and stacks, set up from the window. */
@NullMarked
package dev.driftline.app.ui.setup;

import org.jspecify.annotations.NullMarked;
