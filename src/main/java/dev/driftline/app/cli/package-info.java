/** The commands: a text and JSON view of a fleet. */
@NullMarked
package dev.driftline.app.cli;

import org.jspecify.annotations.NullMarked;
