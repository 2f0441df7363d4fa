/** The record of every sync, and what a rollback needs from it. It holds no secret. */
@NullMarked
package dev.driftline.feature.history;

import org.jspecify.annotations.NullMarked;
