/** The window: its shell, and the features that it puts together. */
@NullMarked
package dev.driftline.app.ui;

import org.jspecify.annotations.NullMarked;
