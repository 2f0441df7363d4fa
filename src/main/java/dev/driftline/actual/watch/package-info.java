/** Notices changes on engines and in files, without reading them over and over. */
@NullMarked
package dev.driftline.actual.watch;

import org.jspecify.annotations.NullMarked;
