/** Opens a stack's files for editing, and tells what an edit would cause before it is saved. */
@NullMarked
package dev.driftline.fleet.editor;

import org.jspecify.annotations.NullMarked;
