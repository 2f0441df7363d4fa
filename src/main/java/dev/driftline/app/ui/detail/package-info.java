/** The right-hand pane: desired beside actual, findings and owners for what is selected. */
@NullMarked
package dev.driftline.app.ui.detail;

import org.jspecify.annotations.NullMarked;
