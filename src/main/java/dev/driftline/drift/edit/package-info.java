/** Edits of a stack's own files, wherever those lie: shown masked, then written or made a patch. */
@NullMarked
package dev.driftline.drift.edit;

import org.jspecify.annotations.NullMarked;
