/** What an engine measures: a container's CPU and memory, and what takes up its disk. */
@NullMarked
package dev.driftline.actual.usage;

import org.jspecify.annotations.NullMarked;
