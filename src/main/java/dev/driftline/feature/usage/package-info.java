/** What each stack takes of a host: CPU, memory, ports and disk, and what can be cleaned up. */
@NullMarked
package dev.driftline.feature.usage;

import org.jspecify.annotations.NullMarked;
