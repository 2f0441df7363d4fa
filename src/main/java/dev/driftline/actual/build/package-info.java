/** Builds a service's image on a host, and tells when its build context has changed. */
@NullMarked
package dev.driftline.actual.build;

import org.jspecify.annotations.NullMarked;
