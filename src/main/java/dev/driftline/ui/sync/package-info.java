/** The plan, its confirmation, and its progress. */
@NullMarked
package dev.driftline.ui.sync;

import org.jspecify.annotations.NullMarked;
