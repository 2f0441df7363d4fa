/** Runs a source's own commands on the desk, once the operator has approved them. */
@NullMarked
package dev.driftline.trust;

import org.jspecify.annotations.NullMarked;
