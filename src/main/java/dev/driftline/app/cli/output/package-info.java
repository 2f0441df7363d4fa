/** Text and JSON for the terminal. */
@NullMarked
package dev.driftline.app.cli.output;

import org.jspecify.annotations.NullMarked;
