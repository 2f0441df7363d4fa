/** The commands that plan and change. */
@NullMarked
package dev.driftline.app.cli.sync;

import org.jspecify.annotations.NullMarked;
