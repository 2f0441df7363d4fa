/** The small controls and looks from which the features build their views. */
@NullMarked
package dev.driftline.app.ui.kit;

import org.jspecify.annotations.NullMarked;
