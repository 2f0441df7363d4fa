/** Connections to an engine: sockets, pipes, ssh and TLS. */
@NullMarked
package dev.driftline.actual.transport;

import org.jspecify.annotations.NullMarked;
