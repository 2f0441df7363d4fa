/** The editor for a stack's files. */
@NullMarked
package dev.driftline.app.ui.editor;

import org.jspecify.annotations.NullMarked;
