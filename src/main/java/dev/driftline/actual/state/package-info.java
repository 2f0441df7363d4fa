/** What runs on a host: read-only views of the Engine API's own JSON. */
@NullMarked
package dev.driftline.actual.state;

import org.jspecify.annotations.NullMarked;
