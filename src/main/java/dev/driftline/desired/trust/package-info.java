/** Runs a source's own commands on this computer, once the operator has approved them. */
@NullMarked
package dev.driftline.desired.trust;

import org.jspecify.annotations.NullMarked;
