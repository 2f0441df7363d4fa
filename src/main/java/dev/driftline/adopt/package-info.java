/** Turns what runs into the compose file that would have made it. */
@NullMarked
package dev.driftline.adopt;

import org.jspecify.annotations.NullMarked;
