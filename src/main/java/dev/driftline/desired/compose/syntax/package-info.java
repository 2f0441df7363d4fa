/** Parsers for the small languages inside compose values. */
@NullMarked
package dev.driftline.desired.compose.syntax;

import org.jspecify.annotations.NullMarked;
