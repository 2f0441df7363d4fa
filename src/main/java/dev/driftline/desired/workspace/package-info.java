/** The workspace file, and what Driftline stores on this computer. */
@NullMarked
package dev.driftline.desired.workspace;

import org.jspecify.annotations.NullMarked;
