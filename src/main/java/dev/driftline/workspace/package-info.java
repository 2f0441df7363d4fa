/** The workspace file, and what Driftline stores on the desk. */
@NullMarked
package dev.driftline.workspace;

import org.jspecify.annotations.NullMarked;
