/** The view of who answers to which name, with the probe. */
@NullMarked
package dev.driftline.app.ui.dns;

import org.jspecify.annotations.NullMarked;
