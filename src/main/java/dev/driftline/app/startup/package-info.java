/** The JVM's start-up caches: how they are made, and how a stale one is kept from running. */
@NullMarked
package dev.driftline.app.startup;

import org.jspecify.annotations.NullMarked;
