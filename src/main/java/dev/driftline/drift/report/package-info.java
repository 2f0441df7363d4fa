/** What Driftline found, as values that the window and the commands both show. */
@NullMarked
package dev.driftline.drift.report;

import org.jspecify.annotations.NullMarked;
