/** The list of hosts and sources, with the state of each. */
@NullMarked
package dev.driftline.app.ui.sidebar;

import org.jspecify.annotations.NullMarked;
