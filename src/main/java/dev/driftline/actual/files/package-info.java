/** Reads and edits a host's own files. */
@NullMarked
package dev.driftline.actual.files;

import org.jspecify.annotations.NullMarked;
