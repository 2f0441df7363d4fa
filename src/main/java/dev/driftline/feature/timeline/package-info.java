/**
 * What changed and when: turns one read after another into events, and stores them. It holds no
 * secret.
 */
@NullMarked
package dev.driftline.feature.timeline;

import org.jspecify.annotations.NullMarked;
