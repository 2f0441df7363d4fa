/** What every feature of the window shares: the open fleet and the selection. Holds no controls. */
@NullMarked
package dev.driftline.app.ui.state;

import org.jspecify.annotations.NullMarked;
