/** The options that commands share. */
@NullMarked
package dev.driftline.app.cli.options;

import org.jspecify.annotations.NullMarked;
