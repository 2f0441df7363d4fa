/** Turns what runs into the compose file that would have made it. */
@NullMarked
package dev.driftline.feature.adopt;

import org.jspecify.annotations.NullMarked;
