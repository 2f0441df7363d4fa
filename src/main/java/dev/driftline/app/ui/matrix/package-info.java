/** The fleet as stacks by hosts, and one stack on two of them. */
@NullMarked
package dev.driftline.app.ui.matrix;

import org.jspecify.annotations.NullMarked;
