/** The tree of hosts, stacks, services and containers, and the filters above it. */
@NullMarked
package dev.driftline.app.ui.overview;

import org.jspecify.annotations.NullMarked;
