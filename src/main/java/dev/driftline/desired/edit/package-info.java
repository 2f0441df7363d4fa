/** Edits YAML and env files, and keeps their comments. */
@NullMarked
package dev.driftline.desired.edit;

import org.jspecify.annotations.NullMarked;
