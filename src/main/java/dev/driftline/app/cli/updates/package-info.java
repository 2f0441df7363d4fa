/** The commands that find newer images and take one. */
@NullMarked
package dev.driftline.app.cli.updates;

import org.jspecify.annotations.NullMarked;
