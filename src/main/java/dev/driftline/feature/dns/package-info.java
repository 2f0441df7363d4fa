/**
 * Who answers to a name: what the files promise, what Docker's resolver holds, and a real probe.
 */
@NullMarked
package dev.driftline.feature.dns;

import org.jspecify.annotations.NullMarked;
