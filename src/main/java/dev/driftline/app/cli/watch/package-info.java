/** The commands that record changes and list them. */
@NullMarked
package dev.driftline.app.cli.watch;

import org.jspecify.annotations.NullMarked;
