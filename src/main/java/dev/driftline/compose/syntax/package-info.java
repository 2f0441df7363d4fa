/** Parsers for the small languages inside compose values. */
@NullMarked
package dev.driftline.compose.syntax;

import org.jspecify.annotations.NullMarked;
