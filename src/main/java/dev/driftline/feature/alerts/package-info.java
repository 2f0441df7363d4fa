/** Sends alerts to the workspace's receivers. */
@NullMarked
package dev.driftline.feature.alerts;

import org.jspecify.annotations.NullMarked;
