/** Reports on names and GPUs, across stacks. */
@NullMarked
package dev.driftline.drift.survey;

import org.jspecify.annotations.NullMarked;
