/** Checks a fleet's images for updates, and drafts an upgrade across its sources. */
@NullMarked
package dev.driftline.fleet.updates;

import org.jspecify.annotations.NullMarked;
