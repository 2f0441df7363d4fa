/** What each kind of deployment implements. */
@NullMarked
package dev.driftline.mode.api;

import org.jspecify.annotations.NullMarked;
