/** The commands: a text and JSON view of a fleet. */
@NullMarked
package dev.driftline.cli;

import org.jspecify.annotations.NullMarked;
