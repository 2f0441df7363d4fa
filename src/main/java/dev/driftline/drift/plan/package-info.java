/** Plans, and what the operator may ask of them. */
@NullMarked
package dev.driftline.drift.plan;

import org.jspecify.annotations.NullMarked;
