/** What runs on a host: read-only views of the Engine API's own JSON. */
@NullMarked
package dev.driftline.live;

import org.jspecify.annotations.NullMarked;
