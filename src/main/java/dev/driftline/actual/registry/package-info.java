/** Pulls, and questions to registries. */
@NullMarked
package dev.driftline.actual.registry;

import org.jspecify.annotations.NullMarked;
