/** The Engine API, and small jobs done through it. */
@NullMarked
package dev.driftline.actual.engine;

import org.jspecify.annotations.NullMarked;
