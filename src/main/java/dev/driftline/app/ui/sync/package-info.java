/** The plan, its confirmation, and its progress. */
@NullMarked
package dev.driftline.app.ui.sync;

import org.jspecify.annotations.NullMarked;
