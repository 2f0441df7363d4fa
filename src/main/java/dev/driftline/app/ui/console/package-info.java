/** Raw inspect, start and stop, a shell, and the way to a source line. */
@NullMarked
package dev.driftline.app.ui.console;

import org.jspecify.annotations.NullMarked;
