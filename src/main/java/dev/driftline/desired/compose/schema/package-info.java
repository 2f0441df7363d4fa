/** What a compose file may hold, as data that drives the loader's stages. */
@NullMarked
package dev.driftline.desired.compose.schema;

import org.jspecify.annotations.NullMarked;
