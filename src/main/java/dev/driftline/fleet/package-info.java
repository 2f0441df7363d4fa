/** Ties hosts, files and plans together. The window and the commands are two views of it. */
@NullMarked
package dev.driftline.fleet;

import org.jspecify.annotations.NullMarked;
